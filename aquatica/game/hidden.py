"""What can be said of the mover's moves when some of their hand is hidden, as in a seat's log.

The engine lists the moves of the cards that it can name. For the others it is asked again, with
one candidate card at a time put in the hand.
"""

from aquatica.engine import Position, edit, layout
from aquatica.engine.layout import argument_of, make_move, verb_of

_FROM_HAND = (layout.PLAY, layout.SWAP, layout.DISCARD)
_PASS = make_move(layout.PASS, 0)


def unseen_counts(position: Position) -> dict[int, int]:
    """How many of the mover's hand cards are hidden, for each tier that has any."""
    counts = position.player(position.seat)["unseen"].tolist()
    return {tier: count for tier, count in enumerate(counts) if count}


def proved_moves(position: Position) -> list[int]:
    """The moves that are legal whatever the hidden cards are."""
    moves = position.legal_moves()
    for tier, count in unseen_counts(position).items():
        candidates = _candidates(position, tier)
        if len(candidates) == count:
            moves += [move for card in candidates for move in _moves_with(position, card)]
        if _PASS in moves and any(_moves_with(position, card) for card in candidates):
            moves.remove(_PASS)
    return moves


def possible_moves(position: Position) -> list[int]:
    """The moves that are legal for some hand that the mover may hold."""
    moves = [move for move in position.legal_moves() if move != _PASS or may_pass(position)]
    if position.phase in (layout.MAIN, layout.SACRIFICING, layout.TRIMMING):
        for tier in unseen_counts(position):
            moves += [move for card in position.pool(tier) for move in _moves_with(position, card)]
    return moves


def may_pass(position: Position) -> bool:
    """Whether the mover's hidden cards could all be ones that allow no main action."""
    return all(
        sum(not _moves_with(position, card) for card in position.pool(tier)) >= count
        for tier, count in unseen_counts(position).items()
    )


def with_card_named(position: Position, move: int) -> Position:
    """A copy in which the card that `move` takes from the hand is named, if it may be there."""
    shown, card = position.copy(), argument_of(move)
    if verb_of(move) in _FROM_HAND:
        tier = position.setup.by_code[card].tier
        if tier in unseen_counts(position) and card in position.pool(tier):
            shown.name_card(position.seat, card)
    return shown


def after_unseen(position: Position, verb: int, tier: int) -> Position | None:
    """The position after a `discard` or `swap` of a card that nobody saw, if one is possible.

    The engine makes the move with a card that it might have been, which is then unknown again.
    """
    forgotten = position.copy()
    edit.forget_tier(forgotten, position.seat, tier)
    for card in forgotten.pool(tier) if tier in unseen_counts(forgotten) else ():
        after = with_card_named(forgotten, make_move(verb, card))
        if make_move(verb, card) in after.legal_moves():
            after.apply(make_move(verb, card))
            edit.return_to_pool(after, card)
            return after
    return None


def _moves_with(position: Position, card: int) -> list[int]:
    """The moves that holding this hidden card would give the mover."""
    return [
        move
        for move in with_card_named(position, make_move(layout.PLAY, card)).legal_moves()
        if verb_of(move) in _FROM_HAND and argument_of(move) == card
    ]


def _candidates(position: Position, tier: int) -> list[int]:
    """The cards that the mover's hidden ones may be, given what their last `pass` showed."""
    player, pool = position.player(position.seat), position.pool(tier)
    if player["cleared"][tier] < player["unseen"][tier]:
        return pool
    ruled_out = player["ruled_out"]
    left = [card for card in pool if not ruled_out[layout.kind_of(card)] & layout.bit_of(card)]
    return left if len(left) >= player["unseen"][tier] else pool
