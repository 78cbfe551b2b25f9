"""Two of OpenSpiel's games, compiled for `search`. Moves have OpenSpiel's numbers."""
