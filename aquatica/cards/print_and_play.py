"""Everything that a real table needs, as one HTML file to print and cut out."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from aquatica.cards.art import THEMES, colour_css, icon, picture, sprite, theme
from aquatica.cards.model import Card, CardSet, Habitat, Kind
from aquatica.cards.wording import ability_text, card_name, points_text, type_text
from aquatica.text.i18n import _, language

_CARDS_A_SHEET = 9
_CORALS = 30
_SCORE_TRACK = 45
_LONG_NAME = 24
_SEAT_THEMES = tuple(THEMES)[:4]
# One look for all the backs of a tier: the tier is all that others may know of a hand card.
_BACK_THEMES = {0: "spell", 1: "open", 2: "kelp", 3: "trench"}


def print_and_play(cards: CardSet) -> str:
    """Poker-size cards with their backs, corals, markers and boards, in the current language."""
    ordered = sorted(cards, key=lambda card: card.tier or 4)
    sheets = []
    for start in range(0, len(ordered), _CARDS_A_SHEET):
        batch = ordered[start : start + _CARDS_A_SHEET]
        sheets.append(_sheet(map(_face, batch), map(_back, batch)))
    corals = [_coral()] * _CORALS
    sheets.append(_sheet([*corals, *_markers()], corals))
    sheets += [_sheet([_board(seat), _board(seat + 1)], []) for seat in (1, 3)]

    title = _("Aquatica: the card set {name}").format(name=cards.name)
    advice = _(
        "Print on A4 or Letter paper at 100% scale, without headers and footers, and cut along "
        "the grey lines. Cards are 63 by 88 mm, and fit standard sleeves."
    )
    backs = _("Print the backs too (two-sided, flipped on the long edge)")
    style = Path(__file__).with_name("sheets.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{language()}" {_direction()}>',
            f'<head><meta charset="utf-8"><title>{escape(title)}</title>',
            f"<style>\n{colour_css()}\n{style}</style></head>\n<body>{sprite()}",
            f'<h1 class="advice">{escape(title)}</h1><p class="advice">{escape(advice)}</p>',
            '<input type="checkbox" id="backs" checked>',
            f'<label for="backs">{escape(backs)}</label>',
            *sheets,
            "</body></html>\n",
        ]
    )


def _direction() -> str:
    return 'dir="rtl"' if language() == "fa" else 'dir="ltr"'


def _sheet(front: Iterable[str], back: Iterable[str]) -> str:
    return (
        f'<section class="sheet">{"".join(front)}</section>\n'
        f'<section class="sheet reverse">{"".join(back)}</section>'
    )


def _face(card: Card) -> str:
    """The price is top left and the level at the foot, in either language."""
    name = card_name(card)
    length = "long" if len(name) > _LONG_NAME else "short"
    level = _("Level {level}").format(level=card.level)
    play_cost = _("Play: {cost}").format(cost=card.play_cost)
    swap = _("Swap for any face-up card.")
    in_hand = card.kind is not Kind.SPELL
    return "".join(
        [
            f'<article class="card theme-{theme(card)}"><div class="face">',
            f'<header><span class="price">{card.cost}{icon("coral")}</span>',
            f'<h2 dir="auto" class="{length}">{escape(name)}</h2>',
            f"{icon(theme(card))}</header>{picture(card)}",
            f'<p class="type" {_direction()}>{escape(type_text(card))}</p>',
            f'<div class="text" {_direction()}>',
            f'<p class="ability">{escape(ability_text(card))}</p>',
            _line("swap", "discard", swap) if in_hand and card.discard_symbol else "",
            _line("points", "points", points_text(card)),
            f"</div><footer><span>{icon('level')} {escape(level)}</span>",
            f"<small>{escape(card.id)}</small>",
            f"<span>{escape(play_cost)} {icon('coral')}</span>" if in_hand else "",
            "</footer></div></article>",
        ]
    )


def _line(style: str, icon_name: str, text: str) -> str:
    return f'<p class="{style}">{icon(icon_name)}<span>{escape(text)}</span></p>'


def _back(card: Card) -> str:
    label = _("Tier {tier}").format(tier=card.tier) if card.tier else _("Spell")
    emblem = icon(Habitat.OPEN) * card.tier or icon(Kind.SPELL)
    return (
        f'<div class="card theme-{_BACK_THEMES[card.tier]}">'
        f'<div class="back"><span>{emblem}</span>{escape(label)}</div></div>'
    )


def _coral() -> str:
    label = _("Coral")
    return f'<div class="token theme-reef">{icon("coral")}{escape(label)}</div>'


def _markers() -> list[str]:
    return [
        f'<div class="marker theme-{seat_theme}">{icon(track)}</div>'
        for seat_theme in _SEAT_THEMES
        for track in ("level", "points")
    ]


def _board(seat: int) -> str:
    title = _("Seat {seat}").format(seat=seat)
    level, points, ready, spent = map(
        escape, (_("Level"), _("Points from abilities"), _("Ready corals"), _("Spent corals"))
    )
    aid = (
        _("1. Take your income."),
        _("2. Play, buy, recover or swap. Cast spells before or after."),
        _("3. Draw or discard until you hold 5 cards."),
        _("Beside this board, keep up to 5 creatures, 5 buildings and 3 spells."),
        _("The game ends at level 6, when tier 3 or the spells run out, or when all pass."),
        _("Score: the marker, your level, and the points on your cards in play."),
    )
    return "".join(
        [
            f'<div class="board theme-{_SEAT_THEMES[seat - 1]}" {_direction()}>',
            f'<div class="top"><h2>{escape(title)}</h2><h3>{icon("level")} {level}</h3>',
            f'<div class="track">{_spaces(range(1, 7))}</div></div>',
            f"<h3>{icon('points')} {points}</h3>",
            f'<div class="track score">{_spaces(range(_SCORE_TRACK))}</div>',
            f'<div class="middle"><div class="area"><h3>{icon("coral")} {ready}</h3></div>',
            '<div class="aid">',
            *(f"<p>{escape(line)}</p>" for line in aid),
            f'</div></div><div class="area spent"><h3>{icon("coral")} {spent}</h3></div></div>',
        ]
    )


def _spaces(numbers: range) -> str:
    return "".join(f"<span>{number}</span>" for number in numbers)
