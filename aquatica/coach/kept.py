"""Reviews on disk, so that one opens again at once. They are only a cache, and safe to delete."""

import contextlib
import hashlib
import json
from dataclasses import asdict
from importlib import metadata
from typing import Any

from aquatica.bots import Bot
from aquatica.coach.insights import Insight, Point
from aquatica.coach.option import Option
from aquatica.coach.verdicts import Comparison
from aquatica.files import FileError, data_dir, read_text, write_atomic
from aquatica.game import Game, Move, View
from aquatica.net.library import trained_path

Json = dict[str, Any]

_MAX_BYTES = 20_000_000
_FIGURES = ("win", "uncertainty", "margin", "visits", "proven", "too_close")


class KeptReview:
    """The findings for one game, bot, seed and net. A checksum guards them."""

    def __init__(self, game: Game, bot: Bot, seed: int) -> None:
        own_net = trained_path(game.setup)
        net = own_net.stat().st_mtime_ns if own_net.is_file() else 0
        moves = [line for line in game.record().split("\n") if not line.startswith("#@ note")]
        key = repr((moves, bot.spec, seed, net, metadata.version("aquatica-ai")))
        self._path = data_dir() / "reviews" / f"{_digest(key)}.json"
        self._is_kept = bot.is_built_in and "weights" not in bot.spec
        self.found: Json = {}
        with contextlib.suppress(FileError, ValueError):
            checksum, _line_end, text = read_text(self._path, _MAX_BYTES).partition("\n")
            self.found = json.loads(text) if checksum == _digest(text) else {}
        self._size = len(self.found)

    def save(self) -> None:
        if self._is_kept and len(self.found) > self._size:
            text = json.dumps(self.found)
            with contextlib.suppress(FileError):
                write_atomic(self._path, f"{_digest(text)}\n{text}")


def packed(comparison: Comparison) -> list[Json]:
    """Only the better turn's reason is worked out, and only where the decision gets a mark."""
    return [
        {
            **{name: getattr(option, name) for name in _FIGURES},
            "line": [str(move) for move in option.line],
            "insights": [asdict(one) for one in option.insights] if is_told else [],
        }
        for option, is_told in ((comparison.idea, False), (comparison.best, comparison.mark))
    ]


def unpacked(view: View, options: list[Json]) -> Comparison:
    lines = [tuple(map(Move.parse, option["line"])) for option in options]
    idea, best = (
        Option(
            view,
            line,
            **{name: option[name] for name in _FIGURES},
            rival=rival,
            known_insights=tuple(
                Insight(**one | {"point": Point(one["point"])}) for one in option["insights"]
            ),
        )
        for option, line, rival in zip(options, lines, reversed(lines), strict=True)
    )
    return Comparison(idea, best)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
