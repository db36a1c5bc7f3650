"""How each event reads. Every module here is found by itself."""
