"""How a player is getting on, worked out from the saved games alone."""
