"""What a card set worth playing looks like, and whether this one does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aquatica.arena.balance.measures import NEARLY_ALWAYS, RARELY, Measures
from aquatica.reports.figures import interval, percent
from aquatica.stats import Estimate

SEAT_SLACK = {2: 0.03, 3: 0.04, 4: 0.04}
TURNS = (14, 25)
NEVER_BUY = 0.35
MAIN_ENDING = 0.20
HABITAT = (0.18, 0.32)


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
    """The first of `tables` is judged in full, and the others on their seats and length."""
    main = tables[0]
    targets = [*map(_seats, tables), *map(_turns, tables)]
    if never_buy is not None:
        # At a bigger table it is one seat among several, so the limit shrinks with the even share.
        limit = NEVER_BUY * 2 / main.setup.players
        name, wanted = "a bot that never buys", f"at most {100 * limit:.3g}%"
        targets.append(_target(name, wanted, percent(never_buy), [never_buy], 0, limit))
    if main.setup.players == 2:
        targets += _endings(main)
    return [*targets, _cards(main), _habitats(main)]


def seat_band(players: int) -> tuple[float, float]:
    slack = SEAT_SLACK[players]
    return 1 / players - slack, 1 / players + slack


def _seats(table: Measures) -> Target:
    players = table.setup.players
    band = seat_band(players)
    if players == 2:
        first = table.seats[0]
        return _target("first seat, 2 players", _band(*band), percent(first), [first], *band)
    measured = " ".join(f"{seat.value:.1%}" for seat in table.seats)
    return _target(f"every seat, {players} players", _band(*band), measured, table.seats, *band)


def _turns(table: Measures) -> Target:
    name = f"turns a player, {table.setup.players} players"
    wanted = "{}-{}".format(*TURNS)
    return _target(name, wanted, interval(table.turns, ".1f"), [table.turns], *TURNS)


def _endings(table: Measures) -> Iterator[Target]:
    for ending in ("level", "tier3"):
        often, wanted = table.endings[ending], f"at least {MAIN_ENDING:.0%}"
        yield _target(f"games ended by {ending}", wanted, percent(often), [often], MAIN_ENDING, 1)


def _cards(table: Measures) -> Target:
    played = [card.played for card in table.cards]
    outside = sum(not RARELY <= often.value <= NEARLY_ALWAYS for often in played)
    measured = _spread(played) + (f", {outside} outside" if outside else "")
    band = (RARELY, NEARLY_ALWAYS)
    return _target("each card is played in", _band(*band), measured, played, *band)


def _habitats(table: Measures) -> Target:
    leads = list(table.habitats.values())
    return _target(
        "each habitat leads the winner", _band(*HABITAT), _spread(leads), leads, *HABITAT
    )


def _target(
    name: str, wanted: str, measured: str, estimates: Sequence[Estimate], low: float, high: float
) -> Target:
    met = all(low <= estimate.value <= high for estimate in estimates)
    surely_met = all(low <= estimate.low and estimate.high <= high for estimate in estimates)
    surely_missed = any(estimate.high < low or high < estimate.low for estimate in estimates)
    return Target(name, wanted, measured, met, surely_met or surely_missed)


def _band(low: float, high: float) -> str:
    return f"{100 * low:.3g}-{100 * high:.3g}%"


def _spread(estimates: Sequence[Estimate]) -> str:
    values = [estimate.value for estimate in estimates]
    return f"{min(values):.1%} to {max(values):.1%}"
