"""How to play, in the player's language and under the house rules in force."""

from dataclasses import dataclass

from aquatica.cards import HouseRules
from aquatica.coach.strategy import strategy_points
from aquatica.errors import AquaticaError
from aquatica.text.i18n import _
from aquatica.text.typed import fold, nearest


@dataclass(frozen=True)
class Rule:
    """One rule. `term` is the move or house rule as it is typed, and is never translated."""

    text: str
    term: str = ""


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    points: tuple[Rule, ...]


def rulebook(rules: HouseRules) -> tuple[Chapter, ...]:
    return (
        _goal(rules),
        _turn(rules),
        _actions(rules),
        _cards(rules),
        _ending(),
        _house_rules(),
        Chapter("strategy", _("How to play well"), tuple(map(Rule, strategy_points()))),
    )


def find_chapter(rules: HouseRules, typed: str) -> Chapter:
    """The chapter whose key or title starts with `typed`, or that explains the move `typed`."""
    chapters, wanted = rulebook(rules), fold(typed)
    for chapter in chapters:
        if chapter.key.startswith(wanted) or fold(chapter.title).startswith(wanted):
            return chapter
    for chapter in chapters:
        if any(point.term.partition(" ")[0] == wanted for point in chapter.points):
            return chapter
    keys = [chapter.key for chapter in chapters]
    if guess := nearest(wanted, keys):
        message = _("The rules have no topic {topic}. Did you mean {guess}?")
    else:
        message = _("The rules have no topic {topic}. The topics are: {topics}.")
    raise AquaticaError(message.format(topic=repr(typed[:40]), guess=guess, topics=", ".join(keys)))


def house_rules_in_force(rules: HouseRules) -> list[str]:
    """A short name for each rule that differs from the usual game."""
    names = {
        "refill": _("Face-up refills"),
        "refill-when": _("Refill only after a play"),
        "full-zone": _("No replacing"),
        "level": _("Five creatures end it"),
        "recover": _("Free recover"),
        "head-start": _("Head start: {n}").format(n=rules.head_start),
    }
    return [names[setting.partition("=")[0]] for setting in str(rules).split()]


def _goal(rules: HouseRules) -> Chapter:
    if rules.level == "creatures":
        level = _("Your level is your number of creatures, and at least 1.")
    else:
        level = _("Your level is your number of creatures, plus 1.")
    texts = (
        _("Play creatures and buildings, and cast spells, to end with the highest score."),
        _(
            "You pay with corals, and start with 7. Paying turns ready corals into spent ones; "
            "recovering makes them ready again."
        ),
        level,
        _(
            "Cards come in three tiers. Each tier has a column of 5 face-up cards and a "
            "face-down pile. Higher tiers score more, but need a higher level."
        ),
        _(
            "You start with 3 tier-1 cards. Others see only the tier of a card that you were "
            "dealt or drew; everything else is public."
        ),
    )
    return Chapter("goal", _("The goal"), tuple(map(Rule, texts)))


def _turn(rules: HouseRules) -> Chapter:
    if rules.refill_when == "always":
        refill = _("Then your hand goes back to 5 cards, and the next player's turn starts.")
    else:
        refill = _(
            "Then you discard down to 5 cards. If you played a card this turn and hold fewer "
            "than 5, you get one new card."
        )
    if rules.refill == "blind":
        new_cards = [
            Rule(_("Fill your hand from the face-down pile of any tier, free."), "draw TIER"),
            Rule(_("Or take a face-up card of a column whose pile is empty."), "take CARD"),
        ]
    else:
        new_cards = [Rule(_("Fill your hand with any face-up card, free."), "take CARD")]
    points = (
        Rule(
            _(
                "Corals and points that your cards bring each turn are paid first. "
                "Then make one main action."
            )
        ),
        Rule(
            _(
                "Before or after it, cast any number of spells from the supply. Each needs its "
                "level, and you pay its price."
            ),
            "cast SPELL",
        ),
        Rule(_("Say that you are done."), "end"),
        Rule(refill),
        *new_cards,
        Rule(_("With more than 5 cards, give one up. It leaves the game."), "discard CARD"),
    )
    return Chapter("turn", _("A turn"), points)


def _actions(rules: HouseRules) -> Chapter:
    if rules.recover == "action":
        recover = _("Make all your spent corals ready.")
    else:
        recover = _("Make all your spent corals ready. Once a turn, besides your main action.")
    points = (
        Rule(
            _("Play a card from your hand. You need its level, and pay its price to play."),
            "play CARD",
        ),
        Rule(_("Pay for any face-up card, whatever its level. It goes to your hand."), "buy CARD"),
        Rule(recover, "recover"),
        Rule(
            _("Discard a card that bears the discard symbol, then take any face-up card, free."),
            "swap CARD",
        ),
        Rule(_("Only when no other main action is possible."), "pass"),
    )
    return Chapter("actions", _("Main actions"), points)


def _cards(rules: HouseRules) -> Chapter:
    if rules.full_zone == "replace":
        full = Rule(
            _("When you add to a full zone, choose a card there to discard first."), "replace CARD"
        )
    else:
        full = Rule(_("You cannot add a card to a full zone."))
    points = (
        Rule(
            _(
                "Your zones hold 5 creatures, 5 buildings and 3 spells. Some cards make room "
                "for more creatures, which is the only way to have six."
            )
        ),
        full,
        Rule(
            _(
                "Most cards have an ability. Some happen once, when the card is played; the rest "
                "work while it is in your zone. Some need a level of their own."
            )
        ),
        Rule(_("Accept an ability that has a price or a choice in it."), "use"),
        Rule(_("Decline it, for good."), "skip"),
        Rule(_("Discounts add up, but never bring a price below 1.")),
    )
    return Chapter("cards", _("Zones and abilities"), points)


def _ending() -> Chapter:
    texts = (
        _(
            "The game ends at once when a player reaches level 6, column 3 has no card left, "
            "the last spell is cast, or every player has passed."
        ),
        _(
            "Your score is your level, plus the points on your marker, plus the points and "
            "bonuses of the cards in your zones. Cards in your hand score nothing."
        ),
        _("The highest score wins, whoever ended the game. Equal scores share the win."),
    )
    return Chapter("ending", _("The end and the score"), tuple(map(Rule, texts)))


def _house_rules() -> Chapter:
    points = (
        Rule(_("Fill your hand from the face-up cards instead of the piles."), "refill=face-up"),
        Rule(_("Get one new card only, and only after playing one."), "refill-when=after-play"),
        Rule(_("A full zone takes no more cards."), "full-zone=blocked"),
        Rule(_("Level is creatures plus 1, so the fifth ends the game."), "level=creatures+1"),
        Rule(_("Recovering is free, once a turn, and not a main action."), "recover=free"),
        Rule(
            _("Each seat starts with N more points than the seat before it, to even the seats."),
            "head-start=N",
        ),
    )
    return Chapter("house", _("House rules that you can choose"), points)
