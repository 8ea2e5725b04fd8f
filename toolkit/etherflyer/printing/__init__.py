"""Game aids and pictures."""
