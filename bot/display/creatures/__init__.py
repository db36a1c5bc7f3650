"""Great creatures and the bestiary on the page."""
