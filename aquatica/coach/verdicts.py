"""What an analysis comes to in words: advice, and a player's idea against the best turn."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from aquatica.analysis import marks
from aquatica.analysis.lookahead import after
from aquatica.analysis.marks import Mark
from aquatica.analysis.result import WON, Analysis, MoveValue
from aquatica.coach import outlook
from aquatica.coach.option import CLEAR_POINTS, Option, hardly_matters
from aquatica.coach.wording import percent, signed
from aquatica.game import View
from aquatica.stats import Z95
from aquatica.text.i18n import _

__all__ = ["Advice", "Comparison", "Mark", "mark_name"]

_CLEAR_GAP = marks.THRESHOLDS[Mark.MISTAKE]
"""A turn is clearly the best if even the low end of its gap is so large."""


def mark_name(mark: Mark) -> str:
    names = {
        Mark.INACCURACY: _("inaccuracy"),
        Mark.MISTAKE: _("mistake"),
        Mark.BLUNDER: _("blunder"),
    }
    return names[mark]


def standing(best: MoveValue) -> str:
    """The position's chance and range, which are those of its best turn.

    A decided game has no margin to speak of: it hangs on how soon the winner cares to end it.
    """
    if best.proven:
        return _("You have a proven win.") if best.proven == "wins" else _("You lose by force.")
    spread = f"{best.uncertainty and max(best.uncertainty, 0.01):.0%}"
    if 1 - WON < best.win < WON:
        message = _("Chance to win {win} ± {spread}, margin {margin}")
    else:
        message = _("Chance to win {win} ± {spread}")
    return message.format(win=percent(best.win), spread=spread, margin=signed(best.margin))


@dataclass(frozen=True, eq=False)
class Advice:
    view: View
    analysis: Analysis
    sequel: Option | None = None
    """The best turn from the next choice on, if the move is forced."""

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """Every legal move. The best is set against the first turn that is really worse, if there
        is something to say of that, and else against the next best."""
        best, *others = self.analysis.moves
        rivals = self.analysis.turns[1:]
        second = next(iter(rivals), None)
        worse = next((one for one in rivals if not hardly_matters(one)), second)
        first = Option(self.view, best, worse, is_best=True, sequel=self.sequel)
        if worse is not second and not first.grounds:
            first = replace(first, rival=second)
        return first, *(Option(self.view, value, best, is_best=False) for value in others)

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def alternatives(self) -> tuple[Option, ...]:
        """Up to three other turns, none of them the same moves in another order."""
        moves = [value.move for value in self.analysis.turns[1:]]
        return tuple(option for option in self.options if option.move in moves)

    @property
    def standing(self) -> str:
        return standing(self.best.value)

    @property
    def race(self) -> tuple[str, ...]:
        best = self.best.value
        return outlook.race(self.view, best.futures) if best.futures and not best.proven else ()

    @property
    def threat(self) -> dict[str, object] | None:
        best = self.best.value
        return (
            outlook.threat(self.view, best.futures, best.win)
            if best.futures and not best.proven
            else None
        )

    @property
    def threat_text(self) -> str:
        return str(threat["text"]) if (threat := self.threat) else ""

    @property
    def verdict(self) -> str:
        best, *rivals = self.analysis.turns
        if len(self.options) == 1:
            return _("The first move is forced.")
        if best.proven == "wins":
            return _("The best turn wins, whatever the hidden cards are.")
        if best.proven == "loses" and all(one.proven == "loses" for one in self.analysis.moves):
            return _("Every turn loses, if the next seat finds its win.")
        if not rivals:
            return _("The other moves only change the order of this turn.")
        rival = rivals[0]
        if not best.proven and all(one.proven == "loses" for one in rivals):
            return _("Only the best turn keeps a chance.")
        if best.is_quickest:
            return _("The best turn is the quickest safe way to win.")
        if not rival.too_close:
            if rival.loss - Z95 * rival.loss_error > _CLEAR_GAP:
                message = _("One turn is clearly the best, by {gap} of chance to win.")
            else:
                message = _("One turn looks the best, by {gap} of chance to win.")
            return message.format(gap=f"{rival.loss:.0%}")
        if rival.points_lost >= CLEAR_POINTS:
            message = _(
                "The chances are too close to call, but the best turn ends {n} points better."
            )
            return message.format(n=f"{rival.points_lost:.1f}")
        return _("The best two turns are too close to call.")

    def to_json(self) -> dict[str, object]:
        best = self.best.value
        return {
            "best": str(best.move),
            "seat": self.view.seat,
            "win": round(best.win, 4),
            "uncertainty": round(best.uncertainty or 0.0, 4),
            "verdict": self.verdict,
            "threat": self.threat,
            "race": self.race,
            "alternatives": [str(option.move) for option in self.alternatives],
            "iterations": self.analysis.iterations,
            "moves": [option.to_json() for option in self.options],
        }


@dataclass(frozen=True, eq=False)
class Comparison:
    """A player's idea and the best turn, with the figures that a hint gives them."""

    idea: Option
    best: Option

    @classmethod
    def of(cls, view: View, idea: MoveValue, best: MoveValue) -> "Comparison":
        return cls(Option(view, idea, best, is_best=False), Option(view, best, idea, is_best=True))

    @property
    def is_best(self) -> bool:
        return self.idea.line == self.best.line

    @property
    def loss(self) -> float:
        return self.idea.value.loss

    @property
    def points_lost(self) -> float:
        return self.idea.value.points_lost

    @property
    def misses_a_win(self) -> bool:
        return marks.misses_a_win(self.best.value, self.idea.value)

    @property
    def walks_into_a_loss(self) -> bool:
        return marks.walks_into_a_loss(self.best.value, self.idea.value)

    @property
    def is_slower_win(self) -> bool:
        return marks.is_slower_win(self.best.value, self.idea.value)

    @property
    def mark(self) -> Mark | None:
        return marks.mark_of(self.best.value, self.idea.value)

    @property
    def verdict(self) -> str:
        idea = self.idea.value
        if self.is_slower_win:
            return _("That wins by force too, only later.")
        if idea.proven == "wins" and idea.proven_rounds:
            return _("That wins by force.")
        if idea.proven == "wins":
            is_over = after(self.idea.view, idea.move).over
            return _("That wins at once.") if is_over else _("That wins this turn.")
        if self.is_best:
            return _("That is the best turn.")
        if Counter(idea.line) == Counter(self.best.line) and idea.too_close:
            return _("That is the best turn in another order.")
        if self.misses_a_win:
            return _("It passes over a sure win.")
        if self.walks_into_a_loss:
            return _("It loses for certain, while another turn keeps a chance.")
        if not idea.too_close:
            return _("It gives up {loss} of chance to win.").format(loss=f"{idea.loss:.0%}")
        if idea.points_lost >= CLEAR_POINTS:
            message = _("The chances are too close to call, but it ends {n} points worse.")
            return message.format(n=f"{idea.points_lost:.1f}")
        return _("It is too close to call: your idea may be just as good.")

    def to_json(self) -> dict[str, object]:
        return {
            "loss": round(self.loss, 4),
            "points_lost": round(self.points_lost, 2),
            "mark": self.mark,
            "verdict": self.verdict,
            "idea": self.idea.to_json(),
            "best": self.best.to_json(),
        }
