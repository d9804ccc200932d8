"""The centimetre grid, and what can be done on it."""
