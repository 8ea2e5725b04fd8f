"""The compiled simulator, its captains and their statistics."""
