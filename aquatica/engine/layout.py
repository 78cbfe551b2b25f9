"""How a game lies in memory: the state, the rules, cards and moves.

The nth card of a kind is `64 * kind + n`. A set of cards is a bitboard for each kind: an int64
whose bit n says whether that card is in the set.
A move is `256 * verb + argument`, where the argument is a card, a tier or 0.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from aquatica.cards.model import MAX_NUMBER, Ability
from search.jit import Record, inlined

State: TypeAlias = Record
Player: TypeAlias = Record
Rules: TypeAlias = Record
Moves: TypeAlias = NDArray[np.int16]

MAX_SEATS = 4
CORALS = 30
STARTING_CORALS = 7
STARTING_HAND = 3
FULL_HAND = 5
COLUMN = 5
FINAL_LEVEL = 6
ZONE_LIMITS = (5, 5, 3)

# Kinds and habitats are numbered in the order of their enums in `cards.model`.
CREATURE, BUILDING, SPELL = range(3)
HABITATS = NO_HABITAT = 4

TALLIED = (
    *(Ability.BUY_DISCOUNT, Ability.PLAY_DISCOUNT, Ability.SPELL_DISCOUNT, Ability.INCOME),
    *(Ability.CREATURE_SLOT, Ability.WARD, Ability.POINTS_ON_BUY, Ability.POINTS_ON_RECOVER),
    *(Ability.POINTS_ON_CREATURE, Ability.POINTS_ON_BUILDING),
)
"""The ongoing abilities whose totals the state keeps, for speed. `ongoing` reads those, and
`abilities.ongoing_in_zones` adds up any other."""

ABILITY_CODES = {ability: code for code, ability in enumerate(dict.fromkeys([*TALLIED, *Ability]))}
"""Compiled code knows an ability by this number, which for one in TALLIED is its index there."""

BUY_DISCOUNT = ABILITY_CODES[Ability.BUY_DISCOUNT]
CREATURE_SLOT = ABILITY_CODES[Ability.CREATURE_SLOT]
DISCARD_FOR_POINTS = ABILITY_CODES[Ability.DISCARD_FOR_POINTS]
DRAIN = ABILITY_CODES[Ability.DRAIN]
EXTRA_ACTION = ABILITY_CODES[Ability.EXTRA_ACTION]
GAIN_CORAL = ABILITY_CODES[Ability.GAIN_CORAL]
GAIN_POINTS = ABILITY_CODES[Ability.GAIN_POINTS]
INCOME = ABILITY_CODES[Ability.INCOME]
PLAY_DISCOUNT = ABILITY_CODES[Ability.PLAY_DISCOUNT]
POINTS_EACH_TURN = ABILITY_CODES[Ability.POINTS_EACH_TURN]
POINTS_ON_BUILDING = ABILITY_CODES[Ability.POINTS_ON_BUILDING]
POINTS_ON_BUY = ABILITY_CODES[Ability.POINTS_ON_BUY]
POINTS_ON_CREATURE = ABILITY_CODES[Ability.POINTS_ON_CREATURE]
POINTS_ON_RECOVER = ABILITY_CODES[Ability.POINTS_ON_RECOVER]
RECOVER_CORALS = ABILITY_CODES[Ability.RECOVER]
SPELL_DISCOUNT = ABILITY_CODES[Ability.SPELL_DISCOUNT]
STEAL = ABILITY_CODES[Ability.STEAL]
TAKE_CARD = ABILITY_CODES[Ability.TAKE_CARD]
WARD = ABILITY_CODES[Ability.WARD]

# What a bonus counts. Most count the owner's cards within a fixed set.
PER_CARD, PER_PAIR, PER_CORAL, PER_HABITAT_KIND = range(4)

VERBS = (
    *("play", "buy", "swap", "cast", "recover", "pass", "end"),
    *("use", "skip", "replace", "discard", "take", "draw"),
)
PLAY, BUY, SWAP, CAST, RECOVER, PASS, END, USE, SKIP, REPLACE, DISCARD, TAKE, DRAW = range(13)
NO_ACTION = -1
MOVE_CODES = 256 * len(VERBS)
MAX_MOVES = 96
"""More than 63 spells, 15 buys, 6 plays, 6 swaps and a recover."""

PHASES = ("main", "after", "replace", "ability", "sacrifice", "take", "trim", "refill", "over")
(
    MAIN,  # steps 2 and 3: spells, then the main action
    AFTER,  # step 4: spells, then `end`
    REPLACING,  # `pending` waits for room in its zone
    ABILITY,  # `use` or `skip` the ability of `pending`
    SACRIFICING,  # the `discard` of `discard_for_points`
    TAKING,  # the `take` of `swap` or `take_card`
    TRIMMING,  # step 5 with a long hand
    REFILLING,  # step 5 with a short hand
    OVER,
) = range(9)

ENDINGS = (None, "level", "tier3", "spells", "stalled")
NOT_ENDED, BY_LEVEL, BY_TIER3, BY_SPELLS, STALLED = range(5)

# In place of a card that leaves a pile: pick one by the state's generator, or leave it unnamed.
AT_RANDOM, UNSEEN = -1, -2
NO_CARD = -1

PLAYER = np.dtype(
    [
        ("hand", np.int64, 2),
        ("zones", np.int64, 3),
        ("ruled_out", np.int64, 2),  # cards that a `pass` proved were not in the hand
        ("ongoing", np.int16, len(TALLIED)),  # by ability: the total amount that works now
        ("marker", np.int32),
        ("ready", np.int16),
        ("spent", np.int16),
        ("level", np.int16),
        ("hand_size", np.int8),
        ("has_passed", np.int8),
        ("unseen", np.int8, 4),  # by tier: hand cards that this state does not name
        ("cleared", np.int8, 4),  # by tier: secret hand cards that were held at that `pass`
    ],
    align=True,
)

STATE = np.dtype(
    [
        ("players", PLAYER, MAX_SEATS),
        ("face_up", np.int64, 3),  # the columns, and the spell supply
        ("pool", np.int64, 2),  # the piles, and the hand cards counted in `unseen`
        ("public", np.int64, 2),  # cards that entered a hand face up
        ("rng", np.int64),
        ("pile_size", np.int16, 4),  # by tier
        ("coral_supply", np.int16),
        ("seat", np.int16),
        ("phase", np.int16),
        ("action", np.int16),  # the verb of this turn's main action
        ("pending", np.int16),  # the card that waits on `replace`, `use` or its own effect
        ("take_tier", np.int16),  # the highest tier that `take` may choose
        ("recovered", np.int16),  # whether this turn's free `recover` is used up
        ("passes", np.int16),  # turns in a row whose last main action was `pass`
        ("ending", np.int16),
        ("revealed", np.int16),  # the card that last left a pile
        ("padding", np.int16, 2),  # named, so that equal states have equal bytes
    ],
    align=True,
)

CARD = np.dtype(
    [
        ("counted", np.int64, 3),  # the cards that a PER_CARD bonus counts
        # By kind and habitat: the bonus that one more such card adds, if most of them do.
        ("synergy", np.int16, (2, HABITATS + 1)),
        *((name, np.int16) for name in ("tier", "habitat", "cost", "level", "play_cost", "points")),
        *((name, np.int16) for name in ("bonus", "bonus_per", "ability", "amount")),
        *((name, np.int16) for name in ("ability_cost", "ability_level")),
        ("tally", np.int16),  # where in a player's `ongoing` it adds `tally_amount`
        ("tally_amount", np.int16),  # 0 unless its ability is in TALLIED
        ("on_play", np.bool_),
        ("automatic", np.bool_),  # whether its ability happens with no `use`
    ],
    align=True,
)

RULES = np.dtype(
    [
        ("cards", CARD, 3 * 64),
        # For the net's builds. By creature or building: its points alone; what it and each other
        # card add to each other's bonuses; and what its ability puts on the marker.
        ("own_points", np.int16, 2 * 64),
        ("pair_points", np.int16, (3 * 64, 2 * 64)),
        ("play_points", np.int16, 2 * 64),
        ("habitat_bonus", np.uint8, 2 * 64),  # what it gets for one more card of its habitat
        ("all_cards", np.int64, 3),
        ("of_tier", np.int64, (4, 2)),
        ("up_to_tier", np.int64, (4, 2)),
        ("of_habitat", np.int64, (HABITATS + 1, 2)),  # the set at NO_HABITAT is empty
        ("with_ability", np.int64, (len(Ability), 3)),
        ("with_symbol", np.int64, 2),
        ("scored_by_coral", np.int64, 3),
        ("up_to_level", np.int64, (FINAL_LEVEL + 1, 3)),
        ("up_to_cost", np.int64, (MAX_NUMBER + 1, 3)),
        ("up_to_play_cost", np.int64, (MAX_NUMBER + 1, 2)),
        ("seats", np.int64),
        ("level_bonus", np.int64),
        ("head_start", np.int64),
        ("refill_face_up", np.bool_),
        ("refill_after_play", np.bool_),
        ("full_zone_blocks", np.bool_),
        ("recover_is_free", np.bool_),
    ],
    align=True,
)


@inlined
def kind_of(card: int) -> int:
    return card >> 6 & 3


@inlined
def bit_of(card: int) -> int:
    """The card as a member of the set of its kind."""
    return 1 << (int(card) & 63)


@inlined
def make_move(verb: int, argument: int) -> int:
    return verb << 8 | argument


@inlined
def verb_of(move: int) -> int:
    return move >> 8


@inlined
def argument_of(move: int) -> int:
    return move & 255


@inlined
def mover(state: State) -> Player:
    """The player whose turn it is."""
    return state["players"][state["seat"] & 3]


@inlined
def ongoing(player: Player, ability: int) -> int:
    """The total amount of an ability in TALLIED that works for the player now."""
    return int(player["ongoing"][ability])
