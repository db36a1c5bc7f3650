"""What lasts from one encounter to the next."""
