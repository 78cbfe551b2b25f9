"""Writing a record or a seat's log. docs/formats.md has the format."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby

from aquatica.cards import CardSet, builtin_sets, cards_to_csv
from aquatica.engine import Setup
from aquatica.game.move import Entry, Step
from aquatica.game.opening import Opening
from aquatica.game.turns import group_turns
from aquatica.text.typed import printable

FORMAT_VERSION = 1
DATA_COMMENT = "#@"
"""Starts a comment that this program reads back, and that other readers skip."""


def write_record(
    setup: Setup,
    seat: int | None,
    opening: Opening,
    entries: Iterable[Entry],
    seed: int | None = None,
    notes: Mapping[str, str] | None = None,
    resigned: int | None = None,
) -> str:
    mover = opening.midway.mover if opening.midway else None
    lines = header_lines(setup, seat, mover, seed, notes)
    lines += [*opening_lines(opening), *entry_lines(entries)]
    return "\n".join([*lines, *([f"{DATA_COMMENT} resign {resigned}"] if resigned else []), ""])


def header_lines(
    setup: Setup,
    seat: int | None,
    midway_mover: int | None = None,
    seed: int | None = None,
    notes: Mapping[str, str] | None = None,
) -> list[str]:
    lines = [f"aquatica {FORMAT_VERSION}", f"players {setup.players}"]
    if seat is not None:
        lines.append(f"seat {seat}")
    if str(setup.rules):
        lines.append(f"rules {setup.rules}")
    if midway_mover is not None:
        lines.append(f"midway {midway_mover}")
    if seed is not None:
        lines.append(f"{DATA_COMMENT} seed {seed}")
    lines += [note_line(key, value) for key, value in (notes or {}).items()]
    return [*lines, *_card_lines(setup.cards)]


def note_line(key: str, text: str) -> str:
    return f"{DATA_COMMENT} note {_json({str(key): str(text)})}"


def opening_lines(opening: Opening) -> list[str]:
    lines = [place_line(f"hand {seat}", hand) for seat, hand in enumerate(opening.hands, 1)]
    lines += [
        place_line(f"column {tier}", column) for tier, column in enumerate(opening.columns, 1)
    ]
    if midway := opening.midway:
        lines += [place_line(f"zones {seat}", zones) for seat, zones in enumerate(midway.zones, 1)]
        lines += [
            place_line("discards", midway.discards),
            place_line("piles", map(str, midway.piles)),
        ]
    return lines


def entry_lines(entries: Iterable[Entry]) -> list[str]:
    """A line for each turn, and for each correction."""
    lines = []
    for is_step, run in groupby(entries, key=lambda entry: isinstance(entry, Step)):
        if is_step:
            lines += [
                f"{turn.seat}: {', '.join(map(str, turn.steps))}" for turn in group_turns(run)
            ]
        else:
            lines += ["correct {}: ready {}, spent {}, marker {}".format(*entry) for entry in run]
    return lines


def place_line(label: object, items: Iterable[str]) -> str:
    return " ".join([f"{label}:", *items])


def _json(value: object) -> str:
    """Readable, unless a character would break the line or not survive in UTF-8."""
    text = json.dumps(value, ensure_ascii=False)
    return text if printable(text) == text else json.dumps(value)


@lru_cache(maxsize=16)
def _card_lines(cards: CardSet) -> tuple[str, ...]:
    """The cards come before the line that names them, so a reader of a stream has them by then."""
    for name, builtin in builtin_sets().items():
        if builtin.cards == cards.cards:
            return (f"cards {name} {cards.fingerprint}",)
    rows = cards_to_csv(cards).rstrip("\n").split("\n")
    name = re.sub(r"[\s#:]+", "-", printable(cards.name).strip())[:60] or "cards"
    return (*(f"{DATA_COMMENT} card {row}" for row in rows), f"cards {name} {cards.fingerprint}")
