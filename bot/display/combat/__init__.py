"""Attacks and their results on the page, and the buttons that make them."""
