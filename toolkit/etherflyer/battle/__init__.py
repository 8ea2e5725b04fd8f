"""What a battle is: its ships, sides, table and objectives, its score and its briefing."""
