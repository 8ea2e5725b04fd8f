"""The computer captains: one way of weighing choices, and the settings that make each style."""
