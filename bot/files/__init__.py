"""The files that people upload and download."""
