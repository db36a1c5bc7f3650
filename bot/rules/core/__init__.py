"""What every rule is made of: models, dice, names, stats and health."""
