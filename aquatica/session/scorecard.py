"""What happened in a game that people played: who sat where, what help they had, the first result.

- Only a game of one person against one level is rated: played from its deal, on the standard cards
  and rules, and on a deal that is new to the player.
- It is *at stake* once the person's first turn is over. Help before that makes it practice.
- Help after that cannot undo it: a loss is still a loss. The chance to win at that point is kept,
  so that `history` can tell a win that help has bought.
- The first result stands.

A scorecard only ever gains facts. It holds no card that the person has not seen.
"""

import hashlib
import json
import secrets
import time
from enum import StrEnum
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from aquatica.bots import evaluate_view
from aquatica.bots.levels import LADDER
from aquatica.cards import HouseRules, standard_cards
from aquatica.cards.library import builtin_by_fingerprint
from aquatica.game import Game, View
from aquatica.net.library import trained_path
from aquatica.session.seats import Seating, SessionError, first_bot, level_name, noted_seating
from aquatica.text.i18n import N_, _

SCORECARD_NOTE, UNDOS_NOTE, HINTS_NOTE = "scorecard", "undos", "hints"

_Time = Annotated[float, Meta(ge=0, lt=1e11)]
_Elo = Annotated[int, Meta(gt=-10_000, lt=10_000)]


class Unrated(StrEnum):
    """Why a game is not rated. The values are stored."""

    PLAYERS = "players"
    OPPONENT = "opponent"
    RULES = "rules"
    JOINED = "joined"
    REPEAT = "repeat"
    PRACTICE = "practice"

    @property
    def text(self) -> str:
        return _(_WHY_UNRATED[self])


_WHY_UNRATED = {
    Unrated.PLAYERS: N_("Not rated: only a game of one person against one bot is."),
    Unrated.OPPONENT: N_("Not rated: the bot is not one of the levels as they ship."),
    Unrated.RULES: N_("Not rated: the levels are rated on the standard cards and rules."),
    Unrated.JOINED: N_("Not rated: it was not played here from a fresh deal."),
    Unrated.REPEAT: N_("Not rated: you have had this deal before."),
    Unrated.PRACTICE: N_("Not rated: it is a practice game, with help."),
}


class Sitting(Struct, frozen=True):
    """Who sat where, from the move with this index on."""

    first_move: int
    seats: Seating


class Level(Struct, frozen=True):
    """The opponent's step of the ladder, as it was named and rated when the game began."""

    name: str
    rating: _Elo


class Outcome(Struct, frozen=True):
    time: _Time
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Scorecard(Struct, frozen=True, omit_defaults=True):
    id: str
    """The same in every copy of the game."""
    deal: str
    started: _Time
    sittings: Annotated[tuple[Sitting, ...], Meta(min_length=1)]
    level: Level | None = None
    unrated: Unrated | None = None
    is_at_stake: bool = False
    was_helped: bool = False
    """Before the first result."""
    chance_when_helped: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The person's chance to win, if the game was at stake by then."""
    outcome: Outcome | None = None
    log: str = ""
    """While help would cost something: the furthest that the person has seen of the game."""

    def __post_init__(self) -> None:
        seats = self.sittings[0].seats
        is_duel = len(seats) == 2 and seats.count(None) == 1
        if not self.unrated and not (self.level and is_duel):
            raise ValueError("a rated game is one person's, against a level")

    @classmethod
    def begin(cls, game: Game, seats: Seating) -> Self:
        """For a game that people are sitting down to."""
        spec, now = first_bot(seats), time.time()
        level = Level(level_name(spec), LADDER[spec]) if spec in LADDER else None
        has_level = level is not None and not trained_path(game.setup).is_file()
        has_cards = game.cards.fingerprint == standard_cards().fingerprint
        unrated = _why_unrated(game, seats, has_level, has_cards)
        if not unrated and (game.entries or game.over or game.seed is None):
            unrated = Unrated.JOINED
        sittings = (Sitting(len(game.history), seats),)
        return cls(secrets.token_hex(8), deal_of(game), now, sittings, level, unrated)

    @classmethod
    def of(cls, game: Game, saved_at: float) -> "Scorecard | None":
        """The one in a record, which is None unless people have played it."""
        if SCORECARD_NOTE not in game.notes:
            return _from_plain_notes(game, saved_at)
        try:
            card = cls.from_json(game.notes[SCORECARD_NOTE])
        except ValueError as error:
            raise SessionError(_("its scorecard is damaged")) from error
        return replace(card, deal=deal_of(game)).after(game, saved_at)

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Or a ValueError."""
        return msgspec.convert(json.loads(text), cls)

    def to_json(self) -> str:
        return json.dumps(msgspec.to_builtins(self))  # a bot's spec may name a file in any bytes

    def as_note(self) -> str:
        return replace(self, log="").to_json()

    @property
    def seat(self) -> int | None:
        """Where the person first sat, if there was one person and the rest were bots."""
        seats = self.sittings[0].seats
        return seats.index(None) + 1 if seats.count(None) == 1 else None

    @property
    def is_rated(self) -> bool:
        """Whether the game is still being played for its full worth."""
        return not (self.unrated or self.was_helped or self.outcome)

    @property
    def stake(self) -> str:
        """What the game means for the rating, in a sentence."""
        if self.unrated:
            return self.unrated.text
        if self.outcome:
            return _("This game's first result stands.")
        if self.was_helped:
            return _("After help, a win here cannot raise your rating. A loss still counts.")
        if self.is_at_stake:
            return _("This game is rated. Leaving it is a loss, and a win with help gains nothing.")
        return _("This game is rated. A hint in your first turn makes it a practice game.")

    def seats_at(self, move: int) -> Seating:
        """Who sat where for the move with this index. Nobody is known before the first sitting."""
        return next((one.seats for one in reversed(self.sittings) if one.first_move <= move), ())

    def after(self, game: Game, now: float) -> Self:
        """With whatever has happened in `game`, which may be any copy of this one."""
        card = self
        if self.is_rated and self.seat:
            log = game.view(self.seat).log().rstrip()
            if log.startswith(self.log):
                whole_turns = [turn.seat for turn in game.turns]
                if whole_turns[-1:] == [game.mover]:
                    whole_turns.pop()
                card = replace(
                    self, log=log, is_at_stake=self.is_at_stake or self.seat in whole_turns
                )
            elif not self.log.startswith(log):  # an older copy has gone another way
                card = self.helped()
        if game.over and not card.outcome:
            card = replace(card, outcome=Outcome(now, game.scores, game.winners), log="")
        return card

    def helped(self) -> Self:
        """After help of any kind."""
        if self.outcome or self.was_helped:
            return self
        if self.is_rated and self.is_at_stake:
            view = Game.from_record(self.log).view()
            chance = round(evaluate_view(view).win[view.seat - 1], 3)
            return replace(self, was_helped=True, chance_when_helped=chance, log="")
        return replace(self, was_helped=True, unrated=self.unrated or Unrated.PRACTICE, log="")

    def reseated(self, game: Game, seats: Seating) -> Self:
        """Another seat shows its hand, and another bot is not the rated one: both are help."""
        move = len(game.history)
        if seats == self.seats_at(move) == self.sittings[-1].seats:
            has_own_net = self.is_rated and trained_path(game.setup).is_file()
            return self.helped() if has_own_net else self
        return replace(self.helped(), sittings=(*self.sittings, Sitting(move, seats)))

    def repeated(self) -> Self:
        """For a deal that an earlier game had."""
        return replace(self, unrated=self.unrated or Unrated.REPEAT, log="")

    def merged(self, other: "Scorecard") -> Self:
        """With the facts of another copy. Where they disagree, this one's came first."""
        if self.is_rated and self.is_at_stake and other.unrated:  # an early copy has had help
            return self.helped().merged(other)
        helped = self if self.was_helped or self.outcome else other
        card = replace(
            self,
            sittings=max(self.sittings, other.sittings, key=len),
            unrated=self.unrated or (None if self.outcome or self.is_at_stake else other.unrated),
            is_at_stake=self.is_at_stake or other.is_at_stake,
            was_helped=helped.was_helped,
            chance_when_helped=helped.chance_when_helped,
            outcome=self.outcome or other.outcome,
        )
        if not card.is_rated:
            return replace(card, log="")
        return replace(card, log=other.log) if other.log.startswith(self.log) else card


def deal_of(game: Game | View) -> str:
    """Names a deal by its first columns. They are public, and the same for any number of seats."""
    return _digest(repr([sorted(column) for column in game.opening.columns]))


def _why_unrated(game: Game, seats: Seating, has_level: bool, has_cards: bool) -> Unrated | None:
    if len(seats) != 2 or seats.count(None) != 1:
        return Unrated.PLAYERS
    if not has_cards or game.rules != HouseRules():
        return Unrated.RULES
    return None if has_level else Unrated.OPPONENT


_PLAIN_NOTES_LADDER = {
    "novice": Level("novice", 840),
    "beginner": Level("beginner", 1000),
    "net:noise=1.4": Level("beginner+", 1140),
    "casual": Level("casual", 1290),
    "net:noise=0.8": Level("casual+", 1450),
    "strong": Level("strong", 1600),
    "net:noise=0.02": Level("strong+", 1740),
    "expert": Level("expert", 1900),
    "master": Level("master", 1960),
}
"""The levels that the games with no scorecard were played against."""


def _from_plain_notes(game: Game, saved_at: float) -> Scorecard | None:
    """For a game that notes only its seats, hints and undos. It is at stake from its next move."""
    seats = noted_seating(game) or ()
    if None not in seats:
        return None
    level = _PLAIN_NOTES_LADDER.get(first_bot(seats))
    is_shipped = builtin_by_fingerprint(game.cards.fingerprint) is not None
    card = Scorecard(
        _digest(game.public_view().log()),
        deal_of(game),
        saved_at,
        (Sitting(0, seats),),
        level,
        _why_unrated(game, seats, level is not None, is_shipped),
    )
    if HINTS_NOTE in game.notes or UNDOS_NOTE in game.notes:
        card = card.helped()
    return card.after(game, saved_at) if game.over else card


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
