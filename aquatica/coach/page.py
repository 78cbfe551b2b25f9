"""A review as one HTML file, which needs no script and no network."""

from collections.abc import Collection, Sequence
from html import escape

from aquatica.coach import report
from aquatica.coach.review import Decision, Review
from aquatica.coach.wording import names as card_names
from aquatica.coach.wording import percent
from aquatica.game.turns import round_of
from aquatica.text.i18n import _, language
from aquatica.text.typed import printable

_STYLE = """
:root { color-scheme: light dark; --ink: #14303d; --paper: #fff; --soft: #4d6773; --line: #d5e1e6;
  --panel: #f3f8fa; --inaccuracy: #8a6d00; --mistake: #b45309; --blunder: #b3261e;
  --seat1: #0b6e99; --seat2: #a23b72; --seat3: #2e7d32; --seat4: #6a4fb3 }
@media (prefers-color-scheme: dark) { :root { --ink: #e3eef2; --paper: #0e1d25; --soft: #9db4be;
  --line: #2a424e; --panel: #152a35; --inaccuracy: #e3c74f; --mistake: #f5a04c; --blunder: #ff8a80;
  --seat1: #5cc0ee; --seat2: #f08fc0; --seat3: #81c784; --seat4: #b7a3f0 } }
body { font: 16px/1.55 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 50rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 .6rem; font-size: 1.2rem } h3 { margin: 0; font-size: 1rem }
p { margin: .3rem 0 } .soft, summary { color: var(--soft) } summary { cursor: pointer }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .8rem; text-align: end; border-bottom: 1px solid var(--line) }
th[scope=row] { text-align: start; font-weight: 400; padding-inline-start: 0 }
svg { direction: ltr } figure { margin: 0 } figure > svg { width: 100% }
svg text { font-size: 13px; fill: var(--soft); text-anchor: middle }
.grid { stroke: var(--line) } .seat { fill: none; stroke-width: 2.5; stroke-linejoin: round }
.key { white-space: nowrap; margin-inline-end: 1.2rem }
a circle { fill: var(--mark); stroke: var(--paper); stroke-width: 2 }
svg a text { fill: var(--paper); font-size: 11px; font-weight: 700 }
article { background: var(--panel); border-inline-start: 4px solid var(--mark); margin: .7rem 0;
  padding: .6rem .9rem; border-radius: 4px; overflow-wrap: anywhere }
article:target { outline: 2px solid var(--mark) } h3 b { color: var(--mark) }
.inaccuracy { --mark: var(--inaccuracy) } .mistake { --mark: var(--mistake) }
.blunder { --mark: var(--blunder) }
"""
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 705, 15, 265
_DASHES = ("none", "7 4", "2 4", "10 3 2 3")


def review_html(review: Review, names: Sequence[str], seats: Collection[int]) -> str:
    """`seats` are those whose decisions are listed."""
    marked, title = review.marked(seats), _text(_("Review of a game of Aquatica"))
    swings = [report.luck_text(review, event, names) for event in review.swings(5)]
    nothing = f"<p>{_text(_('No decision cost enough to be marked.'))}</p>"
    direction = "rtl" if language() == "fa" else "ltr"
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{language()}" dir="{direction}">',
            '<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n<main>\n<h1>{title}</h1>",
            _heading(_("Chance to win")),
            _graph(review, names, marked),
            _heading(_("Luck and skill")),
            _table(review, names),
            f'<p class="soft">{_text(report.legend())}</p>',
            _heading(_("The cards that mattered most")),
            "<ul>" + "".join(f"<li>{_text(swing)}</li>" for swing in swings) + "</ul>",
            _heading(_("Decisions to learn from")),
            *([_article(decision, names) for decision in marked] or [nothing]),
            "</main>\n</html>\n",
        ]
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _heading(title: str) -> str:
    return f"<h2>{_text(title)}</h2>"


def _table(review: Review, names: Sequence[str]) -> str:
    head = "".join(f'<th scope="col">{_text(name)}</th>' for name in names)
    rows = [
        f'<tr><th scope="row">{_text(title)}</th>'
        + "".join(f'<td><bdi dir="ltr">{_text(value)}</bdi></td>' for value in values)
        + "</tr>"
        for title, values in report.summary_rows(review)
    ]
    return "\n".join([f"<table><tr><td></td>{head}</tr>", *rows, "</table>"])


def _stroke(seat: int) -> str:
    return f'class="seat" stroke="var(--seat{seat})" stroke-dasharray="{_DASHES[seat - 1]}"'


def _graph(review: Review, names: Sequence[str], marked: Sequence[Decision]) -> str:
    game, turns = review.game, max(1, review.graph[-1].turn)

    def x(turn: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / turns, 1)

    def y(win: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * win, 1)

    parts = []
    for win in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path class="grid" d="M{_LEFT} {y(win)}H{_RIGHT}"/>')
        parts.append(f'<text x="22" y="{y(win) + 4}">{percent(win)}</text>')
    for turn in range(1, turns + 1, game.players * (1 + turns // game.players // 20)):
        parts.append(
            f'<text x="{x(turn)}" y="{_BOTTOM + 20}">{round_of(turn, game.players)}</text>'
        )
    parts.append(f'<text x="{x(turns // 2)}" y="{_BOTTOM + 40}">{_text(_("round"))}</text>')
    for seat in range(1, game.players + 1):
        points = " ".join(f"{x(at.turn)},{y(at.win[seat - 1])}" for at in review.graph)
        parts.append(f'<polyline {_stroke(seat)} points="{points}"/>')
    for decision in sorted(marked, key=lambda one: one.loss):
        assert decision.mark
        across, up = x(decision.turn), y(review.graph[decision.turn].win[decision.seat - 1])
        parts.append(
            f'<a class="{decision.mark}" href="#move-{decision.entry}">'
            f"<title>{_text(report.headline(decision, names))}</title>"
            f'<circle cx="{across}" cy="{up}" r="10"/>'
            f'<text x="{across}" y="{up + 4}">{report.SIGNS[decision.mark]}</text></a>'
        )
    keys = [
        f'<span class="key"><svg width="30" height="10" aria-hidden="true">'
        f'<path {_stroke(seat)} d="M0 5H30"/></svg> {_text(name)}</span>'
        for seat, name in enumerate(names, 1)
    ]
    label = _text(_("Chance to win"))
    opening = f'<figure><svg viewBox="0 0 720 312" role="group" aria-label="{label}">'
    return "\n".join([opening, *parts, "</svg><figcaption>", *keys, "</figcaption></figure>"])


def _article(decision: Decision, names: Sequence[str]) -> str:
    assert decision.mark
    view = decision.view
    known = [_("In hand: {cards}.").format(cards=card_names(view.cards, view.hand) or "–")]
    for seat in view.seats:
        message = _("{name}: score {score}, level {level}, ready corals {ready}. In play: {cards}.")
        cards = card_names(view.cards, (*seat.creatures, *seat.buildings, *seat.spells)) or "–"
        standing = {"score": seat.score, "level": seat.level, "ready": seat.ready}
        known.append(message.format(name=names[seat.seat - 1], cards=cards, **standing))
    for tier, column in enumerate(view.columns, 1):
        cards = card_names(view.cards, column) or "–"
        known.append(_("Column {tier}: {cards}.").format(tier=tier, cards=cards))
    summary = _("What the player could see")
    return "\n".join(
        [
            f'<article class="{decision.mark}" id="move-{decision.entry}">',
            f'<h3><b dir="ltr">{report.SIGNS[decision.mark]}</b> '
            f"{_text(report.headline(decision, names))}</h3>",
            *(f"<p>{_text(line)}</p>" for line in report.better_turn(decision)),
            f"<details><summary>{_text(summary)}</summary>",
            *(f"<p>{_text(line)}</p>" for line in known),
            "</details></article>",
        ]
    )
