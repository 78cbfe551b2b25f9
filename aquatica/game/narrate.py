"""Moves and turns in plain words: as advice ("buy Kraken"), or as news ("buys Kraken")."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from aquatica.cards import CardSet, card_name
from aquatica.engine import Position, layout
from aquatica.game import legality
from aquatica.game.errors import MoveError
from aquatica.game.move import Move, Step
from aquatica.game.readable import CLAUSES, shows_notation
from aquatica.game.syntax import UNSEEN, Verb
from aquatica.game.view import View
from aquatica.text.i18n import _, language, ngettext, pgettext

_ADVICE, _NEWS, _OWN_NEWS = range(3)


def _own_clause(key: str) -> str:
    """What the reader did. In English it has the words of advice."""
    return {
        Verb.PLAY: pgettext("you did", "play {card}{paid}"),
        Verb.BUY: pgettext("you did", "buy {card}{paid}"),
        Verb.CAST: pgettext("you did", "cast {card}{paid}"),
        Verb.SWAP: pgettext("you did", "swap away {card}"),
        Verb.TAKE: pgettext("you did", "take {card}"),
        Verb.DISCARD: pgettext("you did", "discard {card}{paid}"),
        Verb.REPLACE: pgettext("you did", "give up {card} to make room"),
        Verb.RECOVER: pgettext("you did", "recover the spent corals"),
        Verb.PASS: pgettext("you did", "pass"),
        Verb.END: pgettext("you did", "end the turn"),
        Verb.USE: pgettext("you did", "use the ability of {card}{paid}"),
        Verb.SKIP: pgettext("you did", "skip the ability of {card}"),
        Verb.DRAW: pgettext("you did", "draw from pile {tier}"),
        "drawn": pgettext("you did", "draw {card} from pile {tier}"),
    }[key]


def card_label(cards: CardSet, card_id: str) -> str:
    """`Kraken (C41)`. The id is left out in Persian, and where no notation is shown."""
    name = card_name(cards[card_id])
    has_id = shows_notation() and language() != "fa" and name != card_id
    return f"{name} ({card_id})" if has_id else name


def describe_move(view: View, move: Move) -> str:
    """One of the mover's moves, for a menu or a sentence: `buy Kraken (C41) for 3 corals`."""
    return _clause(view.position, Step(view.mover, move), _ADVICE)


def describe_turn(view: View, moves: Iterable[Move]) -> str:
    """Moves that follow each other from this view, as a sentence of advice."""
    steps = [Step(view.mover, move) for move in moves]
    text = _listed(_clauses(view, steps, _ADVICE))
    return _("{clauses}.").format(clauses=text[:1].upper() + text[1:])


def tell_turn(before: View, steps: Iterable[Step], name: str | None = None) -> str:
    """One seat's steps from the view `before` them, as news. It tells only what that view saw."""
    seen = [step.seen_by(before.seat) for step in steps]
    if before.mover == before.seat:
        return _("You {clauses}.").format(clauses=_listed(_clauses(before, seen, _OWN_NEWS)))
    name = name or _("Seat {seat}").format(seat=before.mover)
    clauses = _listed(_clauses(before, seen, _NEWS))
    return _("{name} {clauses}.").format(name=name, clauses=clauses)


def _clauses(view: View, steps: list[Step], mood: int) -> list[str]:
    """`end` goes without saying, unless it is all there is, or advice goes on after it."""
    clauses = [
        _clause(position, step, mood)
        for index, (position, step, _after) in enumerate(walk(view, steps))
        if step.move.verb != Verb.END or len(steps) == 1 or (mood == _ADVICE and steps[index + 1 :])
    ]
    runs = [(clause, len(list(run))) for clause, run in groupby(clauses)]
    return [
        clause if count == 1 else _("{clause} ({count} times)").format(clause=clause, count=count)
        for clause, count in runs
    ]


def walk(view: View, steps: Iterable[Step]) -> Iterator[tuple[Position, Step, Position]]:
    """Each step with the positions before and after it, as the view's seat knows them."""
    after = view.position
    for step in steps:
        before = after
        with suppress(MoveError):  # advice may go on to a card that this view has not seen turn up
            if step.move.card == UNSEEN:
                after = legality.apply_unseen(before, step.move, view.seat)[0]
            else:
                after, code = legality.check_move(before, step.move)
                after.apply(code, view.setup.codes.get(step.revealed or UNSEEN, layout.UNSEEN))
        yield before, step, after


def _clause(position: Position, step: Step, mood: int) -> str:
    setup, move = position.setup, step.move
    pending = setup.by_code.get(int(position.state["pending"]))
    key: str = move.verb
    card = move.card
    if move.verb in (Verb.USE, Verb.SKIP) and pending:
        card = pending.id
    elif move.verb == Verb.DRAW and step.revealed not in (None, UNSEEN):
        key, card = "drawn", step.revealed
    if card == UNSEEN:
        label = _("a card of tier {tier}").format(tier=move.tier)
    else:
        label = card_label(setup.cards, card) if card else ""
    number = layout.make_move(layout.VERBS.index(move.verb), setup.codes.get(move.card or "", 0))
    paid = ""
    if price := position.price(number):
        paid = " " + ngettext("for {n} coral", "for {n} corals", price).format(n=price)
    elif pending and position.phase == layout.SACRIFICING and move.verb == Verb.DISCARD:
        points = pending.amount
        paid = " " + ngettext("for {n} point", "for {n} points", points).format(n=points)
    clause = _own_clause(key) if mood == _OWN_NEWS else _(CLAUSES[key][mood])
    return clause.format(card=label, tier=move.tier, paid=paid)


def _listed(clauses: list[str]) -> str:
    if len(clauses) < 2:
        return "".join(clauses)
    first = _(", ").join(clauses[:-1])
    return _("{first}, then {last}").format(first=first, last=clauses[-1])
