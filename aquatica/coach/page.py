"""A review as one HTML file, which needs no script and no network."""

from collections.abc import Collection, Sequence

from aquatica.coach import report
from aquatica.coach.review import Review
from aquatica.coach.story import story
from aquatica.coach.wording import names as card_names
from aquatica.coach.wording import percent
from aquatica.game import View
from aquatica.game.turns import round_of
from aquatica.reports.chart import Axis, Chart
from aquatica.reports.html import render
from aquatica.text.i18n import _


def review_html(review: Review, names: Sequence[str], seats: Collection[int]) -> str:
    """`seats` are those whose decisions are listed."""
    players, turns = review.game.players, max(1, review.graph[-1].turn)
    ticks = range(0, turns, players * (1 + turns // players // 20))
    chart = Chart(
        Axis(_("round"), 0, turns, {turn: str(round_of(turn + 1, players)) for turn in ticks}),
        Axis(_("Chance to win"), 0, 1, {step / 4: percent(step / 4) for step in range(5)}),
    )
    return render(
        "review.html",
        review=review,
        names=names,
        story=story(review, min(seats), names),
        marked=review.marked(seats),
        notable=review.notable(seats),
        chart=chart,
        report=report,
        describe=_describe,
    )


def _describe(view: View, names: Sequence[str]) -> list[str]:
    known = [_("In hand: {cards}.").format(cards=card_names(view.cards, view.hand) or "–")]
    for seat in view.seats:
        message = _("{name}: score {score}, level {level}, ready corals {ready}. In play: {cards}.")
        cards = card_names(view.cards, (*seat.creatures, *seat.buildings, *seat.spells)) or "–"
        standing = {"score": seat.score, "level": seat.level, "ready": seat.ready}
        known.append(message.format(name=names[seat.seat - 1], cards=cards, **standing))
    for tier, column in enumerate(view.columns, 1):
        cards = card_names(view.cards, column) or "–"
        known.append(_("Column {tier}: {cards}.").format(tier=tier, cards=cards))
    return known
