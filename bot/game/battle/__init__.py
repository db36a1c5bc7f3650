"""What a battle remembers from one action to the next."""
