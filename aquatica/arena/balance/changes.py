"""What an edit of a card set changed: in the cards, and in how the game is played."""

from collections.abc import Iterator
from dataclasses import fields

from aquatica.arena.balance.measures import ENDINGS, CardMeasures, Measures
from aquatica.arena.balance.sources import WAYS
from aquatica.arena.balance.study import Study
from aquatica.cards import Card, CardSet, builtin_sets
from aquatica.stats import Estimate

_MOST_EDITED = 0.5
"""With a greater share of new cards, a set is no edit of a built-in one."""
_MECHANICS = [field.name for field in fields(Card) if not field.name.startswith(("name", "text"))]


def label(card: Card) -> str:
    return f"{card.name} ({card.id})" if card.name else card.id


def original(study: Study) -> CardSet | None:
    """The set that the cards were edited from: the one given, or else the nearest built-in one."""
    if study.before:
        return study.before.setups[0].cards
    cards = study.setups[0].cards
    nearest = min(reversed(builtin_sets().values()), key=lambda old: len(edited(old, cards)))
    return nearest if 0 < len(edited(nearest, cards)) <= _MOST_EDITED * len(cards) else None


def edited(before: CardSet, after: CardSet) -> list[Card]:
    """The cards that are new, or play differently."""
    old = {card.id: card.mechanics for card in before}
    return [card for card in after if old.get(card.id) != card.mechanics]


def edited_ids(study: Study) -> set[str]:
    old = original(study)
    return {card.id for card in edited(old, study.setups[0].cards)} if old else set()


def edited_first(study: Study, table: Measures) -> list[CardMeasures]:
    ids = edited_ids(study)
    return sorted(table.cards, key=lambda one: one.card.id not in ids)


def edits(before: CardSet, after: CardSet) -> Iterator[str]:
    """A line for each card that was added, removed, or changed in how it plays."""
    for card in edited(before, after):
        if card.id not in before:
            yield f"{label(card)} is new."
            continue
        pairs = ((key, getattr(before[card.id], key), getattr(card, key)) for key in _MECHANICS)
        told = (f"{key} {_shown(was)} to {_shown(now)}" for key, was, now in pairs if was != now)
        yield f"{label(card)}: {', '.join(told)}."
    yield from (f"{label(card)} is gone." for card in before if card.id not in after)


def target_changes(before: Study, after: Study) -> list[tuple[str, str, str]]:
    """Each target's name, its figure before, and its figure now."""
    old = {target.name: f"{target.measured}: {target.verdict}" for target in before.targets()}
    return [
        (target.name, old.get(target.name, "-"), f"{target.measured}: {target.verdict}")
        for target in after.targets()
    ]


def clear_changes(before: Study, after: Study) -> list[tuple[str, Estimate, Estimate]]:
    """The shares whose intervals do not overlap: the edited cards', then the largest changes."""
    old, new, ids = before.tables[0], after.tables[0], edited_ids(after)
    played = {one.card.id: one.played for one in old.cards}
    cards = [
        (one.card.id in ids, f"games with {label(one.card)} played", was, one.played)
        for one in new.cards
        if (was := played.get(one.card.id))
    ]
    ways = [(False, f"wins by {way}", old.winners.ways[way], new.winners.ways[way]) for way in WAYS]
    ends = [(False, f"games ended by {end}", old.endings[end], new.endings[end]) for end in ENDINGS]
    changed = [
        (not is_edited, -abs(now.value - was.value), name, was, now)
        for is_edited, name, was, now in (*cards, *ways, *ends)
        if now.low > was.high or now.high < was.low
    ]
    return [row[2:] for row in sorted(changed, key=lambda row: row[:2])]


def _shown(value: object) -> str:
    return "none" if value in (None, "") else str(value).lower()
