"""Results, the rating over time, and costly mistakes: what `stats` and its page show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from aquatica.bots import Bot
from aquatica.coach.review import Decision, Progress
from aquatica.progress.mistakes import KINDS, Reviewed, kind_of, reviewed
from aquatica.progress.rating import Rating, even_opponent, rated_games, ratings
from aquatica.session.history import Result, history
from aquatica.session.seats import bot_name
from aquatica.text.i18n import _, ngettext

RECENT_GAMES = 20


@dataclass(frozen=True)
class LevelRow:
    opponent: str
    name: str
    rating: int | None
    """As it was in the latest of these games."""
    players: int
    games: int
    wins: float
    helped: int


@dataclass(frozen=True)
class GameRow:
    result: Result
    rating: Rating | None
    """The player's, after this game, if it is rated."""
    review: Reviewed | None

    def to_json(self) -> dict[str, Any]:
        result, card, review = self.result, self.result.card, self.review
        return {
            "file": result.file or None,
            "time": result.time,
            "seat": result.seat,
            "players": result.players,
            "opponent": result.opponent,
            "opponent_name": result.opponent_name,
            "opponent_rating": card.level and card.level.rating,
            "result": result.kind,
            "result_text": result.text,
            "share": result.share,
            "scores": card.outcome and card.outcome.scores,
            "was_helped": card.was_helped,
            "deal": card.deal,
            "rated": self.rating is not None,
            "rating": self.rating and self.rating._asdict(),
            "note": result.note,
            "mean_loss": review and review.mean_loss,
            "points_lost": review and review.points_lost,
        }


@dataclass(frozen=True)
class MistakeRow:
    """`loss` and `points_lost` are sums. The example is the one that cost most."""

    kind: str
    count: int
    games: int
    """How many were reviewed."""
    loss: float
    points_lost: float
    file: str
    entry: int
    round: int

    @property
    def title(self) -> str:
        return _(KINDS[self.kind])

    @property
    def text(self) -> str:
        times = ngettext("{n} time", "{n} times", self.count).format(n=self.count)
        games = ngettext("{n} game", "{n} games", self.games).format(n=self.games)
        message = _(
            "{times} in {games}. On average it cost {points} points, and took {loss} off your "
            "chance to win."
        )
        points, loss = max(0.0, self.points_lost) / self.count, self.loss / self.count
        return message.format(times=times, games=games, points=f"{points:.1f}", loss=f"{loss:.0%}")


@dataclass(frozen=True)
class Stats:
    rating: Rating
    levels: list[LevelRow]
    games: list[GameRow]
    """All of them, the oldest first."""
    mistakes: list[MistakeRow]
    damaged: list[str]

    @property
    def rating_text(self) -> str:
        if not self.rating.games:
            return _("No game is rated yet. Finish a two-player game with no hint and no undo.")
        message = _(
            "Your rating is about {value}, most likely from {low} to {high}. Rated games: {games}. "
            "An even opponent: {level}."
        )
        return message.format(**self.rating._asdict(), level=bot_name(even_opponent(self.rating)))

    @property
    def levels_note(self) -> str:
        return _(
            "A level with a + is halfway to the next one: auto uses these steps to find you an "
            "even game. A lead of 200 in rating wins three games in four."
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rating": self.rating._asdict() if self.rating.games else None,
            "even_opponent": even_opponent(self.rating),
            "levels": [asdict(row) for row in self.levels],
            "levels_note": self.levels_note,
            "games": [row.to_json() for row in self.games],
            "mistakes": [
                {**asdict(row), "title": row.title, "text": row.text} for row in self.mistakes
            ],
            "damaged": self.damaged,
        }


def gather_stats(
    coach: Bot, recent: int = RECENT_GAMES, progress: Progress | None = None, seed: int = 0
) -> Stats:
    """Results and the rating go by every game. Only the `recent` ones are reviewed."""
    played, damaged, _last_seat = history()
    rated = rated_games(played)
    over_time = list(ratings(rated.values()))
    after = dict(zip(rated, over_time[1:], strict=True))
    latest = played[max(0, len(played) - recent) :]
    reviews = {one.result: one for one in reviewed(latest, coach, progress, seed)}
    games = [GameRow(result, after.get(result), reviews.get(result)) for result in played]
    return Stats(over_time[-1], _levels(played), games, _mistakes([*reviews.values()]), damaged)


def _levels(played: Sequence[Result]) -> list[LevelRow]:
    tables: defaultdict[tuple[str, int], list[Result]] = defaultdict(list)
    for result in played:
        level = result.card.level
        tables[level.name if level else result.opponent, result.players].append(result)
    rows = [
        LevelRow(
            opponent=last.opponent,
            name=last.opponent_name,
            rating=last.card.level.rating if last.card.level else None,
            players=last.players,
            games=len(earlier) + 1,
            wins=sum(one.share for one in (*earlier, last)),
            helped=sum(one.card.was_helped for one in (*earlier, last)),
        )
        for *earlier, last in tables.values()
    ]
    return sorted(rows, key=lambda row: (row.players, row.rating or 0))


def _mistakes(games: Sequence[Reviewed]) -> list[MistakeRow]:
    kinds: defaultdict[str, list[tuple[Decision, Result]]] = defaultdict(list)
    for game in games:
        for decision in game.marked:
            kinds[kind_of(decision)].append((decision, game.result))
    rows = []
    for kind, cases in kinds.items():
        worst, result = max(cases, key=lambda case: case[0].loss)
        loss = sum(decision.loss for decision, _result in cases)
        points = sum(decision.points_lost for decision, _result in cases)
        example = result.file, worst.entry, worst.round
        rows.append(MistakeRow(kind, len(cases), len(games), loss, points, *example))
    return sorted(rows, key=lambda row: -row.loss)
