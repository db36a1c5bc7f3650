"""Sieges and sea fights on the page, and the buttons that give their orders."""
