"""How near each ending is."""

from dataclasses import dataclass

from aquatica.cards import Kind
from aquatica.coach.facts import tier3_left
from aquatica.engine import layout
from aquatica.game import View
from aquatica.text.i18n import _, ngettext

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


def ending_text(ending: str) -> str:
    """Why a game is over."""
    return {
        "level": _("A player has reached level 6."),
        "tier3": _("Column 3 has no card left."),
        "spells": _("The last spell has been cast."),
        "stalled": _("Every player has passed."),
    }[ending]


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
