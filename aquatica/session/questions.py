"""What a person is asked on their own move, in any front end."""

from aquatica.cards import card_name
from aquatica.game import View
from aquatica.text.i18n import _, ngettext


def question(view: View) -> str:
    own = view.seats[view.seat - 1]
    card = card_name(view.cards[view.pending]) if view.pending else ""
    match view.phase:
        case "main":
            text = ngettext(
                "Your move, with {n} coral ready.", "Your move, with {n} corals ready.", own.ready
            )
        case "after":
            text = ngettext(
                "Anything more, with {n} coral ready?",
                "Anything more, with {n} corals ready?",
                own.ready,
            )
        case "replace":
            text = _("Which card makes room for {card}?")
        case "ability":
            text = _("Use the ability of {card}?")
        case "sacrifice":
            text = _("Which card do you discard for points?")
        case "take":
            text = _("Which card do you take?")
        case "trim":
            text = _("Your hand is over 5 cards. Which do you discard?")
        case _:
            text = _("Fill your hand: you hold {held} of 5 cards.")
    return text.format(n=own.ready, card=card, held=own.hand_size)
