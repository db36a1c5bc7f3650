"""What every feature works with: the state, events, and the scene on which an action is played."""
