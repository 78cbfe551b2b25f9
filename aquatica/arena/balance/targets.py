"""What a card set worth playing looks like, and whether this one does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from aquatica.arena.balance.measures import NEARLY_ALWAYS, RARELY, Measures
from aquatica.arena.balance.sources import HABITATS, MARKER, SPELLS
from aquatica.cards import CardSet
from aquatica.reports.figures import interval, percent
from aquatica.stats import Estimate

WINNING_SCORE = (35, 90)
TURNS = (12, 25)
NEVER_BUY = 0.42
FIRST_SEAT = 0.60
SEAT_SLACK = 0.02
LARGEST_SOURCE = 0.45
SMALLEST_SOURCE = 0.12
LEADS_OFTEN = 0.10
BEST_CARDS_SHARE = 0.30
COMMONEST_PRICE = 0.35
DEAREST = 8
DESIGNS = 80 / 102


@dataclass(frozen=True)
class Target:
    name: str
    wanted: str
    measured: str
    met: bool
    clear: bool
    """Whether the whole interval agrees, so that more games are unlikely to change `met`."""

    @property
    def verdict(self) -> str:
        return ("pass" if self.met else "MISS") + ("" if self.clear else ", near the limit")


def check_targets(tables: Sequence[Measures], never_buy: Estimate | None) -> list[Target]:
    """The first of `tables` is checked in full, and the others on their seats and length."""
    main = tables[0]
    score = main.winners.median_score
    targets = [_exact("winning score, median", "{}-{}", WINNING_SCORE, score), *map(_turns, tables)]
    targets += [*_sources(main), *_designs(main.setup.cards)]
    if never_buy is not None:
        # At a bigger table it is one seat among several, so the limit shrinks with the even share.
        limit = NEVER_BUY * 2 / main.setup.players
        name, wanted = "a bot that never buys", f"at most {100 * limit:.3g}%"
        targets.append(_target(name, wanted, percent(never_buy), [never_buy], 0, limit))
    rare = sum(card.played.value < RARELY for card in main.cards)
    common = sum(card.played.value > NEARLY_ALWAYS for card in main.cards)
    return [
        *targets,
        _exact(f"cards played in under {RARELY:.0%} of games", "at most {1}", (0, 4), rare),
        _exact(f"cards played in over {NEARLY_ALWAYS:.0%} of games", "at most {1}", (0, 1), common),
        *map(_seats, tables),
    ]


def seat_band(players: int) -> tuple[float, float]:
    return 1 / players - SEAT_SLACK, 1 / players + SEAT_SLACK


def _seats(table: Measures) -> Target:
    """With no head start the first seat may lead; with one, the seats should be even."""
    players, first = table.setup.players, table.seats[0]
    if not table.setup.rules.head_start:
        limit = FIRST_SEAT * 2 / players
        name, wanted = f"first seat, {players} players", f"under {100 * limit:.3g}%"
        return _target(name, wanted, percent(first), [first], 0, limit)
    band, measured = seat_band(players), " ".join(f"{seat.value:.1%}" for seat in table.seats)
    return _target(f"every seat, {players} players", _band(*band), measured, table.seats, *band)


def _turns(table: Measures) -> Target:
    name = f"turns a player, {table.setup.players} players"
    wanted = "{}-{}".format(*TURNS)
    return _target(name, wanted, interval(table.turns, ".1f"), [table.turns], *TURNS)


def _sources(table: Measures) -> Iterator[Target]:
    winners = table.winners
    for source in (HABITATS, SPELLS, MARKER):
        share = winners.shares[source]
        band = (0 if source == HABITATS else SMALLEST_SOURCE, LARGEST_SOURCE)
        yield _target(
            f"{source}: share of the winner's points", _band(*band), percent(share), [share], *band
        )
    leading = sum(often.value >= LEADS_OFTEN for often in winners.leads.values())
    yield _exact(f"sources that lead in {LEADS_OFTEN:.0%} of wins", "at least {0}", (3, 4), leading)
    best = sum(winners.best_cards.values())
    yield _exact(
        "the eight best cards' share", "at most {1:.0%}", (0, BEST_CARDS_SHARE), best, ".1%"
    )


def _designs(cards: CardSet) -> Iterator[Target]:
    [(_price, count)] = Counter(card.cost for card in cards).most_common(1)
    limits = (0, COMMONEST_PRICE)
    yield _exact(
        "cards at the commonest price", "at most {1:.0%}", limits, count / len(cards), ".0%"
    )
    dear = sum(card.cost > DEAREST for card in cards)
    yield _exact(f"cards priced over {DEAREST}", "none", (0, 0), dear)
    designs = len({replace(card, id="", habitat=None).mechanics for card in cards})
    limits = (round(DESIGNS * len(cards)), len(cards))
    yield _exact("different designs, habitat apart", "at least {0}", limits, designs)


def _exact(
    name: str, wanted: str, limits: tuple[float, float], value: float, form: str = ""
) -> Target:
    """For a figure that comes with no interval. `wanted` is formatted with the limits."""
    met = limits[0] <= value <= limits[1]
    return Target(name, wanted.format(*limits), format(value, form), met, clear=True)


def _target(
    name: str, wanted: str, measured: str, estimates: Sequence[Estimate], low: float, high: float
) -> Target:
    met = all(low <= estimate.value <= high for estimate in estimates)
    surely_met = all(low <= estimate.low and estimate.high <= high for estimate in estimates)
    surely_missed = any(estimate.high < low or high < estimate.low for estimate in estimates)
    return Target(name, wanted, measured, met, surely_met or surely_missed)


def _band(low: float, high: float) -> str:
    return f"{100 * low:.3g}-{100 * high:.3g}%"
