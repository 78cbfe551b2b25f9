"""How near each ending is."""

from collections.abc import Sequence
from dataclasses import dataclass

from aquatica.cards import Kind
from aquatica.coach.facts import tier3_left
from aquatica.engine import layout
from aquatica.game import Game, View
from aquatica.text.i18n import _, language, ngettext

_NEAR = {"level": 1, "tier3": 4, "spells": 3}
"""With this many left, or fewer, players are warned."""


@dataclass(frozen=True)
class Nearness:
    """`left` of `out_of` levels, cards, spells or passes remain until this ending."""

    ending: str
    left: int
    out_of: int
    sentence: str

    @property
    def is_near(self) -> bool:
        return self.left <= _NEAR.get(self.ending, 0)


def endings(view: View) -> tuple[Nearness, ...]:
    """In the order of the rules: `level`, `tier3`, `spells`, `stalled`."""
    tier3, spells = tier3_left(view), len(view.spells)
    passes = view.players - int(view.position.state["passes"])
    return (
        _by_level(view),
        Nearness(
            "tier3",
            tier3,
            sum(card.tier == 3 for card in view.cards),
            ngettext("Column 3 has {n} card left.", "Column 3 has {n} cards left.", tier3).format(
                n=tier3
            ),
        ),
        Nearness(
            "spells",
            spells,
            sum(card.kind == Kind.SPELL for card in view.cards),
            ngettext("{n} spell is left.", "{n} spells are left.", spells).format(n=spells),
        ),
        Nearness(
            "stalled",
            passes,
            view.players,
            ngettext(
                "{n} more pass would stall the game.",
                "{n} passes in a row would stall the game.",
                passes,
            ).format(n=passes),
        ),
    )


def ending_text(state: Game | View) -> str:
    """Why a game is over."""
    text = {
        "level": _("Seat {seat} has reached level 6, which ends the game at once."),
        "tier3": _("Seat {seat} took the last card of column 3, which ends the game at once."),
        "spells": _("Seat {seat} cast the last spell, which ends the game at once."),
        "stalled": _("Every player has passed."),
        "resigned": _("Seat {seat} has resigned."),
    }[state.ending or ""]
    return text.format(seat=state.resigned or state.mover)


def result_text(state: Game | View, names: Sequence[str]) -> str:
    winners = _(", ").join(names[seat - 1] for seat in state.winners)
    message = (
        _("{name} share the win, {scores}.") if state.winners[1:] else _("{name} wins, {scores}.")
    )
    if state.resigned:
        message = _("{name} wins by resignation.")
    between = " به " if language() == "fa" else "–"
    return message.format(
        name=winners, scores=between.join(map(str, sorted(state.scores, reverse=True)))
    )


def _by_level(view: View) -> Nearness:
    needed = layout.FINAL_LEVEL - (view.rules.level == "creatures+1")
    leader = max(view.seats, key=lambda seat: (len(seat.creatures), seat.limits[0]))
    left = needed - len(leader.creatures)
    if leader.limits[0] >= needed:
        sentence = ngettext(
            "Seat {seat} is {n} creature from level 6, and has room for it.",
            "Seat {seat} is {n} creatures from level 6, and has room for them.",
            left,
        )
    else:
        sentence = ngettext(
            "Seat {seat} is {n} creature from level 6, but needs a card that makes room.",
            "Seat {seat} is {n} creatures from level 6, but needs a card that makes room.",
            left,
        )
    return Nearness("level", left, needed, sentence.format(seat=leader.seat, n=left))
