"""The private panel of /bestiary edit, and its forms."""
