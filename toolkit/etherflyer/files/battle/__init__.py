"""The battle file."""
