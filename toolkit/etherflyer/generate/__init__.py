"""Fleets, scenario kinds, balancing and names."""
