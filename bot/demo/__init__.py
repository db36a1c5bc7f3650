"""The practice table: the real bot against a simulated Discord, shown in the browser."""
