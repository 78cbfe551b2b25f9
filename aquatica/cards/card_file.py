"""The card file: a whole set as CSV, read with every check and written back."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from aquatica.cards.lookup import id_key
from aquatica.cards.model import MAX_OF_A_KIND, Card, CardSet, Kind
from aquatica.cards.problems import CardFileError, Problem
from aquatica.cards.rows import RowReader
from aquatica.cards.sheet import COLUMNS, read_rows
from aquatica.files import csv_cell
from aquatica.text.i18n import _

MAX_FILE_BYTES = 1_000_000

FEWEST_IN_TIER = {1: 11, 2: 5, 3: 5}
"""Five face up in each column, and three tier-1 cards for each of two players."""


def parse_cards(text: str, source: str = "cards") -> CardSet:
    """Read a card file's text. `source` names the file in messages, and its stem the set."""
    if len(text) > MAX_FILE_BYTES:
        cause = _("the file is too large: the limit is {limit} bytes")
        raise CardFileError(source, [Problem(cause.format(limit=f"{MAX_FILE_BYTES:,}"))])
    cards: list[Card] = []
    problems: list[Problem] = []
    first_rows: dict[str, int] = {}
    rows = read_rows(text, source)
    for row in rows:
        reader = RowReader(row)
        card_id = reader.card_id()
        if card_id and (first := first_rows.setdefault(id_key(card_id), row.number)) != row.number:
            cause = _("{card} is already the id of row {row}").format(card=card_id, row=first)
            problems.append(Problem(cause, row.number, "id"))
        if card := reader.card():
            cards.append(card)
        problems += reader.problems
    problems += _count_problems(cards, unread=len(rows) - len(cards))
    if problems:
        raise CardFileError(source, problems)
    # One order, so that sorting the rows of a file does not change a seeded deal.
    return CardSet(_set_name(source), tuple(sorted(cards, key=_order)))


def cards_to_csv(cards: CardSet) -> str:
    """The set as a card file."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows([_cell(card, column) for column in COLUMNS] for card in cards)
    return out.getvalue()


def _cell(card: Card, column: str) -> str:
    value = getattr(card, column)
    if column == "discard_symbol":
        return "yes" if value else ""
    if not card.ability and column in ("amount", "ability_cost", "ability_level"):
        return ""
    if value is None or (column in ("tier", "bonus") and not value):
        return ""
    return csv_cell(str(value))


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
