"""What people can do in an encounter, one class for each action."""
