"""Hints, comparisons and what is known of the opponents."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from aquatica.cli.screen.cards import Flow, label
from aquatica.cli.screen.console import hanging, heading, indented, plain
from aquatica.coach.contrast import parting
from aquatica.coach.endings import endings
from aquatica.coach.hands import estimate_hands
from aquatica.coach.option import Option
from aquatica.coach.verdicts import Advice, Comparison, standing
from aquatica.coach.wording import percent, signed, signed_percent
from aquatica.game import View
from aquatica.text.i18n import _

_BAR = 10


def hint(advice: Advice, change_of_advice: str = "") -> Group:
    best = advice.best
    rows: list[tuple[RenderableType, RenderableType]] = [
        (plain(_("Best"), "good"), _option(best, best.reason)),
        *_plan(best),
    ]
    if advice.race:
        rows.append((plain(_("Race"), "warning"), _lines(*map(plain, advice.race))))
    rows += [(plain(_("Or"), "faint"), _option(one, one.grounds)) for one in advice.alternatives]
    notes = [plain(note, "warning") for note in (advice.threat_text, change_of_advice) if note]
    verdict = [] if best.is_moot else [plain(advice.verdict, "heading")]
    top: list[RenderableType] = [heading(_("Hint")), plain(advice.standing, "key"), *verdict]
    return Group(*top, hanging(*rows), *notes, *_legend(best))


def ranking(advice: Advice) -> Group:
    """Every move, with what it gives up."""
    table = Table(box=None, pad_edge=False, header_style="faint")
    table.add_column(_("move"), overflow="fold")
    for title in (_("chance to win"), _("points"), _("visits")):
        table.add_column(title, justify="right")
    for option in advice.options:
        card, value = option.move.card, option.value
        move = f"{option.move.verb} " if card else str(option.move)
        gap = f"{signed_percent(-value.loss)} ±{option.gap_error:>4}"
        table.add_row(
            Text.assemble(move, label(option.view.cards[card]) if card else ""),
            option.chance if option.is_best or value.proven else gap,
            "" if option.is_best else signed(value.margin - advice.best.value.margin),
            str(value.visits),
        )
    return Group(heading(_("All moves"), _("against the best")), table)


def why_not(
    comparison: Comparison, title: str | None = None, idea_name: str | None = None
) -> Group:
    idea, best = comparison.idea, comparison.best
    rows: list[tuple[RenderableType, RenderableType]] = [
        (plain(idea_name or _("Yours"), "warning"), _option(idea, idea.grounds)),
        *_plan(idea),
    ]
    if not comparison.is_best:
        rows += [(plain(_("Best"), "good"), _option(best, best.reason)), *_plan(best)]
    moves = ", ".join(map(str, idea.line[: parting(idea.line, best.line) + 1]))
    return Group(
        heading(title or _("Why not {move}?").format(move=moves)),
        plain(standing(best.value), "key"),
        plain(comparison.verdict, "heading"),
        hanging(*rows),
        *_legend(best),
    )


def opponents(view: View, names: Sequence[str], every_card: bool = False) -> Group:
    parts: list[RenderableType] = []
    for hand in estimate_hands(view):
        parts.append(heading(names[hand.seat - 1]))
        parts.append(hanging(*(("-", plain(line)) for line in hand.sentences), gap=1))
        if every_card and hand.chances:
            items = [
                Text.assemble(label(view.cards[card]), " ", percent(chance))
                for card, chance in hand.chances.items()
            ]
            parts.append(indented(Flow(items)))
    return Group(*parts)


def ending_bars(view: View) -> Group:
    rows = [(_bar(1 - near.left / max(1, near.out_of)), near.sentence) for near in endings(view)]
    return Group(heading(_("How near the end is")), hanging(*rows))


def _option(option: Option, reason: str) -> Text:
    return _lines(
        plain(option.turn, "heading" if option.is_best else ""),
        plain(option.gap, "key"),
        plain(reason),
    )


def _plan(option: Option) -> list[tuple[RenderableType, RenderableType]]:
    """A row for each later turn: what to do, the corals before and after, and how sure it is."""
    table = Table(box=None, pad_edge=False, header_style="faint", padding=(0, 1))
    table.add_column(_("your next turns"), overflow="fold")
    table.add_column(_("corals"), justify="right", no_wrap=True, style="faint")
    table.add_column(_("how sure"), justify="right", no_wrap=True, style="faint")
    for row in option.plan:
        table.add_row(plain(row.text), f"{row.ready} > {row.left}", row.sure)
    parts: list[RenderableType] = [table] if option.plan else []
    parts += [plain(option.finish)] if option.finish else []
    return [(plain(_("Then"), "faint"), Group(*parts))] if parts else []


def _legend(option: Option) -> list[Text]:
    if not option.plan or not (futures := option.value.futures):
        return []
    message = _("The futures are {n} games played on from here, with the unseen cards shuffled.")
    return [plain(message.format(n=len(futures.leads)), "faint")]


def _lines(*lines: Text) -> Text:
    return Text("\n").join(filter(None, lines))


def _bar(share: float) -> Text:
    filled = round(share * _BAR)
    return Text.assemble(("█" * filled, "warning"), ("·" * (_BAR - filled), "faint"))
