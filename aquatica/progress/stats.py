"""Results, rating, losses over time and costly mistakes: what `stats` and its page show."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from aquatica.bots import Bot
from aquatica.bots.levels import LADDER
from aquatica.coach.review import Decision, Progress
from aquatica.progress.history import Result, results
from aquatica.progress.mistakes import KINDS, Reviewed, kind_of, reviewed
from aquatica.progress.rating import Rating, even_opponent, rating_of
from aquatica.session.seats import bot_name
from aquatica.text.i18n import _

RECENT_GAMES = 20


@dataclass(frozen=True)
class LevelRow:
    opponent: str
    players: int
    games: int
    wins: float
    helped: int


@dataclass(frozen=True)
class MistakeRow:
    """The example is the one that cost most."""

    kind: str
    count: int
    loss: float
    file: str
    entry: int
    round: int

    @property
    def title(self) -> str:
        return _(KINDS[self.kind])


@dataclass(frozen=True)
class Stats:
    rating: Rating
    levels: list[LevelRow]
    games: list[Reviewed]
    mistakes: list[MistakeRow]

    @property
    def rating_text(self) -> str:
        if not self.rating.games:
            return _("No game is rated yet. Finish a two-player game with no hint and no undo.")
        message = _(
            "Your rating is about {value}, most likely from {low} to {high}. Rated games: {games}. "
            "An even opponent: {level}."
        )
        return message.format(**self.rating._asdict(), level=bot_name(even_opponent(self.rating)))

    def to_json(self) -> dict[str, Any]:
        return {
            "rating": self.rating._asdict() if self.rating.games else None,
            "even_opponent": even_opponent(self.rating),
            "levels": [
                {**asdict(row), "name": bot_name(row.opponent), "rating": LADDER.get(row.opponent)}
                for row in self.levels
            ],
            "games": [
                {**asdict(one.result), "rated": one.result.is_rated, "mean_loss": one.mean_loss}
                for one in self.games
            ],
            "mistakes": [{**asdict(row), "title": row.title} for row in self.mistakes],
        }


def gather_stats(
    coach: Bot, recent: int = RECENT_GAMES, progress: Progress | None = None, seed: int = 0
) -> Stats:
    """Results and the rating go by every game. Only the `recent` ones are reviewed."""
    played = results()
    tables: defaultdict[tuple[str, int], list[Result]] = defaultdict(list)
    for result in sorted(played, key=lambda one: (one.players, LADDER.get(one.opponent, 0))):
        tables[result.opponent, result.players].append(result)
    levels = [
        LevelRow(*key, len(own), sum(one.share for one in own), sum(one.was_helped for one in own))
        for key, own in tables.items()
    ]
    games = list(reviewed(played[max(0, len(played) - recent) :], coach, progress, seed))
    kinds: defaultdict[str, list[tuple[Decision, Result]]] = defaultdict(list)
    for game in games:
        for decision in game.marked:
            kinds[kind_of(decision)].append((decision, game.result))
    mistakes = []
    for kind, cases in kinds.items():
        worst, result = max(cases, key=lambda case: case[0].loss)
        loss = sum(decision.loss for decision, _result in cases)
        mistakes.append(MistakeRow(kind, len(cases), loss, result.file, worst.entry, worst.round))
    return Stats(rating_of(played), levels, games, sorted(mistakes, key=lambda row: -row.loss))
