"""The one path for every change: lock, apply, commit."""
