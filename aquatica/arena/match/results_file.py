"""A match's results on disk, a line of JSON a game, so that it can go on after any interruption."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec

from aquatica.arena.ingredients import OUR_PARTS
from aquatica.arena.match.games import GameResult, Match, MatchError
from aquatica.files import decode, read_bytes, read_text, source_name, write_atomic

FORMAT = "aquatica match 1"
MAX_BYTES = 1 << 30
"""Some six million games."""

_MADE_OF = "made_of"
_NEXT_VALUE = re.compile(r"\S")


class ResultsFile:
    """The first value says which match it is. Games and bots count from 1 in the file.

    It reads the same in any encoding and layout that an editor may have saved it in. With `force`,
    the games of a bot that has changed since are set aside, and the match starts afresh.
    """

    def __init__(self, path: Path, match: Match, force: bool = False) -> None:
        self.path, self._match = path, match
        self.results: dict[int, GameResult] = {}
        self.is_closed = False
        """Whether its games are by our own bots of another release, so that none may be added."""
        self.set_aside: Path | None = None
        """Where `force` has put what the file held."""
        self._clean_text: str | None = None
        """What the file must become before a line can be added to it."""
        self._made_of = [one.parts for one in match.ingredients]
        self._names_the_parts = True
        if not _is_empty(path):
            self._resume(force)
        if _is_empty(path):
            write_atomic(path, json.dumps(_header(match) | {_MADE_OF: self._made_of}) + "\n")

    def append(self, result: GameResult) -> None:
        if self._clean_text is not None:
            write_atomic(self.path, self._clean_text)
            self._clean_text = None
        fields = asdict(result)
        del fields["number"], fields["record"]
        fields["bots"] = [bot + 1 for bot in result.bots]
        if not self._names_the_parts:
            fields[_MADE_OF], self._names_the_parts = self._made_of, True
        with self.path.open("ab") as file:
            file.write(json.dumps({"game": result.number + 1, **fields}).encode() + b"\n")

    def _resume(self, force: bool) -> None:
        made_of = self._read()
        changes = list(self._changes(made_of))
        if changes and force and self.results:
            self.set_aside, self.results, self._clean_text = set_aside(self.path), {}, None
            return
        self._names_the_parts = made_of is not None and not changes
        for spec, parts in changes if self.results else ():
            if own := [name for name in parts if name not in OUR_PARTS]:
                raise MatchError(
                    f"{self.path} holds the games of another {spec}: {' and '.join(own)} changed "
                    "since. Name a new file; or add --force to start afresh and keep a copy"
                )
            self.is_closed = True

    def _read(self) -> list[dict[str, str]] | None:
        """Read the games, and return what the file says that the bots were made of."""
        data = read_bytes(self.path, MAX_BYTES)
        text = decode(data, source_name(self.path))
        saved, end = _read_header(text, self.path)
        for key, value in ({"from": None} | _header(self._match)).items():
            if saved.get(key) != value:
                raise MatchError(
                    f"{self.path} holds another match: it has {key} {json.dumps(saved.get(key))}, "
                    f"not {json.dumps(value)}. Repeat that match's command, or name a new file"
                )
        made_of = saved.get(_MADE_OF)
        for fields, result, stop in self._games(text, end):
            self.results[result.number], end = result, stop
            made_of = fields.get(_MADE_OF, made_of)
        clean = text[:end] + "\n"
        self._clean_text = None if clean.encode() == data else clean
        try:
            return made_of and msgspec.convert(made_of, list[dict[str, str]])
        except msgspec.ValidationError as error:
            raise MatchError(f"{self.path}: {_MADE_OF} is damaged: {error}") from error

    def _games(self, text: str, end: int) -> Iterator[tuple[dict[str, Any], GameResult, int]]:
        """Each game's fields and result, and where it ends in the text."""
        decoder = json.JSONDecoder()
        while start := _NEXT_VALUE.search(text, end):
            try:
                fields, end = decoder.raw_decode(text, start.start())
                yield fields, self._parse(fields), end
            except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as error:
                is_cut_short = isinstance(error, json.JSONDecodeError) and start[0] == "{"
                if is_cut_short and "\n" not in text[start.start() :].rstrip():
                    return  # The match was killed, or the disk filled, as this line was written.
                line = text.count("\n", 0, start.start()) + 1
                raise MatchError(
                    f"{self.path}, line {line}: this is not a game of the match. "
                    "Delete the line, and that game will be played again"
                ) from error

    def _parse(self, fields: dict[str, Any]) -> GameResult:
        from_zero = {"number": fields["game"] - 1, "bots": [bot - 1 for bot in fields["bots"]]}
        try:
            game = msgspec.convert(fields | from_zero, GameResult)
        except msgspec.ValidationError as error:
            raise ValueError(error) from error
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

    def _changes(
        self, made_of: Sequence[Mapping[str, str]] | None
    ) -> Iterator[tuple[str, list[str]]]:
        """The spec of each bot that has changed, and the parts that did."""
        for place, now in enumerate(self._match.ingredients):
            if made_of is not None and place < len(made_of):
                changed = now.changed_from(made_of[place])
            else:
                changed = now.changed_since(self.path.stat().st_mtime)
            if changed:
                yield self._match.specs[place], changed


def set_aside(path: Path) -> Path:
    """Move a file to NAME.previous, or to NAME.previous-2 and so on if that is taken."""
    kept, number = path.with_name(f"{path.name}.previous"), 1
    while kept.exists():
        number += 1
        kept = path.with_name(f"{path.name}.previous-{number}")
    return path.replace(kept)


def read_header(path: Path) -> dict[str, Any] | None:
    """Which match a results file holds; None if the file is missing or empty."""
    return None if _is_empty(path) else _read_header(read_text(path, MAX_BYTES), path)[0]


def _is_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def _read_header(text: str, path: Path) -> tuple[dict[str, Any], int]:
    """The header, and where it ends in the text."""
    try:
        header, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except (ValueError, RecursionError):
        header, end = None, 0
    if not (
        isinstance(header, dict)
        and header.get("format") == FORMAT
        and isinstance(header.get("seed"), int)
    ):
        raise MatchError(f"{path} is not a match's results file, and is left alone. Name a new one")
    return header, end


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
