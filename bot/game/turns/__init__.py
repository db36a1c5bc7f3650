"""Who acts when: initiative, turns, phases and declarations."""
