"""The balance report as one HTML file. Its plots are inline SVG, so it needs nothing else."""

import math
from html import escape

from aquatica.arena.balance.measures import Measures
from aquatica.arena.balance.report import Section, heading, label, sections
from aquatica.arena.balance.study import Study
from aquatica.stats import Estimate
from aquatica.text.typed import printable

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #17303c; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 .5rem; border-bottom: 1px solid #cfdde3 }
p { margin: .3rem 0 }
section { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .15rem 1.2rem .15rem 0; white-space: nowrap }
td svg { display: block }
figure { margin: 1rem 0 } figure svg { width: 100%; max-width: 720px }
svg text { font-size: 12px; fill: #47606b; text-anchor: middle }
.track { fill: #eef3f5 } .band { fill: #c4e8cd } .mark { fill: #2a7fa5 }
.whisker { stroke: #10242d; stroke-width: 1.5 } .grid { stroke: #dde6ea }
.bad, svg text.bad { color: #b3261e; fill: #b3261e; font-weight: 600 }
"""
_BAD_CELLS = ("MISS", "dead", "dominant")
_BAR_WIDTH = 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 700, 20, 260


def to_html(study: Study) -> str:
    main = study.tables[0]
    figures = {"Game length": _lengths(main), "Cards": _card_map(main)}
    title = _text(f"Balance of {main.setup.cards.name}")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
            *(f"<p>{_text(line)}</p>" for line in heading(study)),
            "<p>Bars run from 0 to 100%. The line is the interval, and green is the target.</p>",
            *(_section(part, figures.get(part.title, "")) for part in sections(study)),
            "</html>\n",
        ]
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _section(section: Section, figure: str) -> str:
    parts = [f"<section><h2>{_text(section.title)}</h2>"]
    parts += [f"<p>{_text(note)}</p>" for note in section.notes]
    parts.append(figure)
    if section.table:
        columns, *rows = section.table
        head = [f"<th>{_text(name)}</th>" for name in columns]
        body = [[_cell(cell) for cell in row] for row in rows]
        if section.bars:
            head.append(f"<th>{_text(columns[1]) if section.title == 'Cards' else ''}</th>")
            for cells, share in zip(body, section.bars, strict=True):
                cells.append(f"<td>{_bar(share, section.band)}</td>")
        parts += ["<table>", *(f"<tr>{''.join(row)}</tr>" for row in [head, *body]), "</table>"]
    return "\n".join([*parts, "</section>"])


def _cell(text: str) -> str:
    style = ' class="bad"' if text.startswith(_BAD_CELLS) else ""
    return f"<td{style}>{_text(text)}</td>"


def _bar(share: Estimate, band: tuple[float, float] | None) -> str:
    def box(style: str, start: float, end: float, inset: int) -> str:
        return (
            f'<rect class="{style}" x="{start:.1%}" width="{end - start:.1%}" '
            f'y="{inset}" height="{18 - 2 * inset}"/>'
        )

    return (
        f'<svg width="{_BAR_WIDTH}" height="18" aria-hidden="true">{box("track", 0, 1, 0)}'
        f"{box('band', *band, 0) if band else ''}{box('mark', 0, share.value, 4)}"
        f'<line class="whisker" x1="{share.low:.1%}" x2="{share.high:.1%}" y1="9" y2="9"/></svg>'
    )


def _lengths(table: Measures) -> str:
    """A histogram of the turns a player."""
    shortest, count = min(table.lengths), max(table.lengths) - min(table.lengths) + 1
    width = (_RIGHT - _LEFT) / count
    top = 5 * math.ceil(20 * max(table.lengths.values()) / table.games)
    marks = [_y_tick(_y(step / 5), f"{top * step // 5}%") for step in range(6)]
    for place in range(count):
        turns, x = shortest + place, _LEFT + place * width
        share = table.lengths.get(turns, 0) / table.games
        y = _y(100 * share / top)
        marks.append(
            f'<rect class="mark" x="{x:.1f}" y="{y:.1f}" width="{0.9 * width:.1f}" '
            f'height="{_BOTTOM - y:.1f}"><title>{turns} turns: {share:.1%}</title></rect>'
        )
        if place % math.ceil(count / 20) == 0:
            marks.append(_x_tick(x + 0.45 * width, str(turns)))
    return _figure(marks, "turns a player", "share of games")


def _card_map(table: Measures) -> str:
    """Each card that can be held, by how often it is played and what holding it is worth."""
    cards = [card for card in table.cards if math.isfinite(card.holding.value)]
    reach = 10 * max((math.ceil(10 * abs(card.holding.value)) for card in cards), default=0) or 10
    marks = [_y_tick(_y(step / 4), f"{reach * (step - 2) // 2:+}") for step in range(5)]
    marks += [_x_tick(_x(step / 5), f"{step / 5:.0%}") for step in range(6)]
    for card in cards:
        x, y = _x(card.played.value), _y(0.5 + 50 * card.holding.value / reach)
        marks.append(
            f'<circle class="{"bad" if card.flag else "mark"}" cx="{x:.1f}" cy="{y:.1f}" r="4">'
            f"<title>{_text(label(card.card))}</title></circle>"
        )
        if card.flag:
            marks.append(
                f'<text class="bad" x="{x:.1f}" y="{y - 7:.1f}">{_text(card.card.id)}</text>'
            )
    return _figure(marks, "played in this share of games", "holding it, in points of chance")


def _x(fraction: float) -> float:
    return _LEFT + fraction * (_RIGHT - _LEFT)


def _y(fraction: float) -> float:
    return _BOTTOM - fraction * (_BOTTOM - _TOP)


def _x_tick(x: float, text: str) -> str:
    return f'<text x="{x:.1f}" y="{_BOTTOM + 16}">{text}</text>'


def _y_tick(y: float, text: str) -> str:
    return (
        f'<line class="grid" x1="{_LEFT}" x2="{_RIGHT}" y1="{y:.1f}" y2="{y:.1f}"/>'
        f'<text x="{_LEFT - 20}" y="{y + 4:.1f}">{text}</text>'
    )


def _figure(marks: list[str], across: str, up: str) -> str:
    return (
        f'<figure><svg viewBox="0 0 720 300" role="img" aria-label="{up}, by {across}">'
        f'{"".join(marks)}<text x="{_x(0.5)}" y="296">{across}</text>'
        f'<text transform="translate(12 {_y(0.5)}) rotate(-90)">{up}</text></svg></figure>'
    )
