"""The grammar of a stat line."""
