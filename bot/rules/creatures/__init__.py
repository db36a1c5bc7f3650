"""The bestiary, and the cards by which great creatures fight."""
