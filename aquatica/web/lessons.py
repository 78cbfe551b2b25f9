"""A first game's lessons: each rule, at the moment when it first matters.

What a house rule can change is quoted from the rulebook.
"""

from collections.abc import Iterator

from aquatica.cards import Ability, HouseRules, Kind
from aquatica.coach.rulebook import rulebook
from aquatica.game import Game, Verb, View
from aquatica.text.i18n import _
from aquatica.web.faces import Json
from aquatica.web.race import near_endings

LESSONS_NOTE = "lessons"
_DEALS_TRIED = 400
_SWAP_TAUGHT_BY_TURN = 4
"""Few cards can be swapped, so a whole game may go by with none in the hand."""


def first_game(like: Game) -> Game:
    """A set deal: the first whose hand can be played at once, for a bonus and marker points."""

    def teaches(game: Game) -> bool:
        hand = [game.cards[card] for card in game.view(1).hand]
        return (
            all(card.level <= 1 for card in hand)
            and any(card.bonus and card.kind is Kind.CREATURE for card in hand)
            and any(
                card.ability in (Ability.GAIN_POINTS, Ability.DISCARD_FOR_POINTS) for card in hand
            )
        )

    deals = (
        Game(like.players, cards=like.cards, rules=like.rules, seed=n) for n in range(_DEALS_TRIED)
    )
    game = next(filter(teaches, deals), like)
    game.notes[LESSONS_NOTE] = "yes"
    return game


def lessons(view: View) -> list[Json]:
    """Those that fit the viewer's choice, the most basic first unless the end is near.

    The page shows each key once. An ending that is near may never come, so each has its own.
    """
    if view.over or view.mover != view.seat:
        return []
    if view.phase != "main" and len(view.legal_moves) < 2:
        return []
    due, every = set(_due(view)), {lesson["key"]: lesson for lesson in all_lessons(view.rules)}
    warnings = [every["ending"] | {"key": f"{ending} ending"} for ending in near_endings(view)]
    return warnings + [lesson for key, lesson in every.items() if key in due]


def _due(view: View) -> Iterator[str]:
    own, verbs = view.seats[view.seat - 1], {move.verb for move in view.legal_moves}
    played = [view.cards[card] for card in (*own.creatures, *own.buildings)]
    turns = sum(turn.seat == view.seat for turn in view.turns)
    starts_turn = view.phase == "main"
    yield view.phase
    for key, is_due in {
        "goal": True,
        "card": True,
        "points": played,
        "marker": own.marker,
        "habitat": any(card.bonus for card in played) or len(played) > 2,
        "level": len(own.creatures) > 1,
        "buy": Verb.BUY in verbs and turns >= 1,
        "bought": any(
            step.seat == view.seat and step.move.verb == Verb.BUY for step in view.history
        ),
        "recover": Verb.RECOVER in verbs and own.spent >= own.ready,
        "swap": starts_turn and turns >= (1 if Verb.SWAP in verbs else _SWAP_TAUGHT_BY_TURN),
        "cast": Verb.CAST in verbs,
        "pass": Verb.PASS in verbs,
        "race": len(own.creatures) > 2,
    }.items():
        if is_due:
            yield key


def all_lessons(rules: HouseRules) -> list[Json]:
    """`about` is a part of the page. A key that is a phase is due in that phase."""
    book = {
        point.term.partition(" ")[0] or f"{chapter.key} {number}": point.text
        for chapter in rulebook(rules)
        for number, point in enumerate(chapter.points, 1)
    }
    turn = _(
        "On your turn you make one main action: play a card, buy one, recover your corals, or "
        "swap. Then your hand goes back to 5 cards. Start by playing a card from your hand."
    )
    card = _(
        "The red number is what a card costs you where it lies, and the gold star its points. "
        "Under the picture are its ability and the level that it needs. A green number is what "
        "you would score now, and a dark card cannot be used. Choose any card to read it in full."
    )
    points = _("A card scores only once it is played, and only while it stays in front of you.")
    marker = _("Points from abilities go on your marker. They stay, even if the card is replaced.")
    habitat = _(
        "Most creatures and buildings live in a habitat: reef, kelp, trench or open sea. The "
        "colour and the sign show which. Some cards score for each card of a habitat, so it pays "
        "to collect."
    )
    bought = _(
        "A bought card goes to your hand. To play it takes another turn, and its price to play."
    )
    spells = _(
        "A spell is not your main action: cast as many as you can pay for, before or after it. "
        "It works for you from then on, and scores at the end."
    )
    choice = _("One that has a price or a choice in it is yours to use or to skip.")
    timing = _("It is your main action for the turn, so it pays to spend them first.")
    swap = _(
        "A few cards bear two arrows, the discard symbol. As your main action you may swap such "
        "a card: discard it from your hand, and take any face-up card, free."
    )
    passing = _(
        "When you cannot play, buy, recover or swap, you pass. If every player passes in a row, "
        "the game ends."
    )
    track = _("The track at the top shows how far each player is from each ending.")
    last_turns = _(
        "The game may end within a turn or two. Cards in your hand score nothing, so take the "
        "points that you can get now."
    )
    found = [
        ("goal", "own", _("The goal"), book["goal 1"], book["goal 2"]),
        ("card", "hand", _("Reading a card"), card),
        ("main", "hand", _("A turn"), turn),
        ("points", "own", _("How points are scored"), points, book["ending 2"]),
        ("ability", "own", _("Abilities"), book["cards 3"], choice),
        ("marker", "own", _("The marker"), marker),
        ("habitat", "own", _("Habitats"), habitat),
        (
            "refill",
            "market",
            _("Filling your hand"),
            book.get("draw") or book["take"],
            book["goal 4"],
        ),
        ("buy", "market", _("Buying"), book["buy"], bought),
        ("bought", "hand", _("A bought card"), bought),
        ("trim", "hand", _("Too many cards"), book["discard"]),
        ("level", "own", _("Your level"), book["goal 3"], book["cards 1"]),
        (
            "recover",
            "own",
            _("Running low on corals"),
            book["recover"],
            timing * (rules.recover == "action"),
        ),
        ("swap", "hand", _("The discard symbol"), swap),
        ("cast", "spells", _("Spells"), spells),
        ("replace", "own", _("A full zone"), book.get("replace") or book["cards 2"]),
        ("pass", "hand", _("Passing"), passing),
        ("race", "race", _("How the game ends"), book["ending 1"], track),
        ("ending", "race", _("The end is near"), last_turns, book["ending 3"]),
    ]
    return [
        {"key": key, "about": about, "title": title, "text": " ".join(sentences).strip()}
        for key, about, title, *sentences in found
    ]
