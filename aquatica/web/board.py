"""A view as the page draws it. Nothing here is given a whole game, so nothing here can leak one."""

from collections.abc import Iterable, Sequence
from itertools import chain

from aquatica.cards import Kind
from aquatica.coach.endings import ending_text, result_text
from aquatica.coach.rulebook import house_rules_in_force
from aquatica.engine import Position, layout
from aquatica.game import UNSEEN, Move, SeatView, Verb, View
from aquatica.game.codes import encode_move
from aquatica.game.narrate import describe_move
from aquatica.session.questions import question
from aquatica.text.i18n import _
from aquatica.web.faces import Json, faces
from aquatica.web.race import race


def board(view: View, names: Sequence[str]) -> Json:
    return {
        "seat": view.seat,
        "mover": None if view.over else view.mover,
        "round": view.round_at(len(view.entries)) + _starts_round(view),
        "phase": view.phase,
        "pending": view.pending,
        "hand": view.hand,
        "columns": view.columns,
        "piles": view.pile_sizes,
        "spells": sorted(view.spells, key=lambda card: view.cards[card].level),
        "prices": _prices(view) if view.seat else {},
        "house_rules": str(view.rules).split(),
        "house_rule_names": house_rules_in_force(view.rules),
        "seats": [_seat(view, seat, names[seat.seat - 1]) for seat in view.seats],
        "race": race(view, names),
        "result": _result(view, names) if view.over else None,
    }


def cards_in_sight(view: View) -> list[str]:
    places = [*view.columns, view.spells, [view.pending] if view.pending else []]
    for seat in view.seats:
        places += [seat.creatures, seat.buildings, seat.spells, seat.known]
    return [card for place in places for card in place]


def position(view: View, names: Sequence[str], asked: bool = False) -> Json:
    """The board with its cards' faces; and if the viewer is `asked`, the question and the moves."""
    return {
        "board": board(view, names),
        "cards": faces(view.cards, cards_in_sight(view)),
        "prompt": question(view) if asked else None,
        "moves": offers(view, view.legal_moves) if asked else [],
        "objections": objections(view) if asked else {},
    }


def changes(before: View, now: View) -> Json:
    """The cards that are somewhere new, and how far each seat's counters have moved."""

    def places(view: View) -> set[tuple[int, str]]:
        owned = [(one.seat, (*one.creatures, *one.buildings, *one.spells)) for one in view.seats]
        held = [(-one.seat, one.known) for one in view.seats]
        every = [*owned, *held, *((0, column) for column in view.columns)]
        return {(place, card) for place, cards in every for card in cards}

    counters = ("score", "level", "ready")
    return {
        "cards": sorted(card for _place, card in places(now) - places(before)),
        "seats": [
            {name: getattr(new, name) - getattr(old, name) for name in counters}
            for old, new in zip(before.seats, now.seats, strict=True)
        ],
    }


def offers(view: View, moves: Iterable[Move]) -> list[Json]:
    return [
        {
            "move": str(move),
            "verb": move.verb,
            "card": None if move.card == UNSEEN else move.card,
            "tier": move.tier,
            "price": view.price(move),
            "gain": _gain(view, move),
            "label": describe_move(view, move),
        }
        for move in moves
    ]


def objections(view: View) -> dict[str, str]:
    """For each card that the viewer might reach for, why they cannot, if they cannot."""
    verbs = {move.verb for move in view.legal_moves}
    from_hand = Verb.DISCARD if Verb.DISCARD in verbs else Verb.PLAY
    from_column = Verb.TAKE if view.phase in ("take", "refill") else Verb.BUY
    tried = [
        *(Move(from_hand, card) for card in view.hand),
        *(Move(from_column, card) for column in view.columns for card in column),
        *(Move(Verb.CAST, card) for card in view.spells),
    ]
    return {
        move.card: why
        for move in tried
        if move.card and move not in view.legal_moves and (why := view.reason_against(move))
    }


def _starts_round(view: View) -> bool:
    """A turn is in the history only from its first move on."""
    return not view.over and view.mover == 1 and any(turn.seat != 1 for turn in view.turns[-1:])


def _prices(view: View) -> dict[str, int]:
    """What the viewer pays, after discounts, for each card where it lies."""
    own_turn = view.position.copy()
    own_turn.state["seat"] = view.seat - 1
    places = {Verb.PLAY: view.hand, Verb.BUY: chain(*view.columns), Verb.CAST: view.spells}
    return {
        card: own_turn.price(encode_move(view.setup, Move(verb, card)))
        for verb, cards in places.items()
        for card in cards
    }


def _gain(view: View, move: Move) -> int | None:
    """How far a card that enters a zone would move the viewer's score at once.

    That counts its level, the other cards' bonuses and what its ability does unasked; and in a
    full zone, the loss of the card that is cheapest to replace.
    """
    if view.mover != view.seat or move.verb not in (Verb.PLAY, Verb.CAST, Verb.REPLACE):
        return None
    seat = view.seat - 1

    def best_score(before: Position, code: int) -> int:
        after = before.copy()
        after.apply(code)
        if after.phase == layout.REPLACING:
            return max(best_score(after, replace) for replace in after.legal_moves())
        return after.score(seat)

    return best_score(view.position, encode_move(view.setup, move)) - view.position.score(seat)


def _seat(view: View, seat: SeatView, name: str) -> Json:
    zones = zip(Kind, (seat.creatures, seat.buildings, seat.spells), seat.limits, strict=True)
    return {
        "seat": seat.seat,
        "name": name,
        "score": seat.score,
        "level": seat.level,
        "marker": seat.marker,
        "ready": seat.ready,
        "spent": seat.spent,
        "zones": [{"kind": kind, "cards": cards, "limit": limit} for kind, cards, limit in zones],
        "points": {line.card: line.total for line in view.score_sheet(seat.seat).cards},
        "known": seat.known,
        "hidden": seat.hidden,
    }


def _result(view: View, names: Sequence[str]) -> Json:
    return {
        "winners": view.winners,
        "verdict": result_text(view, names),
        "ending": _own_ending(view) or ending_text(view),
    }


def _own_ending(view: View) -> str | None:
    """Why the game is over, if the viewer ended it."""
    if (view.resigned or view.mover) != view.seat:
        return None
    return {
        "level": _("You reached level 6, which ends the game."),
        "tier3": _("You took the last card of column 3, which ends the game."),
        "spells": _("You cast the last spell, which ends the game."),
        "resigned": _("You resigned."),
    }.get(view.ending or "")
