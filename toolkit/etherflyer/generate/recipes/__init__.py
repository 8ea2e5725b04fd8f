"""Kinds of scenario, as data."""
