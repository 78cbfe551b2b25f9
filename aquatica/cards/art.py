"""How cards look, on paper and on screen: a colour and an icon for each habitat, and more icons.

A page includes `sprite()` and `colour_css()` once. After that, the class `theme-NAME` sets
the variables `--deep`, `--mid` and `--pale`, and `icon(NAME)` draws in the current colour.
"""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from aquatica.cards.model import Card, Kind

ARTWORK = Path(__file__).with_name("artwork")


class Colours(NamedTuple):
    """White text is legible on `deep`, and `deep` text on `pale`."""

    deep: str
    mid: str
    pale: str


THEMES = {
    "reef": Colours("#b23a48", "#f08a7e", "#fdeae5"),
    "kelp": Colours("#2b6a3f", "#7dbb6e", "#e8f4e0"),
    "trench": Colours("#352f73", "#7b74c9", "#e8e6f8"),
    "open": Colours("#0f6490", "#5cb8e0", "#e1f3fb"),
    "no-habitat": Colours("#4a5560", "#a3aeb8", "#eef1f4"),
    "spell": Colours("#85590a", "#e3b448", "#fcf3d9"),
}


def theme(card: Card) -> str:
    """The card's habitat, or `spell`: a key of THEMES, and an icon for the colour-blind."""
    return Kind.SPELL if card.kind is Kind.SPELL else card.habitat or "no-habitat"


def colour_css() -> str:
    return "\n".join(
        f".theme-{name} {{ --deep: {deep}; --mid: {mid}; --pale: {pale}; }}"
        for name, (deep, mid, pale) in THEMES.items()
    )


def sprite() -> Markup:
    """An invisible SVG that defines the symbol `icon-NAME` for every icon."""
    return Markup((ARTWORK / "icons.svg").read_text(encoding="utf-8"))


def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>').format(name)
