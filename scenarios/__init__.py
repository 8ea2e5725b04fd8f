"""Ready-to-play battle files, and the recipes of the scenario kinds."""
