"""Drawings, game aids, sheet layout and fonts."""
