"""Aquatica: the game, and bots that play it."""
