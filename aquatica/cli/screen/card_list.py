"""A whole card set, tier by tier: a table where there is room, else a few lines for each card."""

from collections.abc import Iterable
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from aquatica.cards import Card, Kind, card_name, habitat_name, points_text
from aquatica.cards.art import theme
from aquatica.cards.wording import abilities_text, flavour_text
from aquatica.cli.screen.console import hanging, heading, plain
from aquatica.text.i18n import _

_TABLE_FROM = 100  # columns of the terminal


def card_list(cards: Iterable[Card], width: int) -> Group:
    parts: list[RenderableType] = []
    for _group, members in groupby(sorted(cards, key=_group_of), key=_group_of):
        group = list(members)
        body = _table(group) if width >= _TABLE_FROM else hanging(*map(_entry, group))
        parts += ["", heading(_title(group[0])), body]
    return Group(*parts[1:])


def _group_of(card: Card) -> tuple[int, int]:
    return card.tier or 4, list(Kind).index(card.kind)


def _title(card: Card) -> str:
    if card.kind is Kind.SPELL:
        return _("Spells")
    title = _("Tier {tier} creatures") if card.kind is Kind.CREATURE else _("Tier {tier} buildings")
    return title.format(tier=card.tier)


def _table(cards: list[Card]) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="faint", expand=True)
    table.add_column(no_wrap=True)
    table.add_column(_("name"), width=17, overflow="fold")
    table.add_column(_("habitat"), width=8, overflow="fold")
    for number in (_("price"), _("level"), _("play")):
        table.add_column(number, justify="center", no_wrap=True)
    table.add_column(_("points"), ratio=2, overflow="fold")
    table.add_column(_("ability"), ratio=4, overflow="fold")
    for card in cards:
        table.add_row(
            plain(card.id, "key"),
            plain(card_name(card), theme(card)),
            habitat_name(card.habitat) if card.habitat else "",
            str(card.cost),
            str(card.level),
            "" if card.kind is Kind.SPELL else str(card.play_cost),
            points_text(card),
            plain(_abilities_and_flavour(card)),
        )
    return table


def _abilities_and_flavour(card: Card) -> str:
    flavour = flavour_text(card)
    return f"{abilities_text(card)} “{flavour}”".strip() if flavour else abilities_text(card)


def _entry(card: Card) -> tuple[Text, Text]:
    if card.kind is Kind.SPELL:
        facts = _("price {cost}, level {level}").format(cost=card.cost, level=card.level)
    else:
        facts = _("{habitat}, price {cost}, level {level}, play {play_cost}").format(
            habitat=habitat_name(card.habitat) if card.habitat else _("no habitat"),
            cost=card.cost,
            level=card.level,
            play_cost=card.play_cost,
        )
    points = _("Points: {points}.").format(points=points_text(card))
    text = Text.assemble(
        plain(card_name(card), theme(card)),
        "  ",
        plain(facts, "faint"),
        "\n",
        f"{points} {_abilities_and_flavour(card)}".rstrip(),
    )
    return plain(card.id, "key"), text
