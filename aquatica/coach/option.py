"""The words for one of the mover's turns. Its figures are in its `value`."""

from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from aquatica.analysis.lookahead import after, follow
from aquatica.analysis.plan import LIKELY_TURN, Plan, stops
from aquatica.analysis.result import MoveValue
from aquatica.coach import outlook
from aquatica.coach.contrast import Contrast, Reason, Side, otherwise
from aquatica.coach.facts import Fact, advantages, facts_of
from aquatica.coach.reasons import reasons
from aquatica.coach.wording import percent, tell
from aquatica.game import Move, View
from aquatica.game.narrate import describe_move, describe_turn
from aquatica.stats import Z95
from aquatica.text.i18n import _

CLEAR_POINTS = 1.0
"""A smaller gap in points is not worth a word."""
_TRIFLE = 0.01
"""Nor is a smaller gap in chance."""


class PlanStep(NamedTuple):
    """A board on a turn's line, and the move from it: none at the last. Turn 0 is the present."""

    view: View
    move: Move | None
    text: str
    turn: int


def hardly_matters(value: MoveValue) -> bool:
    """Whether the turn is as good as the best, for all that a player could use."""
    return value.too_close and value.loss < _TRIFLE and value.points_lost < CLEAR_POINTS


@dataclass(frozen=True, eq=False)
class Option:
    """Its sentences are in the language of the moment."""

    view: View
    value: MoveValue
    rival: MoveValue | None
    """The turn that this one is set against, if there is another."""
    is_best: bool
    sequel: "Option | None" = None
    """If its first move is forced: the rest of it, which has the reasons."""

    @property
    def move(self) -> Move:
        return self.value.move

    @property
    def line(self) -> tuple[Move, ...]:
        return self.value.line

    @property
    def turn(self) -> str:
        return describe_turn(self.view, self.line)

    @property
    def chance(self) -> str:
        """A proof is a word, so that it cannot be taken for 99% or 1%."""
        words = {"wins": _("wins"), "loses": _("loses"), None: percent(self.value.win)}
        return words[self.value.proven]

    @property
    def gap(self) -> str:
        """What it gives up against the best turn, with the 95% error of that difference."""
        value = self.value
        if self.is_best or value.proven == "wins":
            return ""
        if hardly_matters(value):
            return _("As good as the best.")
        if value.loss < _TRIFLE / 2:
            message = _("Gives up no chance to speak of, but {points} points.")
        elif value.points_lost >= CLEAR_POINTS:
            message = _("Gives up {loss} ± {error} of chance to win, and {points} points.")
        else:
            message = _("Gives up {loss} ± {error} of chance to win.")
        return message.format(
            loss=f"{value.loss:.0%}", error=self.gap_error, points=f"{value.points_lost:.1f}"
        )

    @property
    def gap_error(self) -> str:
        return f"{min(max(Z95 * self.value.loss_error, _TRIFLE), 1):.0%}"

    @property
    def is_moot(self) -> bool:
        """Whether the choice between it and its rival hardly matters."""
        worse = self.rival if self.is_best else self.value
        return worse is not None and not self.value.proven and hardly_matters(worse)

    @property
    def insights(self) -> tuple[Reason, ...]:
        """What the futures say for it: two things for the best turn, and one for another."""
        value, rival = self.value, self.rival
        if value.proven or not (rival and value.futures and rival.futures) or self.is_moot:
            return ()
        if value.is_quickest or self._ends_the_game:
            return ()
        sides = Side(self.view, value, value.futures), Side(self.view, rival, rival.futures)
        return reasons(Contrast(*sides, self.is_best))

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """The result, if the turn ends the game; or else one that its rival does not match."""
        if self._ends_the_game:
            return facts_of(self.view, self.line)[:1]
        if self.value.proven or self.rival is None or self.is_moot or self.insights:
            return ()
        return advantages(facts_of(self.view, self.line), facts_of(self.view, self.rival.line))[:1]

    @property
    def grounds(self) -> str:
        """What speaks for it, or its proven result. Empty if nothing was found."""
        if self.sequel and not self.value.proven:
            return self.sequel.grounds
        if self.value.is_quickest and not self.value.proven:
            return _("The game is as good as won, and this brings its end nearest.")
        told = [self._proof, *(one.text for one in self.insights)]
        text = " ".join(filter(None, told + [tell(one, self.view.cards) for one in self.facts]))
        if self.is_best or self.value.proven or self._ends_the_game or not text:
            return text
        return _("In its favour: {merit}").format(merit=text)

    @property
    def reason(self) -> str:
        if grounds := self.grounds:
            return grounds
        if self.rival is None:
            return self.sequel.reason if self.sequel else _("There is no other turn.")
        if not self.is_best:
            return self.gap
        if self.is_moot:
            return _("It hardly matters: you do as well {otherwise}.").format(otherwise=self._other)
        if self.rival.too_close and self.rival.points_lost < CLEAR_POINTS:
            message = _("There is little in it: you do about as well {otherwise}.")
        else:
            message = _("No one thing stands out, but the search expects less {otherwise}.")
        return message.format(otherwise=self._other)

    @property
    def plan(self) -> tuple[outlook.PlanRow, ...]:
        return outlook.plan_rows(self.view, self._plan) if self._plan else ()

    @property
    def finish(self) -> str:
        """How the game ends, if it does within the plan."""
        return outlook.finish_text(self.view, self._plan) if self._plan else ""

    @property
    def plan_text(self) -> str:
        """The plan in one line, as far as it is likely."""
        rows = list(takewhile(lambda row: row.share >= LIKELY_TURN, self.plan))
        turns = _("; ").join(f"{row.text} [{row.sure}]" for row in rows)
        parts = [_("Then: {turns}.").format(turns=turns)] if rows else []
        return " ".join(parts + [self.finish] * (len(rows) == len(self.plan))).strip()

    def steps(self) -> tuple[PlanStep, ...]:
        """The turn and its plan on the board, as far as they need no card that is unseen."""
        return tuple(
            PlanStep(view, move, describe_move(view, move) if move else "", turn)
            for view, move, turn in stops(self.view, self.line, self._plan)
        )

    def to_json(self) -> dict[str, object]:
        value = self.value
        return {
            "move": str(self.move),
            "win": round(value.win, 4),
            "proven": value.proven,
            "proven_rounds": value.proven_rounds,
            "visits": value.visits,
            "uncertainty": round(value.uncertainty or 0.0, 4),
            "margin": round(value.margin, 2),
            "loss": round(value.loss, 4),
            "loss_error": round(value.loss_error, 4),
            "points_lost": round(value.points_lost, 2),
            "too_close": value.too_close,
            "line": [str(move) for move in self.line],
            "turn": self.turn,
            "reason": self.reason,
            "facts": [fact.to_json() for fact in self.facts],
            "insights": [one.to_json() for one in self.insights],
            "plan": [asdict(row) | {"share": round(row.share, 2)} for row in self.plan],
            "finish": self.finish or None,
        }

    @cached_property
    def _ends_the_game(self) -> bool:
        return follow(self.view, self.line)[1].over

    @property
    def _plan(self) -> Plan | None:
        """None if the net's playouts miss the proven win, or play on for points in a won game."""
        value, futures = self.value, self.value.futures
        if futures is None:
            return None
        if value.proven == "wins":
            wins = futures.seats[self.view.seat - 1].wins
            return futures.plan if wins[value.proven_rounds] == 1 else None
        return None if value.is_quickest and not futures.plan.finish else futures.plan

    @property
    def _other(self) -> str:
        return otherwise(self.view, self.line, self.rival.line) if self.rival else ""

    @property
    def _proof(self) -> str:
        value = self.value
        if value.proven and value.proven_rounds:
            message = (
                _("Wins by force within {n} of your turns, this one included.")
                if value.proven == "wins"
                else _("After this, the next seat can force a win in {n} turns.")
            )
            return message.format(n=value.proven_rounds + 1)
        if value.proven == "wins":
            return _("Wins at once.") if after(self.view, self.move).over else _("Wins this turn.")
        if value.proven == "loses" and not self._ends_the_game:
            return _("After this, the next seat can force a win.")
        if self.is_best and not value.proven and self.rival and self.rival.proven == "loses":
            return _("You lose by force {otherwise}.").format(otherwise=self._other)
        return ""
