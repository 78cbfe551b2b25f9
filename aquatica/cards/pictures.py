"""A picture for any card: a subject chosen by its name, in front of its habitat's scenery.

The drawings are in `artwork/`, each 150 by 100. `names.csv` lists the names that call for each
subject. The subject `HABITAT-KIND` stands in for a card whose name calls for none.
"""

import csv
import re
from functools import cache
from itertools import combinations

from aquatica.cards.art import ARTWORK, THEMES, theme
from aquatica.cards.model import Card, Kind
from aquatica.text.typed import fold

_MOST_WORDS = 12
"""Of a name, that are looked at."""


def picture_file(card: Card) -> str:
    """The name by which `picture_svg` knows the card's picture."""
    subject = _named_subject(card.kind, card.name, card.name_fa) or f"{theme(card)}-{card.kind}"
    return f"{theme(card)}-{subject}.svg"


def picture_svg(file: str) -> str | None:
    """A whole SVG document, or None if there is no such picture."""
    if file not in _layers():
        return None
    drawings = "".join((ARTWORK / layer).read_text(encoding="utf-8") for layer in _layers()[file])
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 150 100" width="150" height="100" '
        f'preserveAspectRatio="xMidYMid slice">{drawings}</svg>'
    )


@cache
def _layers() -> dict[str, tuple[str, str]]:
    return {
        f"{scenery}-{subject.name}": (f"scenery/{scenery}.svg", f"subjects/{subject.name}")
        for subject in (ARTWORK / "subjects").glob("*.svg")
        for scenery in THEMES
    }


def _named_subject(kind: Kind, english: str, persian: str) -> str | None:
    """The subject of the longest known phrase in the name: a Giant Octopus is an octopus."""
    subjects = _subjects(kind)
    phrases = [*_phrases(english), *_phrases(persian)]
    for _length, phrase in sorted(phrases, key=lambda one: -one[0]):
        if subject := subjects.get(phrase) or subjects.get(phrase.removesuffix("s")):
            return subject
    return None


def _phrases(name: str) -> list[tuple[int, str]]:
    """Each run of words, with its length. Those nearer the name's head noun come first."""
    words = _words(name)[:_MOST_WORDS]
    runs = [words[start:end] for start, end in combinations(range(len(words) + 1), 2)]
    head_is_last = "".join(words).isascii()
    return [(len(run), "".join(run)) for run in (runs[::-1] if head_is_last else runs)]


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", fold(name).replace("'", ""))


@cache
def _subjects(kind: Kind) -> dict[str, str]:
    """By name, written without spaces, since people differ on `sea horse` and `هشت پا`."""
    with (ARTWORK / "names.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] == kind]
    return {
        "".join(_words(name)): row["subject"] for row in rows for name in row["names"].split("|")
    }
