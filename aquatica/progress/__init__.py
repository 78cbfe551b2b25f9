"""How a player is getting on: rating, mistakes and puzzles."""
