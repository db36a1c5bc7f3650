"""The rules of engines, walls and ships."""
