"""New scenarios and fleets."""
