"""A campaign's pages."""
