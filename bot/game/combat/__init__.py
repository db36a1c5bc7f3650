"""Attacks, and what they lead to: parries, wounds, conditions, morale and fatigue."""
