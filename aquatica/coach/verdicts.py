"""What an analysis comes to: advice, a player's idea against the best turn, and marks."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property

from aquatica.coach.insight_wording import tell_threat
from aquatica.coach.insights import Threat, threat
from aquatica.coach.option import Option
from aquatica.text.i18n import _

_CLEAR_MARGIN = 1.0


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


THRESHOLDS = {Mark.BLUNDER: 0.12, Mark.MISTAKE: 0.06, Mark.INACCURACY: 0.03}
"""The least chance to win that a move of each kind loses."""


def mark_name(mark: Mark) -> str:
    names = {
        Mark.INACCURACY: _("inaccuracy"),
        Mark.MISTAKE: _("mistake"),
        Mark.BLUNDER: _("blunder"),
    }
    return names[mark]


@dataclass(frozen=True)
class Advice:
    best: Option
    alternatives: tuple[Option, ...]
    """Up to three other turns, none of them the same moves in another order."""
    options: tuple[Option, ...]
    """Every legal move, the best first."""
    iterations: int

    @cached_property
    def threat(self) -> Threat | None:
        best = self.best
        return None if best.proven else threat(best.view, best.line, best.win)

    @property
    def threat_text(self) -> str:
        return tell_threat(self.threat, self.best.view.cards) if self.threat else ""

    @property
    def verdict(self) -> str:
        if len(self.options) == 1:
            return _("This move is forced.")
        if self.best.proven == "wins":
            return _("The first turn wins, whatever the hidden cards are.")
        if all(option.proven == "loses" for option in self.options):
            return _("Every turn loses, if the next seat finds its win.")
        if not self.alternatives:
            return _("The other moves only change the order of this turn.")
        rival = self.alternatives[0]
        if rival.proven == "loses" and not self.best.proven:
            return _("Only the first turn keeps a chance.")
        if not rival.too_close:
            if self.best.win - rival.win > self.best.uncertainty:
                message = _("The first turn is clearly the best, by {gap} of chance to win.")
            else:
                message = _("The first turn looks the best, by {gap} of chance to win.")
            return message.format(gap=_shown_gap(self.best, rival))
        if (lead := self.best.margin - rival.margin) >= _CLEAR_MARGIN:
            message = _(
                "The chances are too close to call, but the first turn ends {n} points better."
            )
            return message.format(n=f"{lead:.1f}")
        return _("The first two are too close to call.")

    def to_json(self) -> dict[str, object]:
        return {
            "best": str(self.best.move),
            "seat": self.best.view.seat,
            "verdict": self.verdict,
            "threat": self.threat and {**asdict(self.threat), "text": self.threat_text},
            "alternatives": [str(option.move) for option in self.alternatives],
            "iterations": self.iterations,
            "moves": [option.to_json() for option in self.options],
        }


@dataclass(frozen=True)
class Comparison:
    """A player's idea and the best move, with the figures that a hint gives them."""

    idea: Option
    best: Option

    @property
    def loss(self) -> float:
        return max(0.0, self.best.win - self.idea.win)

    @property
    def misses_a_win(self) -> bool:
        return self.best.proven_at_once == "wins" and self.idea.proven != "wins"

    @property
    def walks_into_a_loss(self) -> bool:
        return self.idea.proven_at_once == "loses" and self.best.proven != "loses"

    @property
    def mark(self) -> Mark | None:
        """To give up a proven result is a blunder, however little chance it costs."""
        if self.misses_a_win or self.walks_into_a_loss:
            return Mark.BLUNDER
        marks = (mark for mark, least in THRESHOLDS.items() if self.loss >= least)
        return None if self.idea.too_close else next(marks, None)

    @property
    def verdict(self) -> str:
        if self.idea.proven == "wins" and self.idea.proven_rounds:
            return _("That wins by force.")
        if self.idea.proven == "wins":
            return (
                _("That wins at once.") if len(self.idea.line) == 1 else _("That wins this turn.")
            )
        if self.idea.move == self.best.move:
            return _("That is the best move.")
        if self.misses_a_win:
            return _("It passes over a sure win.")
        if self.walks_into_a_loss:
            return _("It loses for certain, while another turn keeps a chance.")
        if not self.idea.too_close:
            return _("It gives up {loss} of chance to win.").format(
                loss=_shown_gap(self.best, self.idea)
            )
        if (lead := self.best.margin - self.idea.margin) >= _CLEAR_MARGIN:
            message = _("The chances are too close to call, but it ends {n} points worse.")
            return message.format(n=f"{lead:.1f}")
        return _("It is too close to call: your idea may be just as good.")

    def to_json(self) -> dict[str, object]:
        return {
            "loss": round(self.loss, 4),
            "mark": self.mark,
            "verdict": self.verdict,
            "idea": self.idea.to_json(),
            "best": self.best.to_json(),
        }


def _shown_gap(best: Option, other: Option) -> str:
    """The difference of the two figures as they are printed."""
    return f"{round(100 * best.win) - round(100 * other.win)}%"
