"""The board as one seat sees it. What a decision needs most comes last, next to the prompt."""

from collections.abc import Iterator, Mapping, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from aquatica.cards import card_name
from aquatica.cards.art import theme
from aquatica.cli.screen.cards import CardList, Flow, card_page, inline, label
from aquatica.cli.screen.console import hanging, heading, indented, plain
from aquatica.coach.endings import ending_text, endings, result_text
from aquatica.game import Game, Move, SeatView, Verb, View
from aquatica.game.syntax import PERSIAN_VERBS
from aquatica.session.questions import question
from aquatica.text.i18n import _, language

Numbers = Mapping[Move, int]

_MENU_ORDER = (
    *(Verb.PLAY, Verb.RECOVER, Verb.PASS, Verb.END, Verb.SWAP, Verb.BUY, Verb.CAST),
    *(Verb.USE, Verb.SKIP, Verb.DRAW, Verb.TAKE, Verb.DISCARD, Verb.REPLACE),
)
_MOST_PIPS = 15


def menu(view: View) -> dict[Move, int]:
    """The legal moves, numbered from 1 in the order in which their cards are shown."""

    def place(move: Move) -> tuple[int, int, int]:
        card = view.cards[move.card] if move.card else None
        rank = (card.tier or card.level) if card and card.id not in view.hand else 0
        return (
            _MENU_ORDER.index(move.verb),
            rank or move.tier or 0,
            view.setup.codes.get(move.card or "", 0),
        )

    return {move: number for number, move in enumerate(sorted(view.legal_moves, key=place), 1)}


def board(view: View, names: Sequence[str], numbers: Numbers) -> Group:
    others = view.seats[view.seat :] + view.seats[: view.seat - 1]
    parts = [*spells(view, numbers), *columns(view, numbers)]
    for seat in (*others, view.seats[view.seat - 1]):
        parts += player(view, seat, names[seat.seat - 1])
    return Group(*parts, *hand(view, numbers))


def for_this_choice(view: View, numbers: Numbers) -> Group:
    """The part of the board that a choice in the middle of a turn is about."""
    verbs = {move.verb for move in numbers}

    def cards_for(verb: Verb) -> CardList:
        ids = [move.card for move in numbers if move.card and move.verb == verb]
        return CardList(view, ids, [verb], numbers)

    parts: list[RenderableType] = []
    if Verb.CAST in verbs:
        parts += [heading(_("Spells that you can cast")), cards_for(Verb.CAST)]
    if Verb.TAKE in verbs:
        parts += columns(view, numbers, only_numbered=True)
    if verbs & {Verb.DISCARD, Verb.PLAY}:
        parts += hand(view, numbers)
    if Verb.REPLACE in verbs:
        parts += [heading(_("Your full zone")), cards_for(Verb.REPLACE)]
    if Verb.USE in verbs and view.pending:
        parts.append(card_page(view.cards[view.pending]))
    return Group(*parts)


def spells(view: View, numbers: Numbers, every: bool = False) -> Iterator[RenderableType]:
    """Those beyond the next level are only named, unless `every` is set."""
    level = view.seats[view.seat - 1].level
    supply = sorted((view.cards[card] for card in view.spells), key=lambda card: card.level)
    near = [card.id for card in supply if every or card.level <= level + 1]
    yield heading(_("Spells"), _("{n} left").format(n=len(supply)))
    if near:
        yield CardList(view, near, [Verb.CAST], numbers)
    far = [card for card in supply if card.id not in near]
    rows = [
        (
            plain(_("level {level}").format(level=needed), "faint"),
            Flow(inline(card for card in far if card.level == needed)),
        )
        for needed in sorted({card.level for card in far})
    ]
    if rows:
        yield indented(hanging(*rows), 3)


def columns(view: View, numbers: Numbers, only_numbered: bool = False) -> Iterator[RenderableType]:
    first = True
    for tier in (1, 2, 3):
        cards = view.columns[tier - 1]
        if only_numbered and not any(Move(Verb.TAKE, card) in numbers for card in cards):
            continue
        pile = _("{n} in the pile").format(n=view.pile_sizes[tier - 1])
        yield heading(_("Column {tier}").format(tier=tier), pile)
        if cards:
            yield CardList(view, cards, [Verb.BUY, Verb.TAKE], numbers, header=first)
            first = False


def hand(view: View, numbers: Numbers) -> Iterator[RenderableType]:
    yield heading(_("Your hand"))
    if view.hand:
        yield CardList(view, view.hand, [Verb.PLAY, Verb.DISCARD], numbers)


def player(view: View, seat: SeatView, name: str) -> Iterator[RenderableType]:
    standing = _("score {score}, level {level}").format(score=seat.score, level=seat.level)
    yield heading(name, standing)
    points = {line.card: line.total for line in view.score_sheet(seat.seat).cards}
    rows: list[tuple[RenderableType, RenderableType]] = [
        (plain(_("Corals"), "faint"), corals(seat))
    ]
    titles = _("Creatures"), _("Buildings"), _("Spells")
    zones = seat.creatures, seat.buildings, seat.spells
    for title, zone, limit in zip(titles, zones, seat.limits, strict=True):
        if zone:
            cards = Flow(inline((view.cards[card] for card in zone), points))
            rows.append((plain(f"{title} {len(zone)}/{limit}", "faint"), cards))
    if seat.seat != view.seat:
        hidden = [
            plain(_("{n} hidden of tier {tier}").format(n=count, tier=tier))
            for tier, count in enumerate(seat.hidden, 1)
            if count
        ]
        known = inline(view.cards[card] for card in seat.known)
        rows.append((plain(_("Hand"), "faint"), Flow([*known, *hidden])))
    yield indented(hanging(*rows), 3)


def corals(seat: SeatView) -> Text:
    counts = plain(_("{ready} ready, {spent} spent").format(ready=seat.ready, spent=seat.spent))
    if seat.ready + seat.spent > _MOST_PIPS:
        return counts
    return Text.assemble(("●" * seat.ready, "bad"), ("○" * seat.spent, "faint"), " ", counts)


def choices(view: View, numbers: Numbers) -> Group:
    """The question, and the numbered moves that answer it."""
    items = []
    for move, number in numbers.items():
        verb = PERSIAN_VERBS[move.verb][0] if language() == "fa" else str(move.verb)
        item = Text.assemble((f"{number:>2} ", "key"), verb)
        if move.card:
            card = view.cards[move.card]
            item += Text(" ") + plain(card_name(card)[:24], theme(card))
        elif move.tier:
            item += f" {move.tier}"
        items.append(item)
    warnings = [
        plain(near.sentence, "warning")
        for near in endings(view)
        if view.phase == "main" and near.is_near
    ]
    listed = Columns(items, padding=(0, 2), column_first=True)
    return Group(*warnings, plain(question(view), "heading"), listed)


def final_score(game: Game, names: Sequence[str]) -> Group:
    """Each seat's score, source by source, and who won."""
    parts: list[RenderableType] = [heading(_("Game over")), ending_text(game), ""]
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(justify="right")
    table.add_column(style="faint")
    for seat, name in enumerate(names, 1):
        sheet = game.score_sheet(seat)
        table.add_row(plain(name, "heading"), plain(str(sheet.total), "heading"))
        for line in sheet.cards:
            card = game.cards[line.card]
            bonus = f"{line.points} + {card.bonus} × {line.counted}" if card.bonus else ""
            table.add_row(Text("  ") + label(card), str(line.total), bonus.removeprefix("0 + "))
        table.add_row("  " + _("Level"), str(sheet.level))
        table.add_row("  " + _("Marker"), str(sheet.marker), _("points from abilities"))
        table.add_row()
    return Group(*parts, table, plain(result_text(game, names), "heading"))
