"""A whole campaign as a file, and its arrival on another server."""
