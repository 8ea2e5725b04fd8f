"""Choosing the sides and their vessels."""
