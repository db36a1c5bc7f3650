"""The expedition's panel, the referee's screen, and treasure."""
