"""One of the mover's turns, with its figures and the reason for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from aquatica.coach.facts import Claim, Fact, facts_of
from aquatica.coach.insight_wording import tell_insight
from aquatica.coach.insights import Insight, insights
from aquatica.coach.wording import percent, tell
from aquatica.game import Move, View
from aquatica.game.narrate import describe_move, describe_turn
from aquatica.text.i18n import _

_RESULTS = (Claim.WINS, Claim.TIES, Claim.LOSES)
_NO_ARGUMENT = (
    Claim.READY,
    Claim.GIVES_UP,
    Claim.SHEDS,
    Claim.DRAW_WORTH,
    Claim.TIER3_LEFT,
    Claim.SPELLS_LEFT,
)
"""Facts that speak as much against a move as for it."""


@dataclass(frozen=True, eq=False)
class Option:
    """Its sentences are in the language of the moment, and are worked out when first asked for."""

    view: View
    line: tuple[Move, ...]
    win: float
    uncertainty: float
    """How far the true chance may be from `win`, either way."""
    margin: float
    visits: int
    proven: Literal["wins", "loses"] | None = None
    too_close: bool = False
    """Whether the search cannot tell it from the best option."""
    rival: tuple[Move, ...] = ()
    """The turn that this one is set against."""
    above: tuple["Option", ...] = ()
    """The options that are shown before it, whose reasons it must not repeat."""
    known_insights: tuple[Insight, ...] | None = None
    """None to find them by playing futures."""
    proven_rounds: int = 0

    @property
    def proven_at_once(self) -> str | None:
        """`proven`, if the mover gets no further turn. Only such proofs cover every move."""
        return None if self.proven_rounds else self.proven

    @property
    def move(self) -> Move:
        return self.line[0]

    @cached_property
    def insights(self) -> tuple[Insight, ...]:
        """At most two that `reason` tells, about different cards."""
        if self.known_insights is not None or self.proven or not self.rival:
            return self.known_insights or ()
        told = {(one.point, one.card) for other in self.above for one in other.insights}
        fresh = [
            one
            for one in insights(self.view, self.line, self.rival)
            if (one.point, one.card) not in told
        ]
        more = [one for one in fresh[1:] if not one.card or one.card != fresh[0].card]
        return (*fresh[:1], *more[-1:])

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """Those that `reason` tells: the result, or one for it that its rival lacks."""
        own = facts_of(self.view, self.line)
        if own[0].claim in _RESULTS:
            return own[:1]
        told = {fact for other in self.above for fact in other.facts}
        told.update(facts_of(self.view, self.rival) if self.rival else ())
        fresh = [fact for fact in own if fact not in told and fact.claim not in _NO_ARGUMENT]
        is_wanted = not self.proven and len(self.insights) < 2
        return tuple(fact for fact in fresh if fact.amount != 0)[:is_wanted]

    @property
    def turn(self) -> str:
        return describe_turn(self.view, self.line)

    @property
    def chance(self) -> str:
        """A proof is a word, so that it cannot be taken for 99% or 1%."""
        return {"wins": _("wins"), "loses": _("loses"), None: percent(self.win)}[self.proven]

    @property
    def reason(self) -> str:
        cards, move = self.view.cards, describe_move(self.view, self.move)
        found = [tell_insight(one, cards) for one in self.insights]
        facts = [tell(fact, cards) for fact in self.facts]
        if self.proven and self.proven_rounds:
            message = (
                _("Wins by force within {n} of your turns, this one included: {move}.")
                if self.proven == "wins"
                else _("After this, the next seat can force a win in {n} turns: {move}.")
            )
            found = [message.format(n=self.proven_rounds + 1, move=move)]
        elif self.proven == "wins":
            message = (
                _("Wins at once: {move}.") if len(self.line) == 1 else _("Wins this turn: {move}.")
            )
            found = [message.format(move=move)]
        elif self.facts and self.facts[0].claim in _RESULTS:
            found = [_("No choice follows: {move}.").format(move=move)] if self.above else []
        elif self.proven == "loses":
            found = [_("After this, the next seat can force a win: {move}.").format(move=move)]
        elif self.rival and not found and not (facts and self.above):
            facts.append(_("The search cannot say what speaks for this: {move}.").format(move=move))
        return " ".join([*found, *facts]) or _("There is no other turn.")

    def to_json(self) -> dict[str, object]:
        return {
            "move": str(self.move),
            "win": round(self.win, 4),
            "proven": self.proven,
            "proven_rounds": self.proven_rounds,
            "visits": self.visits,
            "uncertainty": round(self.uncertainty, 4),
            "margin": round(self.margin, 2),
            "too_close": self.too_close,
            "line": [str(move) for move in self.line],
            "turn": self.turn,
            "reason": self.reason,
            "facts": [fact.to_json() for fact in self.facts],
            "insights": [one.to_json() for one in self.insights],
        }
