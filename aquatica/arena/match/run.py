"""A match in progress: which games are left, where results go, and when to stop."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aquatica.arena.context import describe_setup
from aquatica.arena.match.games import MADE_OF, GameResult, Match, MatchError
from aquatica.arena.match.results_file import ResultsFile
from aquatica.arena.match.schedule import play_games
from aquatica.arena.match.sprt import Sprt
from aquatica.arena.match.standings import (
    Deal,
    Standing,
    deal_share,
    endings,
    forfeiter,
    standings,
    whole_deals,
)
from aquatica.errors import AquaticaError
from aquatica.files import source_name, write_atomic
from aquatica.game import Game
from aquatica.outputs import would_replace
from aquatica.workers import Workers


class MatchRun:
    """The first `games` games of a match, rounded up to whole deals. It can report at any time.

    `results` names a file that gets each game as it ends, and whose games are not played again.
    `records` names a folder for the games' records. With `elo_bounds`, a sequential test of the
    first bot may end the match early.
    """

    def __init__(
        self,
        match: Match,
        games: int,
        *,
        results: Path | None = None,
        records: Path | None = None,
        elo_bounds: tuple[float, float] | None = None,
        force: bool = False,
    ) -> None:
        self.match = match
        self.games = games + -games % match.players
        self.sprt = None
        if elo_bounds is not None:
            if len(match.specs) != 2:
                raise MatchError("--sprt compares two bots: the changed one, then the old one")
            self.sprt = Sprt(*elo_bounds, even_share=1 / match.players)
        self._records = records
        replaced = [] if records is None else _games_to_replace(records, match, force)
        self._results_file = None if results is None else ResultsFile(results, match, force)
        for path in replaced:
            path.unlink()
        if records is not None:
            records.mkdir(parents=True, exist_ok=True)
        saved = self._results_file.results if self._results_file else {}
        self.set_aside = self._results_file.set_aside if self._results_file else None
        self.is_closed = bool(self._results_file and self._results_file.is_closed)
        self.results = {number: game for number, game in saved.items() if number < self.games}
        self._advance_test()

    @property
    def finished(self) -> bool:
        return len(self.results) == self.games or bool(self.sprt and self.sprt.verdict)

    def play(self, workers: Workers) -> Iterator[GameResult]:
        """Play what is left, and yield each game once it is safely stored."""
        if self.finished or self.is_closed:
            return
        left = [number for number in range(self.games) if number not in self.results]
        for _, result in play_games([(self.match, left)], workers, self._records is not None):
            self._store(result)
            yield result
            if self.finished:
                return

    def deals(self) -> list[Deal]:
        """The deals that count. Those that ended after a test's verdict do not."""
        deals = whole_deals(self.results.values(), self.match.players)
        return deals[: self.sprt.deals.count] if self.sprt and self.sprt.verdict else deals

    def standings(self) -> list[Standing]:
        return standings(self.match, self.deals())

    def forfeits(self) -> list[dict[str, Any]]:
        return [
            {"game": game.number + 1, "spec": self.match.specs[bot], "cause": game.cause}
            for deal in self.deals()
            for game in deal
            if (bot := forfeiter(game)) is not None
        ]

    def to_json(self) -> dict[str, Any]:
        deals = self.deals()
        return {
            "bots": [one.to_json() | one.splits_json() for one in self.standings()],
            "games": len(deals) * self.match.players,
            "deals": len(deals),
            "finished": self.finished,
            "by_another_release": self.is_closed,
            "seed": self.match.seed,
            **({"from": str(self.match.starts)} if self.match.starts else {}),
            **describe_setup(self.match.setup),
            "endings": endings(deals),
            "forfeits": self.forfeits(),
            **({"sprt": self.sprt.to_json(self.match.players)} if self.sprt else {}),
        }

    def _store(self, result: GameResult) -> None:
        # The record goes first: a game that is in the results file is never played again.
        if self._records is not None and result.record is not None:
            write_atomic(self._records / f"game-{result.number + 1:05}.txt", result.record)
        if self._results_file:
            self._results_file.append(result)
        self.results[result.number] = result
        self._advance_test()

    def _advance_test(self) -> None:
        """Feed the test in the order of the deals, so that its verdict is the same on any run."""
        while self.sprt and not self.sprt.verdict:
            first = self.sprt.deals.count * self.match.players
            numbers = range(first, first + self.match.players)
            if any(number not in self.results for number in numbers):
                return
            self.sprt.deals.add(deal_share([self.results[number] for number in numbers], 0))


def _games_to_replace(folder: Path, match: Match, force: bool) -> list[Path]:
    """Another match's games are never mixed with this one's, and only `force` lets them go."""
    earlier = sorted(folder.glob("game-[0-9][0-9][0-9][0-9][0-9]*.txt"))
    if not earlier or _is_game_of(earlier[0], match):
        return []
    if not force:
        raise would_replace(f"{source_name(folder)} holds the games of another match")
    return earlier


def _is_game_of(path: Path, match: Match) -> bool:
    try:
        game, number = Game.load(path), int(path.stem.removeprefix("game-")) - 1
    except (AquaticaError, ValueError):
        return False
    # A record that does not say what a bot was made of is given the benefit of the doubt.
    bots = {key: note for key, note in game.notes.items() if key.startswith(("bot ", MADE_OF))}
    is_same_deal = (game.setup, game.seed) == (match.setup, match.deal(number).seed)
    return is_same_deal and bool(bots) and bots.items() <= match.notes(number).items()
