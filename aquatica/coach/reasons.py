"""Why one turn is better than another, in a player's terms. The futures must bear each out."""

import math
from collections.abc import Iterator
from itertools import accumulate, takewhile
from statistics import fmean, pstdev

from aquatica.analysis.futures import ABILITIES, EVER, NEAR, UNSEEN_CARDS
from aquatica.analysis.lookahead import worth
from aquatica.analysis.plan import PLAN_TURNS
from aquatica.cards import Ability, Card, Kind
from aquatica.coach.card_choices import card_choices
from aquatica.coach.contrast import Contrast, Event, Reason
from aquatica.coach.facts import needs_room, ongoing_cards
from aquatica.coach.wording import listed, names
from aquatica.game import Move, Verb
from aquatica.text.i18n import N_, _, ngettext

_RACE_TURNS = range(1, 6)
_MOST_PRICES = 3
_LEAST_USES = 0.75
"""An ongoing ability is an argument if it is used so often in the rest of the game."""
_FEWER_RECOVERS = 0.25
_QUICK_POINTS = 2
_LEAST_POINTS = 0.75
_DEVIATIONS = 2.5
"""A larger lead is an argument from so many points and standard errors on."""


def reasons(contrast: Contrast) -> Iterator[Reason]:
    """The weightiest first."""
    kinds = (
        *(_stops, card_choices, _budget, _gets, _unlocks, _races, _lasting, _denies),
        *(_recovers, _scores, _climbs, _gains),
    )
    for kind in kinds:
        yield from kind(contrast)


def _stops(c: Contrast) -> Iterator[Reason]:
    for seat in c.opponents:

        def holds_off(turns: int, seat: int = seat) -> Event:
            return lambda futures: 1 - futures.seats[seat - 1].wins[turns]

        turns = c.clearest(_RACE_TURNS[:NEAR], holds_off)
        text = ngettext(
            "Keeps seat {seat} from winning on its next turn.",
            "Keeps seat {seat} from winning within {n} turns.",
            turns,
        ).format(seat=seat, n=turns)
        needed = (card for card in _taken(c) if _takes(card, seat)(c.rival.futures) >= 0.5)
        if card := next(needed, None):
            cause = _("Takes {card}, which seat {seat} needs.")
            text = f"{cause.format(card=c.name(card), seat=seat)} {text}"
        yield from c.odds("stops_ending", text, holds_off(turns), card)


def _races(c: Contrast) -> Iterator[Reason]:
    def wins(turns: int) -> Event:
        return lambda futures: c.own(futures).wins[turns]

    turns, clock = c.clearest(_RACE_TURNS, wins), c.turn.own.clock
    cause = {
        "level": _("Heads for level 6 while you lead."),
        "tier3": _("Runs column 3 down while you lead."),
        "spells": _("Uses up the spells while you lead."),
    }.get(clock.ending if clock and 2 * clock.share > c.turn.own.wins[EVER] else "", "")
    text = ngettext("You win by your next turn.", "You win within {n} more turns.", turns)
    yield from c.odds("races", f"{cause} {text.format(n=turns)}".lstrip(), wins(turns))


def _budget(c: Contrast) -> Iterator[Reason]:
    """The turn leaves the corals for the first cards of its plan, and its rival does not."""
    ready, now = c.turn.player.ready, c.view.seats[c.view.seat - 1].ready
    actions = (action for turn in c.turn.futures.plan.turns for action in turn.actions)
    paid = [
        (Move(action.verb, action.card), action.price)
        for action in takewhile(lambda one: one.verb != Verb.RECOVER, actions)
        if action.card and action.price
    ][:_MOST_PRICES]
    totals = list(accumulate(price for _move, price in paid))
    count = next((n for n, total in enumerate(totals, 1) if total > c.rival.player.ready), 0)
    if ready <= c.rival.player.ready or not count:
        return
    if Move(Verb.RECOVER) in c.turn.value.line:
        cause = _("Recover now: {prices}, and you have {now} ready.")
    elif ready == now and now > 1:
        cause = _("Keep all {n} corals: {prices}.")
    else:
        cause = ngettext("Leaves {n} coral: {prices}.", "Leaves {n} corals: {prices}.", ready)
    prices = listed(
        [
            _("{card} costs {n}").format(card=c.name(move.card or ""), n=price)
            for move, price in paid[:count]
        ]
    )
    yield from _then(
        c, "pays_for", cause.format(prices=prices, n=ready, now=now), paid[count - 1][0]
    )


def _gets(c: Contrast) -> Iterator[Reason]:
    end, player = c.turn.end, c.turn.player
    for card in (c.view.cards[one] for one in _taken(c) if one in end.hand):
        others = [end.cards[one] for one in end.hand if one != card.id]
        has_creature = any(
            one.kind == Kind.CREATURE and one.level <= player.level for one in others
        )
        points = worth(end, end.seat, card.id)
        if card.ability == Ability.CREATURE_SLOT and needs_room(end, player):
            cause = _("{card} makes room for the sixth creature, which ends the game.")
        elif card.kind == Kind.CREATURE and card.level <= player.level and not has_creature:
            cause = _("{card} is your next creature: your level allows no other in your hand.")
        elif card.ability in _LASTING:
            cause = _(_LASTING[card.ability][1]) + "."
        elif points > 1:
            cause = _("{card} is worth {points} points beside your cards.")
        else:
            cause = ""
        cause = cause.format(card=c.name(card.id), points=points, n=card.amount)
        yield from _then(c, "gets", cause, Move(Verb.PLAY, card.id))


def _unlocks(c: Contrast) -> Iterator[Reason]:
    end, level = c.turn.end, c.turn.player.level
    moves = [Move(Verb.PLAY, card) for card in end.hand]
    moves += [Move(Verb.CAST, spell) for spell in end.spells]
    found = []
    for move in moves:
        if move.card and c.rival.player.level < end.cards[move.card].level <= level:
            cause = _("Reaches level {n}, which unlocks {card}.")
            found += _then(c, "unlocks", cause.format(n=level, card=c.name(move.card)), move)
    yield from sorted(found, key=lambda one: -c.gap(one.event) if one.event else 0)[:1]


_LASTING = {
    Ability.SPELL_DISCOUNT: ("spell", N_("{card} makes every spell {n} cheaper")),
    Ability.BUY_DISCOUNT: ("buy", N_("{card} makes every buy {n} cheaper")),
    Ability.PLAY_DISCOUNT: ("turn", N_("{card} makes playing {n} cheaper on every turn")),
    Ability.INCOME: ("turn", N_("{card} recovers {n} for you every turn")),
    Ability.POINTS_EACH_TURN: ("turn", N_("{card} scores {n} every turn")),
    Ability.POINTS_ON_BUY: ("buy", N_("{card} scores {n} for every buy")),
    Ability.POINTS_ON_RECOVER: ("recover", N_("{card} scores {n} for every recover")),
    Ability.POINTS_ON_CREATURE: ("creature", N_("{card} scores {n} for every later creature")),
    Ability.POINTS_ON_BUILDING: ("building", N_("{card} scores {n} for every later building")),
}
"""For an ongoing ability: what it is used on, as a key of `Prospects.counts`, and what it does."""


def _lasting(c: Contrast) -> Iterator[Reason]:
    new = ongoing_cards(c.turn.end) - ongoing_cards(c.rival.end) - ongoing_cards(c.view)
    for card in (c.view.cards[one] for one in sorted(new)):
        if text := _lasting_text(c, card):
            if (points := c.rival.player.score - c.turn.player.score) >= _QUICK_POINTS:
                beats = _("That beats {n} quick points.").format(n=points)
                text += f" {beats}" * (c.turn.value.margin > c.rival.value.margin)
            yield Reason("lasting", text, card.id)


def _lasting_text(c: Contrast, card: Card) -> str:
    if card.ability not in _LASTING:
        return ""
    used_on, effect = _LASTING[card.ability]
    if (uses := c.turn.own.counts[used_on]) < _LEAST_USES:
        return ""
    message = {
        "spell": _("{effect}, and you go on to cast about {uses}."),
        "buy": _("{effect}, and you go on to buy about {uses}."),
        "creature": _("{effect}, and you go on to play about {uses}."),
        "building": _("{effect}, and you go on to play about {uses}."),
        "recover": _("{effect}, and you have about {uses} of those ahead."),
        "turn": _("{effect}, and you have about {uses} of those ahead."),
    }[used_on]
    effect = _(effect).format(card=c.name(card.id), n=card.amount)
    return message.format(effect=effect, uses=round(uses))


def _denies(c: Contrast) -> Iterator[Reason]:
    for seat in c.opponents:
        for card in _taken(c):
            text = _("Keeps {card} from seat {seat}.").format(card=c.name(card), seat=seat)
            takes = _takes(card, seat)
            if takes(c.rival.futures) >= 1 / 3:
                yield from c.odds("denies", text, lambda f, takes=takes: 1 - takes(f), card)  # type: ignore[misc]
        if c.turn.end.seats[seat - 1].ready < c.rival.end.seats[seat - 1].ready:
            text = _("Drains seat {seat}, which then spends its next turn recovering.")
            yield from c.odds("delays", text.format(seat=seat), _recovers_next(seat))


def _recovers(c: Contrast) -> Iterator[Reason]:
    recover, now = Move(Verb.RECOVER), c.view.seats[c.view.seat - 1]
    is_early = recover in c.rival.value.line and recover not in c.turn.value.line
    if (
        is_early
        and c.rival.own.counts["recover"] + 1 - c.turn.own.counts["recover"] > _FEWER_RECOVERS
    ):
        message = _(
            "Spend before you recover: {n} of your {all} corals are still ready, and recovering "
            "later saves part of a turn."
        )
        yield Reason("recovers_later", message.format(n=now.ready, all=now.ready + now.spent))
    elif recover not in c.turn.value.line and c.turn.player.ready > c.rival.player.ready:
        text = ngettext(
            "Leaves {n} coral ready, so you need not spend your next turn recovering.",
            "Leaves {n} corals ready, so you need not spend your next turn recovering.",
            c.turn.player.ready,
        ).format(n=c.turn.player.ready)
        recovers = _recovers_next(c.view.seat)
        yield from c.odds("saves_a_turn", text, lambda futures: 1 - recovers(futures))


def _scores(c: Contrast) -> Iterator[Reason]:
    """More points at once, of which some are still there NEAR turns on."""
    now = c.view.scores[c.view.seat - 1]
    points, other = c.turn.player.score - now, c.rival.player.score - now
    lasts = fmean(c.turn.futures.leads) > fmean(c.rival.futures.leads)
    if points >= max(other, 0) + _QUICK_POINTS and lasts:
        message = _("Scores {n} points now, against {other} {otherwise}.")
        yield Reason("scores", message.format(n=points, other=other, otherwise=c.otherwise))


def _climbs(c: Contrast) -> Iterator[Reason]:
    def reaches(level: int) -> Event:
        return lambda futures: c.own(futures).levels[level]

    level = max(range(len(c.turn.own.levels) - 1), key=lambda n: c.gap(reaches(n)))
    text = _("You climb faster, to level {n} within three more turns.").format(n=level)
    yield from c.odds("climbs", text, reaches(level))


def _gains(c: Contrast) -> Iterator[Reason]:
    """A larger lead NEAR turns on, and where most of it comes from."""
    ours, theirs = c.turn.futures, c.rival.futures
    gaps = [one - other for one, other in zip(ours.leads, theirs.leads, strict=True)]
    if (gap := fmean(gaps)) < max(_LEAST_POINTS, _DEVIATIONS * pstdev(gaps) / math.sqrt(len(gaps))):
        return
    parts = {}
    for source, points in ours.sources.items():
        message = {
            UNSEEN_CARDS: _("cards still to turn up bring {n} more"),
            ABILITIES: _("your lasting abilities bring {n} more"),
        }.get(source) or _("{card} brings {n} more")
        more, card = points - theirs.sources.get(source, 0), source in c.view.cards
        parts[message.format(n=round(more), card=c.name(source) if card else "")] = more
    for seat in c.opponents:
        less = theirs.seats[seat - 1].gain - ours.seats[seat - 1].gain
        parts[_("seat {seat} scores {n} less").format(seat=seat, n=round(less))] = less
    largest = sorted((part for part in parts if round(parts[part]) > 0), key=lambda p: -parts[p])
    if largest:
        message = ngettext(
            "Three turns on, you are about {n} point better off than {otherwise}: {sources}.",
            "Three turns on, you are about {n} points better off than {otherwise}: {sources}.",
            round(gap),
        )
        text = message.format(n=round(gap), otherwise=c.otherwise, sources=listed(largest[:2]))
        yield Reason("gains", text)


def _then(c: Contrast, point: str, cause: str, move: Move) -> list[Reason]:
    """A cause, and the move that it leads to."""

    def makes(turns: int) -> Event:
        return lambda futures: c.own(futures).makes(move, turns)

    turns = c.clearest(range(1, PLAN_TURNS + 1), makes)
    if move.verb == Verb.PLAY:
        text = ngettext("You play {card} next turn.", "You play {card} within {n} turns.", turns)
    elif move.verb == Verb.CAST:
        text = ngettext("You cast {card} next turn.", "You cast {card} within {n} turns.", turns)
    else:
        text = ngettext("You buy {card} next turn.", "You buy {card} within {n} turns.", turns)
    text = text.format(card=names(c.view.cards, [move.card or ""]), n=turns)
    is_made_at_once = move in c.rival.value.line  # then making it later is no gain
    return (
        []
        if is_made_at_once
        else c.odds(point, f"{cause} {text}".lstrip(), makes(turns), move.card)
    )


def _taken(c: Contrast) -> list[str]:
    """The face-up cards and spells that the turn takes, and its rival leaves."""
    verbs = Verb.BUY, Verb.TAKE, Verb.CAST
    return [card for card in c.turn.cards(*verbs) if card not in c.rival.cards(*verbs)]


def _takes(card: str, seat: int) -> Event:
    moves = [Move(verb, card) for verb in (Verb.BUY, Verb.TAKE, Verb.CAST)]
    return lambda futures: sum(futures.seats[seat - 1].makes(move) for move in moves)


def _recovers_next(seat: int) -> Event:
    return lambda futures: futures.seats[seat - 1].makes(Move(Verb.RECOVER), 1)
