"""A review as one HTML file, which needs no script and no network."""

from collections.abc import Collection, Sequence

from aquatica.coach import report
from aquatica.coach.graph import chance_graph
from aquatica.coach.review import Review
from aquatica.coach.story import story
from aquatica.coach.wording import names as card_names
from aquatica.game import View
from aquatica.reports.html import render
from aquatica.text.i18n import _


def review_html(review: Review, names: Sequence[str], seats: Collection[int]) -> str:
    """`seats` are those whose decisions are listed."""
    return render(
        "review.html",
        review=review,
        names=names,
        story=story(review, min(seats), names),
        notable=review.notable(seats),
        graph=chance_graph(review, names, seats),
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
