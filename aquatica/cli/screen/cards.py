"""Lists of cards: one line each where there is room, and two where there is not."""

from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from aquatica.cards import Card, Kind, ability_text, card_name, habitat_name, kind_name, points_text
from aquatica.cards.art import theme
from aquatica.cards.wording import abilities_text, flavour_text, type_text
from aquatica.cli.screen.console import plain
from aquatica.game import Move, Verb, View
from aquatica.text.i18n import _
from aquatica.text.typed import printable

_LONGEST_NAME = 24
_GUTTER = 3
_ROOM_FOR_A_LINE = 50
"""What a card's points and ability need, to share a line with the rest."""


def label(card: Card) -> Text:
    """The id, then the name in its habitat's colour."""
    name = plain(card_name(card), theme(card))
    name.truncate(_LONGEST_NAME, overflow="ellipsis")
    return (
        Text.assemble(name)
        if card_name(card) == card.id
        else Text.assemble((card.id, "faint"), " ", name)
    )


def inline(cards: Iterable[Card], points: Mapping[str, int] | None = None) -> list[Text]:
    return [
        Text.assemble(label(card), f" ({points[card.id]})") if points else label(card)
        for card in cards
    ]


class Flow:
    """Items with commas between, on as many lines as it takes. No item is split."""

    def __init__(self, items: Sequence[Text]) -> None:
        self.items = items

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line = Text()
        for index, item in enumerate(self.items, 1):
            piece = item + "," if index < len(self.items) else item
            if line and line.cell_len + 1 + piece.cell_len > options.max_width:
                yield line
                line = Text()
            line = line + " " + piece if line else piece
        yield line


class CardList:
    """A card that one of `verbs` can be used on shows the number of that move.

    Prices are the mover's own, after discounts.
    """

    def __init__(
        self,
        view: View,
        ids: Sequence[str],
        verbs: Sequence[Verb],
        numbers: Mapping[Move, int],
        *,
        header: bool = True,
    ) -> None:
        self.view, self.verbs, self.numbers, self.header = view, verbs, numbers, header
        self.cards = [view.cards[card] for card in ids]
        self.in_hand = bool(ids) and ids[0] in view.hand
        self.are_spells = bool(ids) and self.cards[0].kind == Kind.SPELL

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width, widths = options.max_width, self._widths()
        used = _GUTTER + sum(widths) + len(widths)
        kind_width = 0 if self.are_spells else 1 + max(cell_len(kind_name(kind)) for kind in Kind)
        one_line = width - used - kind_width >= _ROOM_FOR_A_LINE
        if one_line:
            widths[0] += kind_width
        if self.header:
            titles = [Text(title, "faint") for title in self._titles()]
            yield Text(" " * _GUTTER) + self._row(titles, widths) + Text(_("points"), "faint")
        for card in self.cards:
            number, cells = self._number(card), self._values(card)
            kind = plain("" if self.are_spells else kind_name(card.kind), "faint")
            if one_line:
                cells[0].align("left", widths[0] - kind_width + 1)
                cells[0] += kind
            start = Text.assemble(
                (f"{number or '':>{_GUTTER - 1}} ", "key"), self._row(cells, widths)
            )
            points, ability = plain(points_text(card), "heading"), _ability(card, bool(number))
            if one_line:
                yield from _beside(
                    console, start, Text(" · ").join(filter(None, [points, ability])), width
                )
                continue
            if used + points.cell_len > width:
                scores = plain(_("Scores {points}.").format(points=points_text(card)))
                points, ability = (
                    Text(f"{card.points}+", "heading"),
                    Text(" ").join([scores, ability]),
                )
            yield Text.assemble(start, points)
            kind.align("left", kind_width)
            yield from _beside(console, Text.assemble(" " * (_GUTTER + 4), kind), ability, width)

    def _number(self, card: Card) -> int | None:
        moves = (Move(verb, card.id) for verb in self.verbs)
        return next((self.numbers[move] for move in moves if move in self.numbers), None)

    def _titles(self) -> list[str]:
        if self.are_spells:
            return ["", _("price"), _("level")]
        if self.in_hand:
            return ["", _("habitat"), _("level"), _("play")]
        return ["", _("habitat"), _("buy"), _("level"), _("play")]

    def _values(self, card: Card) -> list[Text]:
        view = self.view
        own = view.seats[view.seat - 1]

        def price(verb: Verb, printed: int) -> Text:
            corals = view.price(Move(verb, card.id)) if view.mover == view.seat else printed
            style = "bad" if corals > own.ready else "good" if corals < printed else ""
            return Text(str(corals), style)

        level = Text(str(card.level), "bad" if card.level > own.level else "")
        if card.kind is Kind.SPELL:
            return [label(card), price(Verb.CAST, card.cost), level]
        habitat = plain(habitat_name(card.habitat) if card.habitat else "-", theme(card))
        bought = [] if self.in_hand else [price(Verb.BUY, card.cost)]
        return [label(card), habitat, *bought, level, price(Verb.PLAY, card.play_cost)]

    def _widths(self) -> list[int]:
        """From the whole set, so that every list lines up with every other."""
        cards = self.view.cards
        widths = [cell_len(title) for title in self._titles()]
        widths[0] = max(label(card).cell_len for card in cards)
        if not self.are_spells:
            habitats = {habitat_name(card.habitat) for card in cards if card.habitat}
            widths[1] = max([widths[1], *map(cell_len, habitats)])
        return widths

    def _row(self, cells: Sequence[Text], widths: Sequence[int]) -> Text:
        words = 1 if self.are_spells else 2
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            cell.align("left" if index < words else "center", width)
        return Text(" ").join([*cells, Text()])


def _ability(card: Card, usable: bool) -> Text:
    return plain(abilities_text(card), "" if usable else "faint")


def _beside(console: Console, start: Text, text: Text, width: int) -> Iterable[Text]:
    for index, line in enumerate(text.wrap(console, max(width - start.cell_len, 10))):
        line.rstrip()
        yield Text.assemble(" " * start.cell_len if index else start, line)


def card_page(card: Card) -> Text:
    """Everything that is printed on a card."""
    if card.kind == Kind.SPELL:
        needs = _("Cast for {cost}, from level {level}.")
    else:
        needs = _("Buy for {cost}. Play for {play}, from level {level}.")
    lines = [
        needs.format(cost=card.cost, play=card.play_cost, level=card.level),
        _("Scores {points}.").format(points=points_text(card)),
        ability_text(card),
    ]
    if card.discard_symbol:
        lines.append(_("Bears the discard symbol: it can be swapped for any face-up card."))
    lines.append(flavour_text(card))
    title = Text.assemble(label(card), "  ", plain(type_text(card)))
    return Text("\n  ").join([title, *(Text(printable(line)) for line in lines if line)])
