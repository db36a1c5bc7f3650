"""What runs the cogs: it admits interactions, replies to them, and keeps boards and timers."""
