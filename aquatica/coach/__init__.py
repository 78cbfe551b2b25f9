"""Teaching: the rules in words, hints with reasons, and reviews. Holds no terminal code.

`advice` gives hints, `intel` reads the table, `review` judges a game and `page` publishes it.
"""
