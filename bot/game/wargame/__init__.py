"""Battles between units: melees, charges, flight and commanders."""
