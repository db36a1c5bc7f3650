"""Encounters and campaigns: state, an action and dice in, a new state and events out."""
