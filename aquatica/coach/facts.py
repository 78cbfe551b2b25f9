"""What a turn achieves, as facts that the engine can confirm. `wording` puts them into words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import lru_cache

from aquatica.analysis.lookahead import after, card_worth, follow
from aquatica.cards import Ability, Kind
from aquatica.engine import layout
from aquatica.game import Move, SeatView, Verb, View

_WORTH_DENYING = 5
"""Points that a card must be worth to an opponent, for taking it to count as denying it."""
_NAMED_AT_MOST = 3


class Claim(StrEnum):
    """In the order in which they matter."""

    WINS = "wins"  # ends the game; `amount` is the seat's score, `other` the best of the rest
    TIES = "ties"
    LOSES = "loses"
    DENIES_ROOM = "denies_room"  # `cards` would give `seat` room for a sixth creature
    MAKES_ROOM = "makes_room"  # the creature zone grows to hold six
    LEVEL = "level"  # reaches level `amount`, which `cards` in the hand need
    OPENS_SPELLS = "opens_spells"  # reaches level `amount`, which `other` spells on offer need
    GETS = "gets"  # `cards` enters the hand, is worth `amount`, and the level allows it
    GETS_FOR_LATER = "gets_for_later"  # the same, but it needs level `other`
    POINTS = "points"  # the score rises by `amount`, to `other`
    DENIES_POINTS = "denies_points"  # `cards` would be worth `amount` to `seat`
    FIRST_CREATURE = "first_creature"  # the level stays at 1, but the next creature raises it
    GROWS = "grows"  # `cards` enters a zone with a bonus, and scores `amount` so far
    LASTING = "lasting"  # the ongoing ability of `cards` starts to work
    NEW_CORALS = "new_corals"
    DRAINS = "drains"  # `seat` is left with `amount` ready corals, of `other`


@dataclass(frozen=True)
class Fact:
    """A card is *worth* what it would score beside the cards now in the seat's zones."""

    claim: Claim
    amount: int | None = None
    other: int | None = None
    cards: tuple[str, ...] = ()
    seat: int | None = None

    def to_json(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value not in (None, ())}


@lru_cache(maxsize=8)  # every alternative is set against the same best turn
def facts_of(view: View, line: tuple[Move, ...]) -> tuple[Fact, ...]:
    """All that is worth saying of the viewer's moves `line`, the weightiest first."""
    line, end = follow(view, line)
    facts = list(_points(view, end))
    if end.over:
        facts.append(_result(end))
    else:
        facts += [*_progress(view, end), *_corals(view, end)]
        before = view
        for move in line:
            facts += _of_move(before, move, end)
            later = after(before, move)
            facts += _drains(before, later)
            before = later
    order = list(Claim)
    return tuple(sorted(dict.fromkeys(facts), key=lambda fact: order.index(fact.claim)))


def advantages(own: Sequence[Fact], rival: Sequence[Fact]) -> tuple[Fact, ...]:
    """The facts of one turn that another does not match or outdo."""

    def is_matched(fact: Fact) -> bool:
        alike = (one for one in rival if one.claim == fact.claim)
        return any(one == fact or (one.amount or 0) >= (fact.amount or math.inf) for one in alike)

    def is_trifle(fact: Fact) -> bool:
        return fact.amount == 0 or (fact.claim, fact.amount) == (Claim.POINTS, 1)

    return tuple(fact for fact in own if not is_trifle(fact) and not is_matched(fact))


def _own(view: View) -> SeatView:
    return view.seats[view.seat - 1]


def _others(view: View) -> list[SeatView]:
    return [other for other in view.seats if other.seat != view.seat]


def _result(end: View) -> Fact:
    score, best = _own(end).score, max(other.score for other in _others(end))
    claim = Claim.WINS if score > best else Claim.TIES if score == best else Claim.LOSES
    return Fact(claim, score, best)


def _points(view: View, end: View) -> Iterator[Fact]:
    if (gain := _own(end).score - _own(view).score) > 0:
        yield Fact(Claim.POINTS, gain, _own(end).score)


def _progress(view: View, end: View) -> Iterator[Fact]:
    was, now, cards = _own(view), _own(end), view.cards
    if now.level > was.level:
        unlocked = [card for card in end.hand if was.level < cards[card].level <= now.level]
        yield Fact(Claim.LEVEL, now.level, cards=tuple(unlocked[:_NAMED_AT_MOST]))
        spells = sum(was.level < cards[spell].level <= now.level for spell in end.spells)
        if spells and not unlocked:
            yield Fact(Claim.OPENS_SPELLS, now.level, spells)
    elif now.creatures and not was.creatures:
        yield Fact(Claim.FIRST_CREATURE)
    had = {line.card for line in view.score_sheet(view.seat).cards}
    for line in end.score_sheet(end.seat).cards:
        if line.card not in had and cards[line.card].bonus:
            yield Fact(Claim.GROWS, line.total, cards=(line.card,))
    if needs_room(view, was) and not needs_room(end, now):
        yield Fact(Claim.MAKES_ROOM)
    for card in sorted(ongoing_cards(end) - ongoing_cards(view)):
        if cards[card].ability != Ability.CREATURE_SLOT:
            yield Fact(Claim.LASTING, cards=(card,))


def needs_room(view: View, seat: SeatView) -> bool:
    """Whether level 6 takes more creatures than the seat's zone holds."""
    return view.rules.level == "creatures" and seat.limits[0] < layout.FINAL_LEVEL


def ongoing_cards(view: View) -> set[str]:
    """The viewer's cards whose ongoing ability works."""
    own = _own(view)
    cards = [view.cards[card] for card in (*own.creatures, *own.buildings, *own.spells)]
    return {card.id for card in cards if card.ability.ongoing and card.ability_level <= own.level}


def _corals(view: View, end: View) -> Iterator[Fact]:
    was, now = _own(view), _own(end)
    if gained := now.ready + now.spent - was.ready - was.spent:
        yield Fact(Claim.NEW_CORALS, gained)


def _drains(before: View, later: View) -> Iterator[Fact]:
    """Move by move, since the next player's income would blur it by the end of the turn."""
    for index in range(before.players):
        was, now = (int(view.position.player(index)["ready"]) for view in (before, later))
        if now < was and index + 1 != before.seat:
            yield Fact(Claim.DRAINS, now, was, seat=index + 1)


def tier3_left(view: View) -> int:
    """Face up or in the pile. A card that turned up unseen is in neither count, so it is added."""
    pile = view.pile_sizes[2]
    unseen = sum(
        step.revealed == "?" and step.move.card is not None and view.cards[step.move.card].tier == 3
        for step in view.history
    )
    return len(view.columns[2]) + pile + unseen


def _of_move(before: View, move: Move, end: View) -> Iterator[Fact]:
    level = _own(end).level
    if move.card is None:
        return
    card, named = before.cards[move.card], (move.card,)
    if move.verb in (Verb.BUY, Verb.TAKE) and card.id in end.hand:
        points = card_worth(end, end.seat, card.id)
        if card.level <= level:
            yield Fact(Claim.GETS, points, cards=named)
        else:
            yield Fact(Claim.GETS_FOR_LATER, points, card.level, named)
    if move.verb in (Verb.BUY, Verb.TAKE, Verb.CAST):
        yield from _denials(before, card.id)


def _denials(view: View, card_id: str) -> Iterator[Fact]:
    """Only for an opponent whose level allows the card now, or with one more creature."""
    card = view.cards[card_id]
    if not card.bonus and card.ability != Ability.CREATURE_SLOT:
        return
    rivals = [other for other in _others(view) if card.level <= other.level + 1]
    for other in rivals:
        gives_room = card.ability == Ability.CREATURE_SLOT and card.ability_level <= other.level
        can_enter = card.kind != Kind.CREATURE or view.rules.full_zone == "replace"
        if gives_room and can_enter and other.level == 5 and needs_room(view, other):
            yield Fact(Claim.DENIES_ROOM, cards=(card_id,), seat=other.seat)
    worths = {other.seat: card_worth(view, other.seat, card_id) for other in rivals}
    if card.bonus and worths and (most := max(worths.values())) >= _WORTH_DENYING:
        seat = max(worths, key=lambda seat: worths[seat])
        yield Fact(Claim.DENIES_POINTS, most, cards=(card_id,), seat=seat)
