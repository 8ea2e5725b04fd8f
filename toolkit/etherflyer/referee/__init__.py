"""Plots, geometry, playing a turn, findings and repairs."""
