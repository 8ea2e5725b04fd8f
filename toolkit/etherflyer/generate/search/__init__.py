"""The search for a fair game, and the measurement of it."""
