"""One function for each thing that a player does. Every front calls these."""
