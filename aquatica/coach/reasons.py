"""Why one turn is better than another, in a player's terms. The futures must bear each out."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, islice, takewhile
from statistics import fmean, pstdev

from aquatica.analysis.futures import ABILITIES, EVER, NEAR, UNSEEN_CARDS
from aquatica.analysis.lookahead import card_worth
from aquatica.analysis.plan import LIKELY_TURN, PLAN_TURNS
from aquatica.cards import Ability, Kind
from aquatica.coach.card_choices import card_choices
from aquatica.coach.contrast import Contrast, Event, Reason, Side
from aquatica.coach.facts import needs_room, ongoing_cards
from aquatica.coach.lasting import LEAST_USES, lasting_use, with_uses
from aquatica.coach.wording import listed, names
from aquatica.game import Move, Verb
from aquatica.text.i18n import _, ngettext

_RACE_TURNS = range(1, 6)
"""The race to the end is argued over so many turns."""
_MOST_PRICES = 3
"""A budget names no more cards."""
_WORTH_KEEPING = 3
"""Keeping a card in play is an argument if it scores so many points."""
_FEW_CORALS = 2
"""Fewer corals, left ready or brought back by income, are no argument against recovering."""
_WANTED = 1 / 3
"""An opponent wants a card that it takes in such a share of the futures that leave it there."""
_FEWER_RECOVERS = 0.25
"""Recovering later is an argument if it saves so many recovers in the rest of the game."""
_QUICK_POINTS = 2
"""A smaller gap in what two turns score at once is no argument."""
_LEAST_POINTS = 0.75
_DEVIATIONS = 2.5
"""A larger lead is an argument from so many points and standard errors on."""
_TOPICS = {
    **dict.fromkeys(("pays_for", "saves_a_turn", "recovers_later"), "corals"),
    **dict.fromkeys(("scores", "costs_less"), "points"),
    **dict.fromkeys(("unlocks", "climbs", "least_needed"), "level"),
}
"""Kinds of reason that would say much the same."""


def reasons(contrast: Contrast) -> tuple[Reason, ...]:
    """The weightiest. For the better turn, also the next that is about something else."""
    kinds = (
        *(_stops, card_choices, _tempo, _keeps, _budget, _gets, _unlocks, _races, _lasting),
        *(_denies, _recovers, _scores, _climbs, _corals),
    )
    found = (reason for kind in kinds for reason in kind(contrast))
    first = next(found, None)
    if not contrast.is_better:
        return (first,) if first else ()
    if first is None:
        return tuple(_gains(contrast))
    others = (one for one in found if _topic(one) != _topic(first))
    return first, *islice((one for one in others if not one.card or one.card != first.card), 1)


def _topic(reason: Reason) -> str:
    return _TOPICS.get(reason.point, reason.point)


def _stops(c: Contrast) -> Iterator[Reason]:
    for seat in c.opponents:
        turns = c.clearest(_RACE_TURNS[:NEAR], partial(_holds_off, seat))
        text = ngettext(
            "Keeps seat {seat} from winning on its next turn.",
            "Keeps seat {seat} from winning within {n} turns.",
            turns,
        ).format(seat=seat, n=turns)
        needed = (card for card in _taken(c) if _takes(card, seat)(c.rival.futures) >= 0.5)
        if card := next(needed, None):
            cause = _("Takes {card}, which seat {seat} needs.")
            text = f"{cause.format(card=c.name(card), seat=seat)} {text}"
        yield from c.odds("stops_ending", text, _holds_off(seat, turns), card)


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


def _keeps(c: Contrast) -> Iterator[Reason]:
    """The rival has to give up a card that is in play, and this turn none."""
    if c.turn.cards(Verb.REPLACE) or not c.is_better or not c.leads_later:
        return
    for card in c.rival.cards(Verb.REPLACE)[:1]:
        text = _("Keeps {card}, which has to make room {otherwise}.")
        text = text.format(card=c.name(card), otherwise=c.otherwise)
        points = card_worth(c.turn.end, c.view.seat, card)
        if card in ongoing_cards(c.turn.end) and (lasting := lasting_use(c, c.view.cards[card])):
            yield Reason("keeps", f"{text} {lasting}", card)
        elif points >= _WORTH_KEEPING and c.rival.player.score <= c.turn.player.score:
            scores = ngettext("It scores {n} point.", "It scores {n} points.", points)
            yield Reason("keeps", f"{text} {scores.format(n=points)}", card)


def _budget(c: Contrast) -> Iterator[Reason]:
    """The turn leaves the corals for the first cards of its plan, and its rival does not."""
    ready, now = c.turn.player.ready, c.view.seats[c.view.seat - 1].ready
    likely = takewhile(lambda turn: turn.share >= LIKELY_TURN, c.turn.futures.plan.turns)
    actions = (action for turn in likely for action in turn.actions)
    paid = [
        (Move(action.verb, action.card), action.price)
        for action in takewhile(lambda one: one.verb != Verb.RECOVER, actions)
        if action.card and action.price
    ][:_MOST_PRICES]
    totals = list(accumulate(price for _move, price in paid))
    count = next((n for n, total in enumerate(totals, 1) if total > c.rival.player.ready), 0)
    if ready <= c.rival.player.ready or not count or totals[count - 1] > ready + c.turn.income:
        return
    if totals[count - 1] > ready:
        ready += c.turn.income
        cause = _("With your income you start your next turn with {n} corals: {prices}.")
    elif c.is_better and c.turn.value.line[0].verb == Verb.RECOVER and ready > now:
        cause = _("Recover now, with only {now} ready: {prices}.")
    elif c.is_better and ready == now and now > 1:
        cause = _("Keep all {n} corals: {prices}.")
    else:
        cause = ngettext("Leaves {n} coral: {prices}.", "Leaves {n} corals: {prices}.", ready)
    prices = _prices(c, paid[: max(count, bisect(totals, ready))])
    cause = cause.format(prices=prices, n=ready, now=now)
    yield from _then(c, "pays_for", cause, paid[count - 1][0])


def _prices(c: Contrast, paid: Sequence[tuple[Move, int]]) -> str:
    bought, parts = {move.card for move, _price in paid if move.verb == Verb.BUY}, []
    for move, price in paid:
        if move.verb == Verb.BUY:
            message = _("buying {card} costs {n}")
        elif move.card in bought:
            message = _("playing {card} costs {n}")
        else:
            message = _("{card} costs {n}")
        parts.append(message.format(card=c.name(move.card or ""), n=price))
    return listed(parts)


def _gets(c: Contrast) -> Iterator[Reason]:
    end, player = c.turn.end, c.turn.player
    for card in (c.view.cards[one] for one in _taken(c) if one in end.hand):
        others = [end.cards[one] for one in end.hand if one != card.id]
        has_creature = any(
            one.kind == Kind.CREATURE and one.level <= player.level for one in others
        )
        points, lasting = card_worth(end, end.seat, card.id), lasting_use(c, card)
        if card.ability == Ability.CREATURE_SLOT and needs_room(end, player):
            cause = _("{card} makes room for the sixth creature, which ends the game.")
        elif card.kind == Kind.CREATURE and card.level <= player.level and not has_creature:
            cause = _("{card} is your next creature: your level allows no other in your hand.")
        elif lasting:
            cause = "{lasting}"
        elif points > 1:
            cause = _("{card} is worth {points} points beside your cards.")
        else:
            continue
        cause = cause.format(card=c.name(card.id), points=points, lasting=lasting)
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


def _tempo(c: Contrast) -> Iterator[Reason]:
    own, other = (_extra_actions(side) for side in (c.turn, c.rival))
    if len(own) > len(other) and c.leads_later:
        text = _("{card} gives you another main action, which saves a whole turn.")
        yield Reason("tempo", text.format(card=c.name(own[-1])), own[-1])


def _extra_actions(side: Side) -> list[str]:
    """The cards that the turn plays before its last main action."""
    verbs = [Verb.PLAY, Verb.BUY, Verb.SWAP]
    verbs += [Verb.RECOVER] * (side.view.rules.recover == "action")
    cards = [move.card for move in side.value.line if move.verb in verbs]
    if (waiting := side.view.pending) and side.view.cards[waiting].ability == Ability.EXTRA_ACTION:
        cards.insert(0, waiting)
    return list(filter(None, cards[:-1]))


def _lasting(c: Contrast) -> Iterator[Reason]:
    new = ongoing_cards(c.turn.end) - ongoing_cards(c.rival.end) - ongoing_cards(c.view)
    for card in (c.view.cards[one] for one in sorted(new)):
        if text := lasting_use(c, card):
            points = c.rival.player.score - c.turn.player.score
            pays_off = c.is_better and c.turn.futures.margin > c.rival.futures.margin
            if points >= _QUICK_POINTS and pays_off:
                beats = _("That beats the {n} quick points that you gain {otherwise}.")
                text += " " + beats.format(n=points, otherwise=c.otherwise)
            yield Reason("lasting", text, card.id)


def _denies(c: Contrast) -> Iterator[Reason]:
    for seat in c.opponents:
        for card in _taken(c):
            if (share := _takes(card, seat)(c.rival.futures)) >= _WANTED:
                text = _(
                    "Keeps {card} from seat {seat}, who gets it in {share} of futures {otherwise}."
                )
                fields = {"card": c.name(card), "share": f"{share:.0%}", "otherwise": c.otherwise}
                yield Reason("denies", text.format(seat=seat, **fields), card, 1.0, 1 - share)
        if c.turn.end.seats[seat - 1].ready < c.rival.end.seats[seat - 1].ready:
            text = _("Drains seat {seat}, which then spends its next turn recovering.")
            yield from c.odds("delays", text.format(seat=seat), _recovers_next(seat))


def _recovers(c: Contrast) -> Iterator[Reason]:
    recover, now = Move(Verb.RECOVER), c.view.seats[c.view.seat - 1]
    is_early = recover in c.rival.value.line and recover not in c.turn.value.line
    saved = c.rival.own.counts["recover"] + 1 - c.turn.own.counts["recover"]
    can_wait = c.is_better and is_early and saved > _FEWER_RECOVERS
    if can_wait and c.turn.income >= _FEW_CORALS:
        message = _("There is no need to recover: your income brings back {n} corals a turn.")
        yield Reason("recovers_later", message.format(n=c.turn.income))
    elif can_wait and now.ready >= _FEW_CORALS:
        message = _(
            "Spend before you recover: with {n} of your {all} corals still ready, a recover would "
            "waste part of the turn."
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
    if points >= max(other, 0) + _QUICK_POINTS and (c.leads_later or not c.is_better):
        message = _("Scores {n} points now, against {other} {otherwise}.")
        yield Reason("scores", message.format(n=points, other=other, otherwise=c.otherwise))


def _climbs(c: Contrast) -> Iterator[Reason]:
    def reaches(level: int) -> Event:
        return lambda futures: c.own(futures).levels[level]

    level = max(range(len(c.turn.own.levels) - 1), key=lambda n: c.gap(reaches(n)))
    text = _("You climb faster, to level {n} within three more turns.").format(n=level)
    if c.turn.player.level > c.rival.player.level:
        text = _("Reaches level {n}.").format(n=c.turn.player.level) + " " + text
    if level > c.turn.player.level:
        yield from c.odds("climbs", text, reaches(level))


def _corals(c: Contrast) -> Iterator[Reason]:
    own, other = (side.player.ready + side.player.spent for side in (c.turn, c.rival))
    if own > other and (uses := c.turn.own.counts["recover"]) >= LEAST_USES:
        effect = _("You have {n} corals from now on, instead of {other}").format(n=own, other=other)
        yield Reason("corals", with_uses(effect, "recover", uses))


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
    largest = [part for part in sorted(parts, key=lambda p: -parts[p]) if round(parts[part])][:2]
    if largest := [part for part in largest if parts[part] > 0]:
        sources, offset = listed(largest), sum(round(parts[part]) for part in largest) - round(gap)
        if offset > 2 * gap:
            return  # the gap is what is left of much larger swings, and they do not explain it
        if offset > 1:
            sources = _("{sources}, less {n} that you lose elsewhere").format(
                sources=sources, n=offset
            )
        message = ngettext(
            "Three turns on, you are about {n} point better off than {otherwise}: {sources}.",
            "Three turns on, you are about {n} points better off than {otherwise}: {sources}.",
            round(gap),
        )
        text = message.format(n=round(gap), otherwise=c.otherwise, sources=sources)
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
    if move in c.rival.value.line:
        return []  # the rival makes it at once, so making it later is no gain
    return c.odds(point, f"{cause} {text}", makes(turns), move.card)


def _taken(c: Contrast) -> list[str]:
    """The face-up cards and spells that the turn takes, and its rival leaves."""
    verbs = Verb.BUY, Verb.TAKE, Verb.CAST
    return [card for card in c.turn.cards(*verbs) if card not in c.rival.cards(*verbs)]


def _takes(card: str, seat: int) -> Event:
    moves = [Move(verb, card) for verb in (Verb.BUY, Verb.TAKE, Verb.CAST)]
    return lambda futures: sum(futures.seats[seat - 1].makes(move) for move in moves)


def _holds_off(seat: int, turns: int) -> Event:
    return lambda futures: 1 - futures.seats[seat - 1].wins[turns]


def _recovers_next(seat: int) -> Event:
    return lambda futures: futures.seats[seat - 1].makes(Move(Verb.RECOVER), 1)
