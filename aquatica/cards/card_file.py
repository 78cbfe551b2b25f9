"""The card file: a whole set as CSV or a workbook, read with every check and written back."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from aquatica.cards.lookup import id_key
from aquatica.cards.model import MAX_OF_A_KIND, Card, CardSet, Kind
from aquatica.cards.problems import CardFileError, Problem
from aquatica.cards.rows import RowReader
from aquatica.cards.sheet import CardSheet, Grid, read_sheet, split_csv
from aquatica.cards.vocabulary import CARD_COLUMNS
from aquatica.cards.workbook import is_workbook, read_workbook
from aquatica.files import CODE_PAGES, csv_cell, decode, encoding_of
from aquatica.text.i18n import _

MAX_FILE_BYTES = 1_000_000

FEWEST_IN_TIER = {1: 11, 2: 5, 3: 5}
"""Five face up in each column, and three tier-1 cards for each of two players."""


def parse_cards(text: str, source: str = "cards") -> CardSet:
    """Read a card file's text. `source` names the file in messages, and its stem the set."""
    if len(text) > MAX_FILE_BYTES:
        cause = _("the file is too large: the limit is {limit} bytes")
        raise CardFileError(source, [Problem(cause.format(limit=f"{MAX_FILE_BYTES:,}"))])
    return _read_set([read_sheet(split_csv(text, source), source)], source)


def cards_from_bytes(data: bytes, source: str) -> CardSet:
    """Read a card file as it is on disk: text, or a workbook with one or more sheets of cards."""
    if is_workbook(data):
        return _read_set(read_workbook(data, source), source)
    cards = parse_cards(decode(data, source), source)
    if code_page := CODE_PAGES.get(encoding_of(data)):
        # Nothing in a file names its code page. Only names and flavour can come out wrong.
        note = _("Note: the file was read as {encoding}. If a name looks wrong, save it as UTF-8.")
        return replace(cards, notes=(*cards.notes, note.format(encoding=code_page)))
    return cards


def card_table(cards: CardSet) -> Grid:
    """The header and a row for each card. The columns of flavour text are there only if used."""
    has_text = any(card.text or card.text_fa for card in cards)
    columns = [column for column in CARD_COLUMNS if has_text or not column.startswith("text")]
    return [columns, *([_cell(card, column) for column in columns] for card in cards)]


def cards_to_csv(cards: CardSet) -> str:
    """The set as a card file."""
    return table_to_csv(card_table(cards))


def table_to_csv(table: Grid) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(csv_cell, row) for row in table)
    return out.getvalue()


def _read_set(sheets: list[CardSheet], source: str) -> CardSet:
    cards: list[Card] = []
    problems: list[Problem] = []
    first_rows: dict[str, int] = {}
    unread, notes = 0, [note for sheet in sheets for note in sheet.notes]
    for sheet in sheets:
        for row in sheet.rows:
            reader = RowReader(row)
            card_id, copies = reader.card_id(), reader.copies()
            if card_id and id_key(card_id) in first_rows:
                cause = _("{card} is already the id of row {row}")
                cause = cause.format(card=card_id, row=first_rows[id_key(card_id)])
                problems.append(Problem(cause, row.number, "id"))
            first_rows.setdefault(id_key(card_id), row.number)
            if card := reader.card():
                cards += [card, *[replace(card, id="")] * (copies - 1)][:copies]
            if not copies and card:
                note = _("Note: row {row} has 0 copies, so its card is left out.")
                notes.append(note.format(row=row.number))
            unread += 0 if card else max(1, copies)
            problems += reader.problems
        if problems and len(sheets) > 1:
            raise CardFileError(sheet.source, problems)
    problems += _count_problems(cards, unread)
    if problems:
        raise CardFileError(source, problems)
    if any("?" in card.name_fa for card in cards):
        notes.append(_("Note: saving has turned Persian letters into ?; save as CSV UTF-8."))
    # One order, so that sorting the rows of a file does not change a seeded deal.
    ordered = sorted(_with_ids(cards), key=_order)
    return CardSet(_set_name(source), tuple(ordered), tuple(dict.fromkeys(notes)))


def _with_ids(cards: list[Card]) -> Iterator[Card]:
    """A card with no id gets the first free one of its kind: C01, B01 or S01 and up."""
    taken = {id_key(card.id) for card in cards}
    for card in cards:
        ids = (f"{card.kind[0].upper()}{number:02}" for number in itertools.count(1))
        card_id = card.id or next(free for free in ids if id_key(free) not in taken)
        taken.add(id_key(card_id))
        yield replace(card, id=card_id)


def _cell(card: Card, column: str) -> str:
    value = getattr(card, column)
    if column == "discard_symbol":
        return "yes" if value else ""
    if not card.ability and column in ("amount", "ability_cost", "ability_level"):
        return ""
    if value is None or (column in ("tier", "bonus") and not value):
        return ""
    return str(value)


def _count_problems(cards: list[Card], unread: int) -> Iterator[Problem]:
    """Faults of the set as a whole. A shortage that the faulty rows could fill is not one."""
    kinds = Counter(card.kind for card in cards)
    tiers = Counter(card.tier for card in cards)
    for kind, count in kinds.items():
        if count > MAX_OF_A_KIND:
            cause = _("there are {count} cards of the kind {kind}; the limit is {limit}")
            yield Problem(cause.format(count=count, kind=kind, limit=MAX_OF_A_KIND))
    for tier, fewest in FEWEST_IN_TIER.items():
        if tiers[tier] + unread < fewest:
            cause = _("tier {tier} needs at least {fewest} cards, and has {count}")
            yield Problem(cause.format(tier=tier, fewest=fewest, count=tiers[tier]))
    if not kinds[Kind.SPELL] + unread:
        yield Problem(_("there must be at least one spell"))


def _order(card: Card) -> tuple[int, int, str]:
    return list(Kind).index(card.kind), len(card.id), card.id


def _set_name(source: str) -> str:
    """One word, as a record's header needs."""
    return re.sub(r"[^\w.-]+", "-", PurePath(source).stem).strip("-")[:40] or "cards"
