"""A game that is played as the article plays it, one move at a time."""
