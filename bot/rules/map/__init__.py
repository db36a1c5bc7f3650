"""Where things stand: the table, the pieces on it, and everything that is measured between them, in inches."""
