"""Is a card set fair and varied? Self-play, its statistics, and the report."""
