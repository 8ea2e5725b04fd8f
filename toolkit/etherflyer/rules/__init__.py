"""The game's arithmetic, written once. Rule numbers are those of docs/rules.md.

The simulator compiles these same functions, so those that take and return plain numbers keep to
the part of Python that Numba knows.
"""
