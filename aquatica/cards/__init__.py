"""Cards and house rules: the data that a game is set up from."""
