"""A roster as CSV, TSV or xlsx, as people really save them."""
