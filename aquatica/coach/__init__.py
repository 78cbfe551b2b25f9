"""Teaching: the rules in words, hints with reasons, and reviews. Holds no terminal code.

`advice` gives hints, `hands` and `endings` read the table, and `review` rates a game's decisions.
"""
