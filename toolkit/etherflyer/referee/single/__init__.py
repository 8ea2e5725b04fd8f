"""One vessel's move, checked with no battle file."""
