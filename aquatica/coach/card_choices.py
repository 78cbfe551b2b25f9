"""Why this pile, and why this card to give up. The counts are exact, and the net must agree."""

from collections.abc import Callable, Iterator
from statistics import fmean

from aquatica.analysis.lookahead import after, worth
from aquatica.cards import Ability, Card, Kind
from aquatica.coach.contrast import Contrast, Reason
from aquatica.coach.facts import needs_room, ongoing_cards, tier3_left
from aquatica.coach.wording import names
from aquatica.engine import layout
from aquatica.game import Move, Verb, View
from aquatica.text.i18n import _

_MORE_OUTS = 0.05
"""The pile's share of outs must be so much above that of the other."""
_NAMED_OUTS = 2
_SHORT_COLUMN = 8
"""With so few cards left in column 3, a draw from its pile is about the end of the game."""
_MORE_USED = 0.1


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
    if (left := tier3_left(view)) > _SHORT_COLUMN or 3 not in (tier, other_tier):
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
        text = message.format(n=len(outs), all=len(ratings), cards=best, **piles, **fields)
        return Reason("outs", text)

    for need, would_do in _needs(view):
        outs = [card for card in ratings if would_do(view.cards[card])]
        other = sum(would_do(view.cards[card]) for card in others)
        is_likelier = len(outs) / len(ratings) > other / len(others) + _MORE_OUTS
        if is_likelier and fmean(ratings[card] for card in outs) > to_beat:
            message = _(
                "{need}: {n} of the {all} unseen tier-{tier} cards would do, such as {cards}, "
                "against {other} of {other_all} in tier {other_tier}."
            )
            yield told(message, outs, need=need, other=other, other_all=len(others))
            return
    if fmean(ratings.values()) > to_beat:
        message = _(
            "{n} of the {all} unseen tier-{tier} cards beat an average draw from pile "
            "{other_tier}, above all {cards}."
        )
        yield told(message, [card for card in ratings if ratings[card] > to_beat])


def _needs(view: View) -> Iterator[tuple[str, Callable[[Card], bool]]]:
    """What a player would draw for, the most pressing first, and which cards meet each need."""
    player, hand = view.seats[view.seat - 1], [view.cards[card] for card in view.hand]
    creatures, reach = len(player.creatures), player.level
    for level in sorted(card.level for card in hand if card.kind == Kind.CREATURE):
        if level <= reach and creatures < player.limits[0]:
            creatures += 1
            reach = max(1, creatures + int(view.position.rules["level_bonus"]))

    def is_creature_by(level: int) -> Callable[[Card], bool]:
        return lambda card: card.kind == Kind.CREATURE and card.level <= level

    def makes_room(card: Card) -> bool:
        return card.ability == Ability.CREATURE_SLOT

    is_stuck = needs_room(view, player) and not any(map(makes_room, hand))
    if is_stuck and reach >= layout.FINAL_LEVEL - 1:
        yield _("You need room for a sixth creature"), makes_room
    elif not any(map(is_creature_by(player.level), hand)):
        yield _("You need a creature that your level allows"), is_creature_by(player.level)
    elif creatures > len(player.creatures) and reach < layout.FINAL_LEVEL:
        need = _("Your hand takes you to level {n}, so draw a creature for then").format(n=reach)
        yield need, is_creature_by(reach)

    worths = {card: worth(view, view.seat, card) for pile in view.unseen for card in pile}
    usable = sorted(points for card, points in worths.items() if view.cards[card].level <= reach)
    if usable and (good := usable[2 * len(usable) // 3]) > 1:
        need = _("Draw for a card that level {n} allows and that is worth {points} or more to you")
        yield (
            need.format(n=reach, points=good),
            lambda card: card.level <= reach and worths[card.id] >= good,
        )


def _discard(c: Contrast, view: View, card: Card, kept: Card) -> Iterator[Reason]:
    level = view.seats[view.seat - 1].level
    points, kept_points = (worth(view, view.seat, one.id) for one in (card, kept))
    uses = c.turn.own.makes(Move(Verb.PLAY, kept.id))
    rival_uses = c.rival.own.makes(Move(Verb.PLAY, card.id))
    swaps = c.turn.own.makes(Move(Verb.SWAP, kept.id))
    causes = []
    if card.level > max(level + 1, kept.level):
        causes.append(_("{card} needs level {needed}, and you have level {level}."))
    elif points < kept_points and uses >= rival_uses:
        causes.append(_("Beside your cards {card} is worth {points}, and {kept} {kept_points}."))
    if swaps > max(uses, rival_uses):
        causes.append(_("{kept} is worth keeping to swap for any face-up card."))
    elif uses > rival_uses + _MORE_USED:
        causes.append(
            _(
                "You go on to play {kept} in {uses} of futures, but {card}, if kept, in "
                "{rival_uses}."
            )
        )
    if causes:
        text = " ".join([_("You need {card} less than {kept}."), *causes]).format(
            card=c.name(card.id),
            kept=c.name(kept.id),
            needed=card.level,
            level=level,
            points=points,
            kept_points=kept_points,
            uses=f"{uses:.0%}",
            rival_uses=f"{rival_uses:.0%}",
        )
        yield Reason("least_needed", text, kept.id)


def _replace(c: Contrast, view: View, card: str, kept: str) -> Iterator[Reason]:
    working = ongoing_cards(view)
    # What a card scores includes what it adds to the bonuses of the others.
    one, other = (_score_after(view, Move(Verb.REPLACE, each)) for each in (card, kept))
    if one > other:
        message = _("Giving up {card} costs you {n} less than giving up {kept}, bonuses included.")
    elif kept in working and card not in working:
        message = _("{card} has no lasting ability, while that of {kept} still works for you.")
    else:
        return
    yield Reason(
        "least_needed", message.format(card=c.name(card), kept=c.name(kept), n=one - other), kept
    )


def _score_after(view: View, move: Move) -> int:
    return after(view, move).scores[view.seat - 1]
