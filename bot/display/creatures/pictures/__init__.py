"""Cards and diagrams, drawn with Pillow."""
