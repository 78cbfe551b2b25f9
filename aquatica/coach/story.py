"""A game in three sentences: how each side played, the turning point, and a habit to change."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from aquatica.cards import Kind
from aquatica.cards.wording import habitat_name
from aquatica.coach.report import luck_text
from aquatica.coach.review import Decision, Review
from aquatica.coach.wording import names
from aquatica.game import Game, Verb, View
from aquatica.game.narrate import describe_move
from aquatica.text.i18n import _, ngettext

_HABITAT_CARDS = 4
"""A seat with so many cards of one habitat in play has collected it."""


def story(review: Review, seat: int, seat_names: Sequence[str]) -> tuple[str, ...]:
    """For one seat. It tells only what that seat knows by the end of the record."""
    game, view = review.game, review.game.view(seat)
    by_buying, climbed = _course(game)
    sides = [
        _side(view, one.seat, by_buying[one.seat], climbed[one.seat], seat_names[one.seat - 1])
        for one in view.seats
    ]
    first = _("{clauses}.").format(clauses=_("; ").join(sides))
    return first, _turning_point(review, seat, seat_names), _habit(review, seat)


def _course(game: Game) -> tuple[Counter[int], dict[int, int]]:
    """For each seat: the points that its buys brought, and the round of its last new level."""
    by_buying, climbed = Counter[int](), dict.fromkeys(range(1, game.players + 1), 1)
    past = list(game.replay())
    for (before, step), then in zip(past, [*(one for one, _step in past[1:]), game], strict=False):
        was, now = (one.position.player(step.seat - 1) for one in (before, then))
        if step.move.verb == Verb.BUY:
            by_buying[step.seat] += int(now["marker"]) - int(was["marker"])
        if now["level"] > was["level"]:
            climbed[step.seat] = game.round_at(len(before.entries))
    return by_buying, climbed


def _side(view: View, seat: int, by_buying: int, climbed: int, name: str) -> str:
    player = view.seats[seat - 1]
    way, points = max(_sources(view, seat, by_buying).items(), key=lambda source: source[1])
    if points <= 0:
        return _("{name} has yet to score with a card").format(name=name)
    ending = view.ending if view.over and view.mover == seat else None
    if ending == "level":
        message = _("{name} {way} ({points} of {score} points) and ended the game at level 6")
    elif ending == "tier3":
        message = _("{name} {way} ({points} of {score} points) and emptied column 3")
    else:
        message = _(
            "{name} {way} ({points} of {score} points) and reached level {level} in round {round}"
        )
    figures = {"points": points, "score": player.score, "level": player.level, "round": climbed}
    return message.format(name=name, way=way, **figures)


def _sources(view: View, seat: int, by_buying: int) -> dict[str, int]:
    """The ways in which a seat scored, each with its points."""
    player = view.seats[seat - 1]
    points = {line.card: line.total for line in view.score_sheet(seat).cards}
    played = sorted((*player.creatures, *player.buildings), key=lambda card: -points[card])
    by_buying = min(by_buying, player.marker)  # some may have been stolen
    sources = {
        _("bought cards for points"): by_buying,
        _("scored by card abilities"): player.marker - by_buying,
        _("relied on spells"): sum(points[spell] for spell in player.spells),
    }
    habitats = Counter(habitat for card in played if (habitat := view.cards[card].habitat))
    if habitats and habitats.most_common(1)[0][1] >= _HABITAT_CARDS:
        habitat = habitats.most_common(1)[0][0]
        own = (
            card
            for card in points
            if habitat in (view.cards[card].habitat, view.cards[card].bonus_per)
        )
        way = _("collected {habitat} cards").format(habitat=habitat_name(habitat))
        return sources | {way: sum(points[card] for card in own)}
    way = _("built on {cards}").format(cards=names(view.cards, played[:2]))
    return sources | {way: sum(points[card] for card in played[:2])}


def _turning_point(review: Review, seat: int, seat_names: Sequence[str]) -> str:
    """The decision or the card that moved the chances most."""
    decision = max(review.marked(), key=lambda one: one.loss, default=None)
    event = max(review.chance_events, key=lambda one: abs(one.luck[seat - 1]), default=None)
    if decision and (event is None or decision.loss >= abs(event.luck[seat - 1])):
        message = _(
            "The turning point was in round {round}: {name} chose to {move} rather than {better}, "
            "which gave up {loss} of chance to win."
        )
        return message.format(
            round=decision.round,
            name=seat_names[decision.seat - 1],
            move=describe_move(decision.view, decision.move),
            better=describe_move(decision.view, decision.comparison.best.move),
            loss=f"{decision.loss:.0%}",
        )
    if event is None:
        return _("Nothing has turned the game yet.")
    message = _("The turning point was luck ({event}).")
    return message.format(event=luck_text(review, event, seat_names))


def _habit(review: Review, seat: int) -> str:
    habits = defaultdict[str, list[Decision]](list)
    for decision in review.marked([seat]):
        habits[habit_of(decision)].append(decision)
    if not habits:
        return _("No habit needs changing: no decision cost enough to be marked.")
    habit, own = max(habits.items(), key=lambda item: sum(one.cost for one in item[1]))
    message = ngettext(
        "The habit to change is {habit}, as in round {round}.",
        "The habit to change is {habit}, as in round {round}: it happened {n} times.",
        len(own),
    )
    return message.format(habit=habit, n=len(own), round=max(own, key=lambda one: one.cost).round)


def habit_of(decision: Decision) -> str:
    """What the player did wrong, in words that hold for the next game too."""
    comparison, cards = decision.comparison, decision.view.cards
    made, best = decision.move, comparison.best.move
    kind, best_kind = (cards[move.card].kind if move.card else None for move in (made, best))
    if comparison.misses_a_win:
        return _("not checking whether you can end the game ahead")
    if comparison.walks_into_a_loss:
        return _("not checking who would be ahead if the game ended")
    match made.verb, best.verb:
        case Verb.CAST, Verb.CAST:
            return _("casting a spell when another would do more")
        case Verb.CAST, _:
            return _("casting spells too soon")
        case _, Verb.CAST:
            return _("passing over a spell that you can pay for")
        case Verb.RECOVER, _:
            return _("recovering while you have something better to do")
        case _, Verb.RECOVER:
            return _("spending your last corals instead of recovering")
        case Verb.BUY | Verb.SWAP, Verb.PLAY:
            return _("getting new cards instead of playing those that you hold")
        case Verb.PLAY, Verb.BUY | Verb.SWAP:
            return _("playing from your hand while a better card lies face up")
        case Verb.PLAY, _ if (kind, best_kind) == (Kind.BUILDING, Kind.CREATURE):
            return _("playing a building when a creature would do more")
        case Verb.PLAY, _:
            return _("playing your cards in the wrong order")
        case Verb.DRAW, _:
            return _("drawing from a pile that does not hold what you need")
        case Verb.DISCARD | Verb.REPLACE, _:
            return _("giving up cards that you still need")
        case Verb.USE | Verb.SKIP, _:
            return _("misjudging whether an ability is worth its price")
        case _:
            return _("picking the wrong face-up card")
