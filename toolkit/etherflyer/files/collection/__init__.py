"""Sheets that list the models that a player owns."""
