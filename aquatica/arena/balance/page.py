"""The balance report as one HTML file. Its plots are inline SVG, so it needs nothing else."""

import math
from collections.abc import Sequence

from aquatica.arena.balance.changes import label
from aquatica.arena.balance.measures import CardMeasures, Measures
from aquatica.arena.balance.report import heading, sections
from aquatica.arena.balance.study import Study
from aquatica.reports.chart import Axis, Chart
from aquatica.reports.html import render


def to_html(study: Study) -> str:
    main = study.tables[0]
    held = [card for card in main.cards if math.isfinite(card.holding.value)]
    return render(
        "balance.html",
        main=main,
        heading=heading(study),
        sections=sections(study),
        lengths=_lengths(main),
        held=held,
        card_map=_card_map(held),
        label=label,
    )


def _lengths(table: Measures) -> Chart:
    """For a histogram of the turns a player."""
    least, most = min(table.lengths), max(table.lengths)
    turns = range(least, most + 1, 1 + (most - least) // 20)
    top = math.ceil(20 * max(table.lengths.values()) / table.games) / 20
    return Chart(
        Axis("turns a player", least - 0.5, most + 0.5, {n: str(n) for n in turns}),
        Axis("share of games", 0, top, {top * n / 5: f"{top * n / 5:.0%}" for n in range(6)}),
    )


def _card_map(cards: Sequence[CardMeasures]) -> Chart:
    """For each card that can be held, by how often it is played and what holding it is worth."""
    reach = max([1, *(math.ceil(10 * abs(card.holding.value)) for card in cards)]) / 10
    ticks = {reach * n / 2: f"{50 * reach * n:+.0f}" for n in range(-2, 3)}
    return Chart(
        Axis("played in this share of games", 0, 1, {n / 5: f"{n / 5:.0%}" for n in range(6)}),
        Axis("holding it, in points of chance", -reach, reach, ticks),
    )
