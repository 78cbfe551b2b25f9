"""A match's results on disk, a line of JSON a game, so that it can go on after any interruption."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from aquatica.arena.match.games import GameResult, Match, MatchError
from aquatica.files import write_atomic

FORMAT = "aquatica match 1"
MAX_LINE = 1 << 20


class ResultsFile:
    """The first line says which match it is. Games and bots count from 1 in the file."""

    def __init__(self, path: Path, match: Match) -> None:
        self.path = path
        self.results: dict[int, GameResult] = {}
        self._match = match
        header = _header(match)
        saved = read_header(path)
        if saved is None:
            write_atomic(path, json.dumps(header) + "\n")
            return
        for key, value in ({"from": None} | header).items():
            if saved.get(key) != value:
                raise MatchError(
                    f"{path} holds another match: it has {key} {json.dumps(saved.get(key))}, "
                    f"not {json.dumps(value)}. Repeat that match's command, or name a new file"
                )
        self.results = {result.number: result for result in self._recover()}

    def append(self, result: GameResult) -> None:
        fields = asdict(result)
        del fields["number"], fields["record"]
        fields["bots"] = [bot + 1 for bot in result.bots]
        with self.path.open("ab") as file:
            file.write(json.dumps({"game": result.number + 1, **fields}).encode() + b"\n")

    def _recover(self) -> Iterator[GameResult]:
        """Read the games, and leave the file ready for the next line."""
        with self.path.open("r+b") as file:
            line = last = file.readline(MAX_LINE)
            line_number = 1
            while line := file.readline(MAX_LINE):
                line_number += 1
                try:
                    if line.strip():
                        yield self._parse(json.loads(line))
                    last = line
                except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as error:
                    if line.endswith(b"\n") or len(line) == MAX_LINE:
                        raise MatchError(
                            f"{self.path}, line {line_number}: this is not a game of the match. "
                            "Delete the line, and that game will be played again"
                        ) from error
                    # The match was killed, or the disk filled, as this line was being written.
                    file.truncate(file.tell() - len(line))
            if not last.endswith(b"\n"):
                file.write(b"\n")

    def _parse(self, fields: dict[str, Any]) -> GameResult:
        game = GameResult(
            number=int(fields["game"]) - 1,
            bots=tuple(int(bot) - 1 for bot in fields["bots"]),
            scores=tuple(map(int, fields["scores"])),
            wins=tuple(map(float, fields["wins"])),
            ending=str(fields["ending"]),
            choices=tuple(map(int, fields["choices"])),
            seconds=tuple(map(float, fields["seconds"])),
            cause=None if fields["cause"] is None else str(fields["cause"]),
        )
        per_seat = (game.scores, game.wins, game.choices, game.seconds)
        if not (
            game.number >= 0
            and game.bots == self._match.seating(game.number)
            and all(len(values) == self._match.players for values in per_seat)
            and all(abs(value) < 1e9 for values in per_seat for value in values)
            and min(game.wins) >= 0
            and abs(sum(game.wins) - 1) < 1e-6
            and (game.cause is None or 0 in game.wins)
        ):
            raise ValueError("the fields do not fit together")
        return game


def read_header(path: Path) -> dict[str, Any] | None:
    """Which match a results file holds; None if the file is missing or empty."""
    try:
        with path.open("rb") as file:
            line = file.readline(MAX_LINE)
    except FileNotFoundError:
        return None
    if not line:
        return None
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not (
        isinstance(header, dict)
        and header.get("format") == FORMAT
        and isinstance(header.get("seed"), int)
    ):
        raise MatchError(f"{path} is not a match's results file, and is left alone. Name a new one")
    return header


def _header(match: Match) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "bots": list(match.specs),
        "players": match.players,
        "cards": match.setup.cards.fingerprint,
        "rules": str(match.setup.rules),
        "seed": match.seed,
        **({"from": str(match.starts)} if match.starts else {}),
    }
