"""The house rules in which every attack is a pool of d6s."""
