"""Putting fleets on the table."""
