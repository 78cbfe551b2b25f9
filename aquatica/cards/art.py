"""How cards look, on paper and on screen: a colour for each habitat, icons, and a picture.

A page includes `sprite()` and `colour_css()` once. After that, the class `theme-NAME` sets
the variables `--deep`, `--mid` and `--pale`, and `icon(NAME)` draws in the current colour.
"""

import random
from typing import NamedTuple

from markupsafe import Markup

from aquatica.cards.model import Card, Kind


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

ICONS = {
    "creature": "M2 12c3-6 11-8 16-2l4-4v12l-4-4c-5 6-13 4-16-2zM7 11v.1M11 8.5c1.2 2 1.2 5 0 7",
    "building": "M3 9l9-6 9 6zM6 12v6M10 12v6M14 12v6M18 12v6M3 21h18",
    "spell": "M11 4c1 6 3 8 8 9-5 1-7 3-8 9-1-6-3-8-8-9 5-1 7-3 8-9zM19 2v5M16.5 4.5h5",
    "reef": "M12 20L3 11c0-9 18-9 18 0zM12 20L8 6M12 20l4-14M8 21h8",
    "kelp": "M12 22c-4-7 4-12 0-20M6 22c-3-4 2-8-2-13M18 22c-2-5 4-8 2-15",
    "trench": "M2 5h4l2 6 2 2 2 8 2-7 2-3 2-6h4M12 4v.1M12 8v.1",
    "open": "M2 7q2.5-3 5 0t5 0 5 0 5 0M2 12q2.5-3 5 0t5 0 5 0 5 0M2 17q2.5-3 5 0t5 0 5 0 5 0",
    "no-habitat": "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
    "coral": "M12 21V3M12 16c-5 0-7-3-7-8M12 13c5 0 7-2 7-7M12 8L9 5M6 13l-3 1M17 12l4 2M8 21h8",
    "level": "M3 20h18V5h-6v5H9v5H3z",
    "points": "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.8 9.2 9z",
    "discard": "M4 8h15l-4-4M20 16H5l4 4",
}
"""Stroked paths on a 24 by 24 grid. A habitat has a shape too, for the colour-blind."""

_WIDTH, _HEIGHT = 120, 64


def theme(card: Card) -> str:
    """The key in THEMES, and in ICONS, of the card's habitat or of spells."""
    return Kind.SPELL if card.kind is Kind.SPELL else card.habitat or "no-habitat"


def colour_css() -> str:
    return "\n".join(
        f".theme-{name} {{ --deep: {deep}; --mid: {mid}; --pale: {pale}; }}"
        for name, (deep, mid, pale) in THEMES.items()
    )


def sprite() -> Markup:
    """An invisible SVG that defines the symbol `icon-NAME` for every icon."""
    symbols = "".join(
        f'<symbol id="icon-{name}" viewBox="0 0 24 24"><path d="{path}" fill="none" '
        'stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>'
        "</symbol>"
        for name, path in ICONS.items()
    )
    return Markup(f'<svg xmlns="http://www.w3.org/2000/svg" display="none">{symbols}</svg>')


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
