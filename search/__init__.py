"""Compiled search for games with hidden information. It knows no game."""
