"""Ruling on moves, a step or a turn at a time."""
