"""Battles on the page, and the panel that gives units their orders."""
