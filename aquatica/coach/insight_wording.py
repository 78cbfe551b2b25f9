"""Plans and threats in the player's language."""

from aquatica.cards import CardSet, card_name
from aquatica.coach.insights import Insight, Point, Threat
from aquatica.coach.wording import names
from aquatica.text.i18n import _, ngettext


def tell_insight(insight: Insight, cards: CardSet) -> str:
    """A sentence, with how often it came true after this turn and after the other."""
    sentence = _template(insight, cards).format(
        card=card_name(cards[insight.card]) if insight.card else "",
        seat=insight.seat,
        n=insight.rounds,
        points=round(insight.share - insight.rival_share),
    )
    if insight.point is Point.GAINS:
        return sentence
    odds = _("{sentence} ({share} of futures, against {rival})")
    shares = {"share": f"{insight.share:.0%}", "rival": f"{insight.rival_share:.0%}"}
    return odds.format(sentence=sentence.removesuffix("."), **shares) + "."


def tell_threat(threat: Threat, cards: CardSet) -> str:
    parts = []
    if threat.share >= 0.4:
        message = ngettext(
            "Seat {seat} threatens to win within about {n} turn ({share} of futures).",
            "Seat {seat} threatens to win within about {n} turns ({share} of futures).",
            threat.rounds,
        )
        parts.append(message.format(seat=threat.seat, n=threat.rounds, share=f"{threat.share:.0%}"))
    if threat.gain > threat.own_gain or not parts:
        message = _(
            "Where you go on to lose, seat {seat} gains about {gain} more points, and you {own}."
        )
        parts.append(message.format(seat=threat.seat, gain=threat.gain, own=threat.own_gain))
    if threat.cards:
        parts.append(_("Watch for {cards}.").format(cards=names(cards, threat.cards)))
    return " ".join(parts)


def _template(insight: Insight, cards: CardSet) -> str:
    rounds = insight.rounds or 0
    match insight.point:
        case Point.STOPS_ENDING:
            return _("Makes it harder for seat {seat} to end the game next turn and win.")
        case Point.TAKES_NEEDED:
            return _("Takes {card}, which seat {seat} needs to end the game next turn and win.")
        case Point.RACES if insight.ending == "level":
            return ngettext(
                "Heads for level 6 within {n} turn, while you lead.",
                "Heads for level 6 within {n} turns, while you lead.",
                rounds,
            )
        case Point.RACES:
            return ngettext(
                "Heads for the end of the game within {n} turn, while you lead.",
                "Heads for the end of the game within {n} turns, while you lead.",
                rounds,
            )
        case Point.PAYS_FOR:
            return _("Next turn this pays for {card}.")
        case Point.NEXT_CARD:
            return _("Sets up {card} for your next turn.")
        case Point.DENIES:
            return _("Seat {seat} no longer gets {card} next turn.")
        case Point.DELAYS:
            return _("Seat {seat} then spends its next turn recovering.")
        case Point.PROLONGS:
            return _("Lowers the risk of losing within {n} turns.")
        case Point.SOON_CARD:
            return _("Brings {card} into play within three turns.")
        case Point.SAVES_A_TURN:
            return _("Spares you spending your next turn recovering.")
        case Point.KEEPS_PLAYING:
            return _("Gives you a card worth playing next turn.")
        case Point.GAINS:
            return ngettext(
                "Three turns on, you are about {points} point better off than after the other.",
                "Three turns on, you are about {points} points better off than after the other.",
                round(insight.share - insight.rival_share),
            )
