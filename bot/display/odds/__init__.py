"""Odds on the page."""
