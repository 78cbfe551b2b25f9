"""What an edit of a card set changed: in the cards, and in how the game is played."""

from collections.abc import Iterator
from dataclasses import fields

from aquatica.arena.balance.study import Study
from aquatica.cards import Card, CardSet
from aquatica.stats import Estimate

_MECHANICS = [field.name for field in fields(Card) if not field.name.startswith(("name", "text"))]


def edits(before: CardSet, after: CardSet) -> Iterator[str]:
    """A line for each card that was added, removed, or changed in how it plays."""
    for card in after:
        name = f"{card.id} {card.name}".strip()
        if card.id not in before:
            yield f"{name} is new."
        elif (old := before[card.id]).mechanics != card.mechanics:
            pairs = ((key, getattr(old, key), getattr(card, key)) for key in _MECHANICS)
            told = (
                f"{key} {_shown(was)} to {_shown(now)}" for key, was, now in pairs if was != now
            )
            yield f"{name}: {', '.join(told)}."
    yield from (
        f"{card.id} {card.name}".strip() + " is gone." for card in before if card.id not in after
    )


def target_changes(before: Study, after: Study) -> list[tuple[str, str, str]]:
    """Each target's name, its figure before, and its figure now."""
    old = {target.name: f"{target.measured}: {target.verdict}" for target in before.targets()}
    return [
        (target.name, old.get(target.name, "-"), f"{target.measured}: {target.verdict}")
        for target in after.targets()
    ]


def clear_changes(before: Study, after: Study) -> list[tuple[str, Estimate, Estimate]]:
    """The shares whose intervals do not overlap, the largest change first."""
    old, new = _shares(before), _shares(after)
    changed = [
        (name, old[name], now)
        for name, now in new.items()
        if name in old and (now.low > old[name].high or now.high < old[name].low)
    ]
    return sorted(changed, key=lambda row: -abs(row[2].value - row[1].value))


def _shares(study: Study) -> dict[str, Estimate]:
    table = study.tables[0]
    return {
        **{f"wins by {plan}": share for plan, share in table.winners.plans.items()},
        **{f"games ended by {ending}": share for ending, share in table.endings.items()},
        **{f"games with {one.card.id} played": one.played for one in table.cards},
    }


def _shown(value: object) -> str:
    return "none" if value in (None, "") else str(value).lower()
