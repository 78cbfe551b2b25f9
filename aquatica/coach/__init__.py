"""Teaching: the rules in words, hints with reasons, and reviews. Holds no terminal code.

It only chooses words: the figures are an `Analysis`, which it asks a bot for. `advice` gives hints,
`hands` and `endings` read the table, and `review` and `story` look back on a game.
"""
