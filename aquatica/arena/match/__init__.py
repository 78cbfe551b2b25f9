"""A match between bots: its games, their results, and when to stop."""
