"""What a combatant can do just now, for the buttons that offer it."""
