"""The arithmetic of a Chainmail battle."""
