"""Events and views as messages."""
