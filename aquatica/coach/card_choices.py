"""Why this pile, and why this card to give up. The counts are exact, and the net must agree."""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

from aquatica.analysis.lookahead import after, card_worth
from aquatica.cards import Ability, Card, Kind
from aquatica.coach.contrast import Contrast, Reason
from aquatica.coach.facts import needs_room, ongoing_cards, tier3_left
from aquatica.coach.lasting import lasting_use
from aquatica.coach.wording import names
from aquatica.engine import layout
from aquatica.game import Move, Verb, View
from aquatica.text.i18n import _, ngettext

_MORE_OUTS = 0.1
"""The pile's share of outs must be so much above that of the other."""
_NAMED_OUTS = 2
_SHORT_COLUMN = 8
"""With so few cards left in column 3, a draw from its pile is about the end of the game."""
_MORE_USED = 0.1
"""A card is the more useful if it is played in so much larger a share of the futures."""


def card_choices(c: Contrast) -> Iterator[Reason]:
    view, move, other = c.fork
    if move.verb == other.verb == Verb.DRAW and move.tier and other.tier:
        yield from _clock(c, view, move.tier, other.tier)
        yield from _outs(c, view, move.tier, other.tier)
    elif move.verb == other.verb == Verb.DISCARD and move.card and other.card:
        yield from _discard(c, view, view.cards[move.card], view.cards[other.card])
    elif move.verb == other.verb == Verb.REPLACE and move.card and other.card:
        yield from _replace(c, view, move.card, other.card)


def _clock(c: Contrast, view: View, tier: int, other_tier: int) -> Iterator[Reason]:
    left = tier3_left(view)
    if not c.is_better or left > _SHORT_COLUMN or 3 not in (tier, other_tier):
        return
    is_ahead = fmean(c.turn.futures.leads) > 0
    if tier == 3 and is_ahead:
        message = _("Column 3 has {n} cards left, and you are set to lead: bring the end nearer.")
    elif tier != 3 and not is_ahead:
        message = _("Column 3 has {n} cards left, and you are set to trail: leave its pile alone.")
    else:
        return
    yield Reason("clock", message.format(n=left))


def _outs(c: Contrast, view: View, tier: int, other_tier: int) -> Iterator[Reason]:
    """The first of the seat's needs that this pile meets more often than the other."""
    ratings, others = c.turn.futures.draws, c.rival.futures.draws
    if not ratings or not others:
        return
    to_beat, piles = fmean(others.values()), {"tier": tier, "other_tier": other_tier}

    def told(message: str, outs: list[str], **fields: object) -> Reason:
        best = names(view.cards, sorted(outs, key=lambda card: -ratings[card])[:_NAMED_OUTS])
        best = _("such as {cards}").format(cards=best) if outs[_NAMED_OUTS:] else best
        text = message.format(n=len(outs), all=len(ratings), cards=best, **piles, **fields)
        return Reason("outs", text)

    for need, would_do in _needs(view):
        outs = [card for card in ratings if would_do(view.cards[card])]
        other = sum(would_do(view.cards[card]) for card in others)
        is_likelier = len(outs) / len(ratings) > other / len(others) + _MORE_OUTS
        if is_likelier and fmean(ratings[card] for card in outs) > to_beat:
            message = _(
                "{need}: {n} of the {all} unseen tier-{tier} cards would do ({cards}), "
                "against {other} of {other_all} in tier {other_tier}."
            )
            yield told(message, outs, need=need, other=other, other_all=len(others))
            return
    if fmean(ratings.values()) > to_beat:
        message = _(
            "{n} of the {all} unseen tier-{tier} cards beat an average draw from pile "
            "{other_tier} ({cards})."
        )
        yield told(message, [card for card in ratings if ratings[card] > to_beat])


def _needs(view: View) -> Iterator[tuple[str, Callable[[Card], bool]]]:
    """What a player would draw for, the most pressing first, and which cards meet each need."""
    player, hand = view.seats[view.seat - 1], [view.cards[card] for card in view.hand]
    held, reach = _climb(view, hand)

    def is_creature_by(level: int) -> Callable[[Card], bool]:
        return lambda card: card.kind == Kind.CREATURE and card.level <= level

    def makes_room(card: Card) -> bool:
        return card.ability == Ability.CREATURE_SLOT

    is_stuck = needs_room(view, player) and not any(map(makes_room, hand))
    if is_stuck and reach >= layout.FINAL_LEVEL - 1:
        yield _("You need room for a sixth creature"), makes_room
    elif not held and len(player.creatures) < player.limits[0]:
        yield _("You need a creature that your level allows"), is_creature_by(player.level)
    elif held and len(player.creatures) + held < player.limits[0]:
        need = ngettext(
            "You hold your next creature, so draw one for level {level}",
            "You hold your next {n} creatures, so draw one for level {level}",
            held,
        )
        yield need.format(n=held, level=reach), is_creature_by(reach)

    reach = min(reach, layout.FINAL_LEVEL - 1)  # at the last level the game is over
    worths = {card: card_worth(view, view.seat, card) for pile in view.unseen for card in pile}
    usable = sorted(points for card, points in worths.items() if view.cards[card].level <= reach)
    if usable and (good := usable[2 * len(usable) // 3]) > 1:
        if reach > player.level:
            need = _("Your hand takes you to level {n}, so draw for a card worth {points} or more")
        else:
            need = _("You want a card worth {points} points or more that your level allows")
        yield (
            need.format(n=reach, points=good),
            lambda card: card.level <= reach and worths[card.id] >= good,
        )


def _climb(view: View, hand: Iterable[Card]) -> tuple[int, int]:
    """How many of these creatures the seat can add one after another, and its level then."""
    player, added = view.seats[view.seat - 1], 0
    reach, bonus = player.level, int(view.position.rules["level_bonus"])
    for level in sorted(card.level for card in hand if card.kind == Kind.CREATURE):
        if level <= reach and len(player.creatures) + added < player.limits[0]:
            added += 1
            reach = max(1, len(player.creatures) + added + bonus)
    return added, reach


def _discard(c: Contrast, view: View, card: Card, kept: Card) -> Iterator[Reason]:
    level = view.seats[view.seat - 1].level
    points, kept_points = (card_worth(view, view.seat, one.id) for one in (card, kept))
    reach, rival_reach = (
        _climb(view, [view.cards[one] for one in view.hand if one != gone.id])[1]
        for gone in (card, kept)
    )
    uses = c.turn.own.makes(Move(Verb.PLAY, kept.id))
    rival_uses = c.rival.own.makes(Move(Verb.PLAY, card.id))
    causes, lasting = [], ""
    if reach > rival_reach and uses > rival_uses:
        causes.append(_("With {kept} your hand climbs to level {reach}, and without it to {less}."))
    elif card.level > max(level + 1, kept.level):
        causes.append(_("{card} needs level {needed}, and you have level {level}."))
    elif uses > rival_uses and not card.ability.ongoing and (lasting := lasting_use(c, kept)):
        causes.append("{lasting}")
    elif points < kept_points and uses >= rival_uses:
        causes.append(_("Beside your cards {card} is worth {points}, and {kept} {kept_points}."))
    if c.turn.own.makes(Move(Verb.SWAP, kept.id)) > max(uses, rival_uses):
        causes.append(_("{kept} can be swapped for any face-up card."))
    elif uses > rival_uses + _MORE_USED:
        causes.append(_("If kept, {kept} is played in {uses} of futures, and {card} in {others}."))
    if causes:
        verdict = [_("You need {card} less than {kept}.")] * c.is_better
        text = " ".join(verdict + causes).format(
            card=c.name(card.id),
            kept=c.name(kept.id),
            lasting=lasting,
            reach=reach,
            less=rival_reach,
            needed=card.level,
            level=level,
            points=points,
            kept_points=kept_points,
            uses=f"{uses:.0%}",
            others=f"{rival_uses:.0%}",
        )
        yield Reason("least_needed", text, kept.id)


def _replace(c: Contrast, view: View, card: str, kept: str) -> Iterator[Reason]:
    working, cards = ongoing_cards(view), {"card": c.name(card), "kept": c.name(kept)}
    # What a card scores includes what it adds to the bonuses of the others.
    one, other = (_score_after(view, Move(Verb.REPLACE, each)) for each in (card, kept))
    if one > other:
        message = ngettext(
            "Giving up {card} costs {n} point less than giving up {kept}, bonuses included.",
            "Giving up {card} costs {n} points less than giving up {kept}, bonuses included.",
            one - other,
        )
        yield Reason("costs_less", message.format(n=one - other, **cards), kept)
    elif kept in working and (lasting := lasting_use(c, view.cards[kept])):
        yield Reason("least_needed", _("Keeps {kept}.").format(**cards) + " " + lasting, kept)


def _score_after(view: View, move: Move) -> int:
    return after(view, move).scores[view.seat - 1]
