"""Exact odds, worked out from the plans that the rules roll."""
