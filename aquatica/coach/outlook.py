"""What lies ahead after a turn, in words: its plan, each seat's clock, and any threat."""

from dataclasses import dataclass

from aquatica.analysis.futures import Futures
from aquatica.analysis.plan import Action, Plan, PlannedTurn
from aquatica.cards import CardSet, Kind, card_name
from aquatica.coach.wording import listed, names, percent
from aquatica.game import Verb, View
from aquatica.text.i18n import _, ngettext

_RACE_TURNS = 5
"""There is a race if the game is more likely than not to end within so many turns."""
_SELDOM = 0.1
"""A seat that ends the game in fewer of the futures has too few of them to time."""
_NEAR_TURNS = 2
_BEHIND = 0.4
_NOT_SAFE = 0.6
_LEAD = 5
_BIG_LEAD = 15
"""A seat with _LEAD is told of the threat if its chance is below _BEHIND; with this, _NOT_SAFE."""
_NAMED = 2


@dataclass(frozen=True)
class PlanRow:
    """A later turn: what to do, the ready corals before and after it, and how sure that is."""

    text: str
    ready: int
    left: int
    share: float

    @property
    def sure(self) -> str:
        return f"{self.share:.0%}"


def plan_rows(view: View, plan: Plan) -> tuple[PlanRow, ...]:
    texts = [_turn_text(view.cards, turn) for turn in plan.turns]
    if plan.finish and plan.finish.seat == view.seat and texts:
        texts[-1] = _("{turn}, which ends the game").format(turn=texts[-1])
    return tuple(
        PlanRow(text, turn.ready, turn.left, turn.share)
        for text, turn in zip(texts, plan.turns, strict=True)
    )


def finish_text(view: View, plan: Plan) -> str:
    """How the game ends, if it does within the plan."""
    finish = plan.finish
    if finish is None or (finish.seat == view.seat and not plan.turns):
        return ""
    if finish.lead > 0:
        result = _("If it goes so, you finish about {n} ahead.")
    elif finish.lead < 0:
        result = _("If it goes so, you finish about {n} behind.")
    else:
        result = _("If it goes so, you finish level.")
    ender = [_("Seat {seat} then ends the game.")] * (finish.seat != view.seat)
    return " ".join([*ender, result]).format(seat=finish.seat, n=abs(finish.lead))


def race(view: View, futures: Futures) -> tuple[str, ...]:
    """The viewer's clock and then the others', if the end is near but not in this turn."""
    ended = futures.ended[_RACE_TURNS]
    if ended < 0.5 or futures.ended[0] == 1:
        return ()
    if ended - sum(seat.wins[_RACE_TURNS] for seat in futures.seats) > 0.5:
        return (_("The game is likely to end in a shared win."),)
    order = sorted(range(1, view.players + 1), key=lambda seat: seat != view.seat)
    return tuple(_clock_text(view, futures, seat) for seat in order)


def _clock_text(view: View, futures: Futures, seat: int) -> str:
    """It states no odds, since the position has one chance, which is shown above it."""
    clock, is_own = futures.seats[seat - 1].clock, seat == view.seat
    if clock is None or clock.share < _SELDOM:
        if is_own:
            return _("You are unlikely to get to end the game with a win.")
        return _("Seat {seat} is unlikely to get to end the game with a win.").format(seat=seat)
    if is_own:
        message = ngettext(
            "You need about {n} more turn to win {ending}.",
            "You need about {n} more turns to win {ending}.",
            clock.turns,
        )
    else:
        message = ngettext(
            "Seat {seat} needs about {n} turn to win {ending}.",
            "Seat {seat} needs about {n} turns to win {ending}.",
            clock.turns,
        )
    ending = {
        "level": _("by level 6"),
        "tier3": _("by emptying column 3"),
        "spells": _("by the last spell"),
        "stalled": _("by passing"),
    }[clock.ending]
    return message.format(seat=seat, ending=ending, n=clock.turns)


def threat(view: View, futures: Futures, chance: float) -> dict[str, object] | None:
    """Why the chance is low although the seat is ahead, or else that the end is near."""
    if (defeat := futures.defeat) is None:
        return None
    own, rival = view.seat - 1, futures.seats[defeat.seat - 1]
    lead = view.scores[own] - max(view.scores[:own] + view.scores[own + 1 :])
    looks_good = lead >= _LEAD and chance < (_NOT_SAFE if lead >= _BIG_LEAD else _BEHIND)
    share, cards, parts = rival.wins[_NEAR_TURNS], defeat.cards[:_NAMED], []
    if share >= _BEHIND:
        message = _("Seat {seat} threatens to win within two turns ({share} of futures).")
        parts.append(message.format(seat=defeat.seat, share=percent(share)))
    if looks_good and defeat.gain > defeat.own_gain:
        message = _(
            "You lead by {lead}, but seat {seat} has more to come: in the futures that you lose, "
            "it gains about {gain} more points, and you {own}."
        )
        gains = {"gain": defeat.gain, "own": defeat.own_gain}
        parts.append(message.format(lead=lead, seat=defeat.seat, **gains))
    if not parts:
        return None
    if cards:
        parts.append(_("Watch for {cards}.").format(cards=names(view.cards, cards)))
    return {
        "seat": defeat.seat,
        "share": round(share, 2),
        "rounds": _NEAR_TURNS,
        "cards": cards,
        "gain": defeat.gain,
        "own_gain": defeat.own_gain,
        "text": " ".join(parts),
    }


def _turn_text(cards: CardSet, turn: PlannedTurn) -> str:
    return listed([_action_text(cards, action) for action in turn.actions])


def _action_text(cards: CardSet, action: Action) -> str:
    if action.card:
        card = card_name(cards[action.card])
    elif action.verb == Verb.PLAY:
        card = _("a drawn creature") if action.kind == Kind.CREATURE else _("a drawn building")
    else:
        card = _("a new creature") if action.kind == Kind.CREATURE else _("a new building")
    message = {
        Verb.PLAY: _("play {card} ({price})"),
        Verb.BUY: _("buy {card} ({price})"),
        Verb.CAST: _("cast {card} ({price})"),
        Verb.SWAP: _("swap for {card}"),
        Verb.RECOVER: _("recover"),
        Verb.PASS: _("pass"),
    }[action.verb]
    return message.format(card=card, price=action.price)
