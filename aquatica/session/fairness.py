"""Checks that a doubting player can run on a saved game: did a bot peek, and was the deal fair?"""

import random
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from aquatica.bots import Bot, Budget, analyse, decide, make_bot
from aquatica.bots.luck import chance_events, total_luck
from aquatica.coach.review import Progress
from aquatica.game import Game, Move, MoveError, RecordError
from aquatica.game.base_game import SEEDED_NOTE
from aquatica.session.game_session import move_seed
from aquatica.session.seats import DEFAULT_LEVEL, noted_bots, noted_seating

UNUSUAL_LUCK = 4.0
"""In standard deviations. A few big draws make up most luck, so 3 does happen in fair games."""

_INSTEAD_OF_TIME = Budget(iterations=1000)
"""A search by the clock never repeats itself exactly, so it is rerun for a fixed length."""
_TRIES = 20


@dataclass(frozen=True)
class Change:
    """A decision that came out differently when only hidden cards were changed."""

    entry: int
    move: Move
    other_move: Move
    """The same as `move`, if only the bot's ratings of the moves changed."""


@dataclass(frozen=True)
class BotCheck:
    seat: int
    spec: str
    decisions: int
    deals: int
    """The other arrangements of hidden cards that were tried, over all decisions."""
    changes: tuple[Change, ...]
    repeated: int | None
    """How many of the recorded moves the bot makes again; None for one that searches by time."""
    luck: float
    luck_deviation: float

    @property
    def luck_is_usual(self) -> bool:
        return self.luck <= UNUSUAL_LUCK * self.luck_deviation + 1e-9


@dataclass(frozen=True)
class Fairness:
    bots: tuple[BotCheck, ...]
    follows_shuffle: bool | None
    """Whether every card came from the shuffle that the seed fixes; None if no seed dealt it."""

    @property
    def fair(self) -> bool:
        honest = all(not bot.changes and bot.luck_is_usual for bot in self.bots)
        return honest and self.follows_shuffle is not False

    def to_json(self) -> dict[str, object]:
        bots = [
            {
                "seat": bot.seat,
                "spec": bot.spec,
                "decisions": bot.decisions,
                "deals": bot.deals,
                "changed": [change.entry for change in bot.changes],
                "repeated": bot.repeated,
                "luck": round(bot.luck, 4),
                "luck_deviation": round(bot.luck_deviation, 4),
            }
            for bot in self.bots
        ]
        return {"fair": self.fair, "follows_shuffle": self.follows_shuffle, "bots": bots}


def bots_to_check(
    game: Game, seats: Collection[int] = (), spec: str | None = None
) -> dict[int, Bot]:
    """The bots that the game notes, but for the seats or the spec that are given."""
    noted = noted_seating(game)
    if not seats:
        seats = [seat for seat in range(1, game.players + 1) if not noted or noted[seat - 1]]
    for seat in seats:
        game.view(seat)  # refuses a seat that the game does not have
    specs = {} if spec else noted_bots(game)
    return {seat: make_bot(spec or specs.get(seat, DEFAULT_LEVEL)) for seat in seats}


def check_fairness(
    game: Game,
    bots: Mapping[int, Bot],
    deals: int = 3,
    seed: int = 0,
    progress: Progress | None = None,
) -> Fairness:
    """Ask each bot again for every move of a full record, under `deals` other hidden deals."""
    chance, events = random.Random(seed), list(chance_events(game))
    choices = [
        (before, step)
        for before, step in game.replay()
        if step.seat in bots and len(before.legal_moves) > 1
    ]
    checks, done = [], 0
    for seat, bot in bots.items():
        own = [(before, step) for before, step in choices if step.seat == seat]
        budget = _INSTEAD_OF_TIME if bot.budget.ms else None
        changes, tried, repeated = [], 0, 0
        for before, step in own:
            if progress:
                progress(done, len(choices))
            move, ratings = _answer(bot, before, move_seed(before), budget)
            repeated += move == step.move
            others = [other for _ in range(deals) if (other := rearranged(before, chance))]
            answers = [_answer(bot, other, move_seed(before), budget) for other in others]
            if differing := [answer[0] for answer in answers if answer != (move, ratings)]:
                other_move = next((other for other in differing if other != move), move)
                changes.append(Change(len(before.entries), move, other_move))
            tried, done = tried + len(others), done + 1
        again = None if budget else repeated
        luck = total_luck(events, seat)
        checks.append(BotCheck(seat, bot.spec, len(own), tried, tuple(changes), again, *luck))
    return Fairness(tuple(checks), follows_shuffle(game))


def rearranged(game: Game, chance: random.Random) -> Game | None:
    """The same game to the mover, but with the cards hidden from the mover shuffled among their
    places. None if no such shuffle was found that the other players' passes allow.
    """
    lines = [line for line in game.record().split("\n") if not line.startswith(("#", "cards "))]
    for _ in range(_TRIES):
        swaps: dict[str, str] = {}
        for unseen in game.view().unseen:
            swaps |= dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        words: list[str] = re.split(r"(\w+)", "\n".join(lines))
        try:
            other = Game.from_record("".join(swaps.get(w, w) for w in words), cards=game.cards)
        except RecordError:
            continue
        other.seed = chance.getrandbits(63)
        return other
    return None


def follows_shuffle(game: Game) -> bool | None:
    """Deal afresh from the seed and make the same moves: do the same cards come?"""
    if game.seed is None or SEEDED_NOTE in game.notes:
        return None
    fresh = Game(game.players, cards=game.cards, rules=game.rules, seed=game.seed)
    if fresh.position.states.tobytes() != game.rewound(0).position.states.tobytes():
        return False
    try:
        return all(fresh.push(step.move) == step for step in game.history)
    except MoveError:
        return False


def _answer(bot: Bot, game: Game, seed: int, budget: Budget | None) -> tuple[Move, object]:
    return decide(bot, game, seed, budget), analyse(bot, game, seed, budget).moves
