"""The card sets that ship with the program, and loading a set by path or by name."""

import os
from functools import cache
from pathlib import Path

from aquatica.cards.card_file import MAX_FILE_BYTES, cards_from_bytes, parse_cards
from aquatica.cards.model import CardSet
from aquatica.files import FileError, StrPath, read_bytes, read_text, source_name
from aquatica.text.i18n import _
from aquatica.text.typed import fold, nearest

_SETS = Path(__file__).parent / "sets"


def builtin_sets() -> dict[str, CardSet]:
    """Every shipped set by name, oldest first. None is ever edited, so old games still open."""
    return {name: _builtin(name) for name in _builtin_names()}


def builtin_by_fingerprint(fingerprint: str | None) -> CardSet | None:
    sets = builtin_sets().values()
    return next((cards for cards in sets if cards.fingerprint == fingerprint), None)


def standard_cards() -> CardSet:
    """The newest shipped set."""
    return _builtin(_builtin_names()[-1])


def load_cards(path: StrPath) -> CardSet:
    """The card file at `path`, or else the shipped set of that name; `standard` is the newest."""
    if isinstance(path, str) and path != "-" and not os.path.isfile(path):
        names = [*_builtin_names(), "standard"]
        if (name := fold(path)) in names:
            return standard_cards() if name == "standard" else _builtin(name)
        if not Path(path).suffix and not os.path.exists(path) and (close := nearest(path, names)):
            message = _("there is no card file or set called {file}; did you mean {nearest}?")
            raise FileError(message.format(file=source_name(path), nearest=close))
    return cards_from_bytes(read_bytes(path, MAX_FILE_BYTES), source_name(path))


def as_card_set(cards: CardSet | StrPath) -> CardSet:
    """A set, or whatever `--cards` takes."""
    return cards if isinstance(cards, CardSet) else load_cards(cards)


@cache
def _builtin_names() -> list[str]:
    # By length first, so that standard-10 follows standard-9.
    return sorted((path.stem for path in _SETS.glob("*.csv")), key=lambda name: (len(name), name))


@cache
def _builtin(name: str) -> CardSet:
    return parse_cards(read_text(_SETS / f"{name}.csv", MAX_FILE_BYTES), f"{name}.csv")
