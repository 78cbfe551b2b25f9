"""Putting the right card in place of one that was entered by mistake, and changing nothing else.

Any other mention of the two cards may be right, or may have come from the mistake: a card that was
misnamed when it was drawn is misnamed when it is played. So a mention is changed only if the log
does not replay with it as it is.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from aquatica.errors import AquaticaError
from aquatica.game import Game
from aquatica.game.reader import RecordReader
from aquatica.game.refusals import whereabouts
from aquatica.session.table.sheet import Sheet, TableError
from aquatica.text.i18n import _


class _Part(NamedTuple):
    """One move of a turn, or the whole of any other entry."""

    entry: int
    label: str
    text: str


class _Replay(NamedTuple):
    """The log with some mentions changed, as far as it then fits."""

    parts: tuple[_Part, ...]
    reader: RecordReader[Game]


def with_card_changed(sheet: Sheet, wrong: str, right: str, entry: int | None) -> list[str]:
    """All the entries, with `right` for `wrong` in this one; or with None, on the board."""
    lines, cards = [*sheet.lines(), *sheet.waiting], sheet.opening.setup.cards
    parts = [part for number, line in enumerate(lines, 1) for part in _split(number, line)]
    mentions = [index for index, part in enumerate(parts) if wrong in _words(part.text)]
    if entry is not None:
        mentions = [index for index in mentions if parts[index].entry == entry]
    if not mentions or wrong == right or not (wrong in cards and right in cards):
        raise TableError(_("that card is in no entry"))

    def changes(replay: _Replay, end: int | None = None) -> int:
        return sum(new != old for new, old in zip(replay.parts[:end], parts, strict=False))

    def is_mended(old: _Part, new: _Part) -> bool:
        return (wrong, right) in zip(_words(old.text), _words(new.text), strict=True)

    replays = list(_replays(sheet.before(1).reader, parts, (wrong, right)))
    if entry is None and not sheet.place and not sheet.waiting:
        place = whereabouts(sheet.game.position, wrong)
        whole = [one for one in replays if len(one.parts) == len(parts) and changes(one)]
        if found := [
            one for one in whole if whereabouts(one.reader.whole_game().position, right) == place
        ]:
            return _joined(min(found, key=changes).parts)
    if entry is None:
        mentions = mentions[-1:]
    found = [
        one
        for one in replays
        if any(n < len(one.parts) and is_mended(parts[n], one.parts[n]) for n in mentions)
    ]
    if not found:
        raise _refusal(sheet, parts[: mentions[0] + 1], wrong, right)
    best = min(found, key=lambda one: (changes(one, mentions[0]), -len(one.parts), changes(one)))
    return _joined([*best.parts, *parts[len(best.parts) :]])


def _replays(
    reader: RecordReader[Game],
    parts: Sequence[_Part],
    cards: tuple[str, str],
    done: tuple[_Part, ...] = (),
) -> Iterator[_Replay]:
    """One for each way to name either card wherever one is named. `reader` has taken `done`."""
    for part in parts[len(done) :]:
        choices = (cards if word in cards else (word,) for word in _words(part.text))
        for text in map("".join, product(*choices)):
            other = part._replace(text=text)
            if other != part and _fits(branch := reader.copy(), other):
                yield from _replays(branch, parts, cards, (*done, other))
        if not _fits(reader, part):
            break
        done += (part,)
    yield _Replay(done, reader)


def _fits(reader: RecordReader[Game], part: _Part) -> bool:
    try:
        reader.feed(f"{part.label}: {part.text}")
    except AquaticaError:
        return False
    return True


def _refusal(sheet: Sheet, parts: Sequence[_Part], wrong: str, right: str) -> AquaticaError:
    """Why the last of these parts cannot name the right card."""
    *before, last = parts
    text = "".join(right if word == wrong else word for word in _words(last.text))
    reader = sheet.before(1).reader
    try:
        for line in _joined([*before, last._replace(text=text)]):
            reader.feed(line)
    except AquaticaError as error:
        return error
    raise AssertionError("a change that fits was not found")


def _words(text: str) -> list[str]:
    """With what stands between them."""
    return re.split(r"(\w+)", text)


def _split(number: int, line: str) -> list[_Part]:
    label, _colon, rest = line.partition(":")
    texts = rest.split(",") if label.isdecimal() else [rest]
    return [_Part(number, label, text) for text in texts]


def _joined(parts: Sequence[_Part]) -> list[str]:
    lines = dict[int, str]()
    for entry, label, text in parts:
        lines[entry] = f"{lines[entry]},{text}" if entry in lines else f"{label}:{text}"
    return list(lines.values())
