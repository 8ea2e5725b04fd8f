"""What a battle is: its ships, sides, table and objectives, its files and its briefing."""
