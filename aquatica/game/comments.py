"""Carrying a person's `#` comments over to a record that is written afresh."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from aquatica.text.typed import fold

_OURS = re.compile(r"#@\s+(seed|note|card|over|resign)\b", re.IGNORECASE)
_LABEL = re.compile(r"[^:]*:|\w*")

Anchor = tuple[str, int]
"""A line's label, such as `hand1:` or `2:`, and which run of lines with that label it is in."""
_TOP: Anchor = ("", 0)


@dataclass(frozen=True)
class Comments:
    """Each comment stays beside or below the line that it was on or followed."""

    beside: dict[Anchor, list[str]] = field(default_factory=dict)
    below: dict[Anchor, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, record: str) -> Self:
        comments = cls()
        for anchor, line in _anchored(record):
            text, mark, rest = line.partition("#")
            if mark and not _OURS.match(mark + rest):
                place = comments.beside if text.strip() else comments.below
                place.setdefault(anchor, []).append(mark + rest.rstrip())
        return comments

    def added_to(self, record: str) -> str:
        """Those whose lines are gone, as after an undo, come at the end."""
        beside, below = dict(self.beside), dict(self.below)
        lines = list(below.pop(_TOP, []))
        for anchor, line in _anchored(record):
            lines += [" ".join([line, *beside.pop(anchor, [])]), *below.pop(anchor, [])]
        lines += [comment for left in (*beside.values(), *below.values()) for comment in left]
        return "\n".join([*lines, ""])


def _anchored(record: str) -> Iterator[tuple[Anchor, str]]:
    anchor, runs = _TOP, Counter[str]()
    for line in record.removesuffix("\n").split("\n"):
        found = _LABEL.match(fold(line.partition("#")[0]))
        if found and (label := found[0].replace(" ", "")) not in ("", anchor[0]):
            runs[label] += 1
            anchor = label, runs[label]
        yield anchor, line
