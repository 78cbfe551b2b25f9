"""Hints, comparisons and what is known of the opponents."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from aquatica.cli.screen.cards import Flow, label
from aquatica.cli.screen.console import hanging, heading, indented, plain
from aquatica.coach.endings import endings
from aquatica.coach.hands import estimate_hands
from aquatica.coach.option import Option
from aquatica.coach.verdicts import Advice, Comparison
from aquatica.coach.wording import percent, signed
from aquatica.game import View
from aquatica.text.i18n import _

_BAR = 10


def hint(advice: Advice, change_of_plan: str = "") -> Group:
    options = (advice.best, *advice.alternatives)
    rows = [(plain(_("Best"), "good"), _option(advice.best))]
    rows += [(plain(_("Or"), "faint"), _option(option)) for option in options[1:]]
    notes = (plain(note, "warning") for note in (advice.threat_text, change_of_plan) if note)
    return Group(heading(_("Hint")), hanging(*rows), plain(advice.verdict, "heading"), *notes)


def ranking(advice: Advice) -> Group:
    """Every move, with the search's figures."""
    table = Table(box=None, pad_edge=False, header_style="faint")
    table.add_column(_("move"), overflow="fold")
    for title in (_("chance to win"), _("margin"), _("visits")):
        table.add_column(title, justify="right")
    for option in advice.options:
        card = option.move.card
        move = f"{option.move.verb} " if card else str(option.move)
        table.add_row(
            Text.assemble(move, label(option.view.cards[card]) if card else ""),
            option.chance if option.proven else f"{option.chance} ±{_spread(option):>3}",
            signed(option.margin),
            str(option.visits),
        )
    return Group(heading(_("All moves")), table)


def why_not(comparison: Comparison, title: str | None = None) -> Group:
    is_best = comparison.best.move == comparison.idea.move
    rows = [(plain(_("Yours"), "warning"), _option(comparison.idea, "heading" if is_best else ""))]
    if not is_best:
        rows.append((plain(_("Best"), "good"), _option(comparison.best)))
    title = title or _("Why not {move}?").format(move=comparison.idea.move)
    return Group(heading(title), hanging(*rows), plain(comparison.verdict, "heading"))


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


def _option(option: Option, style: str = "heading") -> Text:
    figures = _("Chance to win {win} ± {spread}, margin {margin}").format(
        win=percent(option.win), spread=_spread(option), margin=signed(option.margin)
    )
    if option.proven:
        figures = _("Proven: {result}").format(result=option.chance)
    elif option.too_close:
        figures = _("{figures}: too close to call").format(figures=figures)
    lines = [plain(option.turn, style), plain(figures, "key"), plain(option.reason)]
    return Text("\n").join(lines)


def _spread(option: Option) -> str:
    return f"{option.uncertainty and max(option.uncertainty, 0.01):.0%}"


def _bar(share: float) -> Text:
    filled = round(share * _BAR)
    return Text.assemble(("█" * filled, "warning"), ("·" * (_BAR - filled), "faint"))
