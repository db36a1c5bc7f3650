"""What every message is made of, and how events become one."""
