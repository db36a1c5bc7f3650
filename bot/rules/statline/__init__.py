"""The grammar of a stat line, and the reader of other games' stat blocks."""
