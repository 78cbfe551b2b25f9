"""Evening out the many ways in which people type the same thing."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

LONGEST_WORD = 80
"""Characters that are looked at, to tell which word was meant."""

_SAME = str.maketrans(
    {
        "،": ",",
        "؛": ";",
        "؟": "?",
        "\u066b": ".",  # Arabic decimal separator
        "\u2212": "-",
        "\u2010": "-",
        "\u2013": "-",
        "\u2019": "'",
        "ي": "ی",
        "ى": "ی",
        "ك": "ک",
        "\u0640": None,  # tatweel, which only stretches a word
    }
)
_SPACES = re.compile(r"[^\S\n]+")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]{0,20}m")
_STRAY_BYTES = re.compile("[\udc80-\udcff]")
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_LIKENESS = 0.6  # the least that a slip has to the word that was meant, by difflib
_PIECE = 256


def normalise(text: str) -> str:
    """`text` with ASCII digits and commas, Persian yeh and kaf, and single spaces.

    Invisible marks are dropped. Line feeds stay, so line numbers still hold.
    """
    if not text.isascii():
        # In pieces, because NFKC takes quadratic time over a long run of combining marks.
        pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_SAME)
        text = text.translate({ord(char): _plain(char) for char in set(text)})
    return "\n".join(line.strip() for line in _SPACES.sub(" ", text).split("\n"))


def fold(text: str) -> str:
    """The form in which two typed texts are compared."""
    return normalise(text).casefold()


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    typed = fold(word[:LONGEST_WORD])
    by_folded = {fold(choice): choice for choice in choices}
    started = [folded for folded in by_folded if typed and folded.startswith(typed)]
    close = difflib.get_close_matches(typed, started or by_folded, 1, 0 if started else _LIKENESS)
    return by_folded[close[0]] if close else None


def printable(text: str) -> str:
    """One line that cannot move a terminal's cursor or reorder the text around it.

    The joiners that Persian spelling needs are kept. In a file name, a byte that is not UTF-8
    shows as the replacement character.
    """
    text = _STRAY_BYTES.sub("\ufffd", text)
    return "".join(
        " " if char.isspace() else char
        for char in _COLOUR_CODES.sub("", text)
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE
    )


def excerpt(text: str, limit: int = 40) -> str:
    """Enough of what the user typed to quote in a message."""
    return printable(text[:limit]) + ("..." if len(text) > limit else "")


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.digit(char))
    return "" if category == "Cf" else char
