"""Facts, chances and margins in the player's language."""

from collections.abc import Sequence

from aquatica.cards import CardSet, ability_text, card_name, points_text
from aquatica.coach.facts import Claim, Fact
from aquatica.game import Move, Verb
from aquatica.text.i18n import _, ngettext


def percent(share: float) -> str:
    """Whole percent, but never a certainty that is not one."""
    if 0.995 <= share < 1 - 1e-9:
        return ">99%"
    return "<1%" if 1e-9 < share <= 0.005 else f"{share:.0%}"


def signed(number: float) -> str:
    return f"{round(number, 1) + 0.0:+.1f}"


def signed_percent(share: float) -> str:
    return f"{round(share * 100):+d}%".replace("+0%", "0%")


def listed(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("{first} and {last}").format(first=_(", ").join(parts[:-1]), last=parts[-1])


def names(cards: CardSet, ids: Sequence[str]) -> str:
    return listed([card_name(cards[card]) for card in ids])


def if_you(cards: CardSet, move: Move) -> str:
    """A move as the condition of a sentence."""
    message = {
        Verb.PLAY: _("if you play {card}"),
        Verb.BUY: _("if you buy {card}"),
        Verb.SWAP: _("if you swap away {card}"),
        Verb.CAST: _("if you cast {card}"),
        Verb.RECOVER: _("if you recover"),
        Verb.PASS: _("if you pass"),
        Verb.END: _("if you end the turn now"),
        Verb.USE: _("if you use the ability"),
        Verb.SKIP: _("if you skip the ability"),
        Verb.REPLACE: _("if you give up {card}"),
        Verb.DISCARD: _("if you discard {card}"),
        Verb.TAKE: _("if you take {card}"),
        Verb.DRAW: _("if you draw from pile {tier}"),
    }[move.verb]
    return message.format(card=card_name(cards[move.card]) if move.card else "", tier=move.tier)


def tell(fact: Fact, cards: CardSet) -> str:
    """One sentence, addressed to the player whose turn it is about."""
    return _template(fact).format(
        n=fact.amount,
        other=fact.other,
        seat=fact.seat,
        cards=names(cards, fact.cards),
        points=points_text(cards[fact.cards[0]]) if fact.cards else "",
        ability=ability_text(cards[fact.cards[0]]) if fact.cards else "",
    )


def _template(fact: Fact) -> str:
    n, other = fact.amount or 0, fact.other or 0
    match fact.claim:
        case Claim.WINS:
            return _("Ends the game with a win, {n} to {other}.")
        case Claim.TIES:
            return _("Ends the game with a shared win, at {n}.")
        case Claim.LOSES:
            return _("Ends the game with a loss, {n} to {other}.")
        case Claim.DENIES_ROOM:
            return _(
                "Takes {cards}, which would give seat {seat} room for the sixth creature that "
                "ends the game."
            )
        case Claim.MAKES_ROOM:
            return _("Makes room for a sixth creature, so you can end the game.")
        case Claim.LEVEL if fact.cards:
            return _("Reaches level {n}, which unlocks {cards} in your hand.")
        case Claim.LEVEL:
            return _("Reaches level {n}.")
        case Claim.OPENS_SPELLS:
            return ngettext(
                "Level {n} unlocks {other} spell.", "Level {n} unlocks {other} spells.", other
            )
        case Claim.GETS:
            return ngettext(
                "{cards} is within your level, and worth {n} point beside your cards.",
                "{cards} is within your level, and worth {n} points beside your cards.",
                n,
            )
        case Claim.GETS_FOR_LATER:
            return ngettext(
                "{cards} waits for level {other}, and is worth {n} point beside your cards.",
                "{cards} waits for level {other}, and is worth {n} points beside your cards.",
                n,
            )
        case Claim.POINTS:
            return ngettext(
                "Scores {n} point, for a total of {other}.",
                "Scores {n} points, for a total of {other}.",
                n,
            )
        case Claim.DENIES_POINTS:
            return _("Keeps {cards} from seat {seat}, to whom it is worth {n} points.")
        case Claim.FIRST_CREATURE:
            return _("Puts down your first creature, so the next one raises your level.")
        case Claim.GROWS:
            return _("{cards} scores {points}, which is {n} so far.")
        case Claim.LASTING:
            return _("{cards} starts to work for you. {ability}")
        case Claim.NEW_CORALS:
            return ngettext("Gains {n} coral for good.", "Gains {n} corals for good.", n)
        case Claim.DRAINS:
            return _("Drains the ready corals of seat {seat} from {other} to {n}.")
