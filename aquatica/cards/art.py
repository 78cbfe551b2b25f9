"""How cards look, on paper and on screen: a colour and an icon for each habitat, and more icons.

A page includes `sprite()` and `colour_css()` once. After that, the class `theme-NAME` sets
the variables `--deep`, `--mid` and `--pale`, and `icon(NAME)` draws in the current colour.
"""

import random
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

_WIDTH, _HEIGHT = 120, 64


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


def picture(card: Card) -> Markup:
    """A seascape in the card's theme. It is drawn from the id, so a new card gets its own."""
    rng = random.Random(card.id)
    deep, mid, pale = THEMES[theme(card)]
    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="{pale}"/>']
    for top in (14, 32, 50):
        heights = [top + rng.randint(-9, 9) for _point in range(4)]
        parts.append(
            '<path d="M0 {}C40 {} 80 {} 120 {}V64H0z"'.format(*heights)
            + f' fill="{mid}" opacity=".25"/>'
        )
    for _bubble in range(7):
        x, y, radius = rng.randint(4, 116), rng.randint(4, 40), rng.randint(1, 3)
        parts.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="#fff" opacity=".7"/>')
    for left in (2, 19, 84, 101):
        side = rng.randint(11, 18)
        parts.append(_placed(theme(card), left, _HEIGHT - side - 1, side, deep, opacity=0.35))
    side = 46 if card.kind is Kind.SPELL else 28 + 8 * card.tier
    parts.append(_placed(card.kind, (_WIDTH - side) // 2, (_HEIGHT - side) // 2, side, deep))
    return Markup(
        f'<svg class="picture" viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-hidden="true" '
        f'preserveAspectRatio="xMidYMid slice">{"".join(parts)}</svg>'
    )


def _placed(name: str, x: int, y: int, side: int, colour: str, opacity: float = 1) -> str:
    return (
        f'<use href="#icon-{name}" x="{x}" y="{y}" width="{side}" height="{side}" '
        f'color="{colour}" opacity="{opacity}"/>'
    )
