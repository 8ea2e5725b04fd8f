"""Pictures of a table, a turn, a game or a playtest."""
