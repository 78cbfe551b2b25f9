"""Answering a puzzle as a player does."""


def chosen(puzzle, turn):
    """The moves that a player has to make for that turn. The forced ones are made for them."""
    texts = []
    while not (answer := puzzle.answer(texts)).is_whole:
        texts.append(str(turn[len(answer.moves)]))
    return texts
