"""Random card sets and house rules, and a compiled loop that plays a checked random game."""

from aquatica.cards import (
    RULE_VALUES,
    Ability,
    Bonus,
    Card,
    CardSet,
    Habitat,
    HouseRules,
    Kind,
    cards_to_csv,
    parse_cards,
)
from aquatica.cards.model import MAX_NUMBER, MAX_OF_A_KIND
from aquatica.engine import Setup
from aquatica.engine.dealing import conceal, deal_at_random, redeal
from aquatica.engine.invariants import FAULTS, find_fault
from aquatica.engine.layout import AT_RANDOM, OVER
from aquatica.engine.moves import list_moves, random_move
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from search.jit import below, draw_bits, entry

LONGEST_GAME = 20_000
"""Moves. Far more than any random game takes, so reaching it means that one does not end."""

NO_END, NOT_LISTED, BAD_REDEAL = range(len(FAULTS), len(FAULTS) + 3)
FAILURES = (
    *FAULTS,
    "the game does not end",
    "the random move is not among the listed moves",
    "a redealt state is not sound",
)


def random_cards(rng, players=4):
    """A valid set, from the smallest to the largest, and from nearly free to unaffordable."""
    dearest = rng.choice([0, 1, 3, 3, 5, 8, 12, MAX_NUMBER])
    cheapest = rng.choice([0, 0, 0, dearest // 2])
    highest_level = rng.choice([1, 3, 5, 5, 7])
    largest = rng.choice([1, 3, 3, MAX_NUMBER])
    symbols = rng.choice([0, 0.2, 0.2, 1])

    def card(kind, number, tier):
        is_spell = kind is Kind.SPELL
        ability = rng.choice([ability for ability in Ability if not (is_spell and ability.on_play)])
        bonus_per = rng.choice([None, rng.choice(list(Bonus))])
        return Card(
            id=f"{kind[0].upper()}{number:02}",
            kind=kind,
            tier=tier,
            habitat=None if is_spell else rng.choice([*Habitat, None]),
            cost=rng.randint(cheapest, dearest),
            level=rng.randint(0, highest_level),
            play_cost=0 if is_spell else rng.randint(cheapest, dearest),
            points=rng.randint(0, largest),
            bonus=rng.randint(1, largest) if bonus_per else 0,
            bonus_per=bonus_per,
            discard_symbol=not is_spell and rng.random() < symbols,
            ability=ability,
            amount=min(rng.randint(1, largest), ability.largest_amount),
            ability_cost=rng.choice([0, rng.randint(0, dearest)]) if ability.on_play else 0,
            ability_level=rng.choice([0, rng.randint(0, highest_level)]) if ability else 0,
        )

    tiers = [1] * (5 + 3 * players) + [2] * 5 + [3] * 5
    room = 2 * MAX_OF_A_KIND - len(tiers)
    tiers += rng.choices([1, 2, 3], k=rng.choice([0, rng.randint(0, room), room]))
    rng.shuffle(tiers)
    creatures = rng.randint(max(0, len(tiers) - MAX_OF_A_KIND), min(len(tiers), MAX_OF_A_KIND))
    spells = rng.choice([1, 18, 18, rng.randint(1, MAX_OF_A_KIND), MAX_OF_A_KIND])
    cards = [
        *(card(Kind.CREATURE, n, tier) for n, tier in enumerate(tiers[:creatures], 1)),
        *(card(Kind.BUILDING, n, tier) for n, tier in enumerate(tiers[creatures:], 1)),
        *(card(Kind.SPELL, n + 1, 0) for n in range(spells)),
    ]
    return CardSet("random", tuple(cards))


def random_setup(rng):
    """Random house rules and seats, with random cards that have been through a card file."""
    players = rng.randint(2, 4)
    rules = HouseRules.parse(f"{name}={rng.choice(values)}" for name, values in RULE_VALUES.items())
    return Setup(parse_cards(cards_to_csv(random_cards(rng, players)), "random"), rules, players)


@entry
def play_checked(states, tables, moves, trace, result):
    """Deal and play a random game. Returns its length, or minus an index into FAILURES.

    `states` is three zeroed states, the first with a seed in `rng`: the game, a copy of its deal,
    and scratch. Row n of `trace` gets move n and the card that it revealed.
    """
    state, world, rules = states[0], states[2], tables[0]
    deal_at_random(state, rules)
    states[1] = state
    for length in range(len(trace)):
        fault = find_fault(state, rules)
        if fault:
            return -fault
        if state["phase"] == OVER:
            outcome(state, rules, result)
            return length
        if length % 8 == 7:
            states[2] = state
            conceal(world, rules, below(state, rules["seats"]))
            world["rng"] = draw_bits(state)
            redeal(world, rules)
            if find_fault(world, rules):
                return -BAD_REDEAL
        move, listed = random_move(state, rules), 0
        for index in range(list_moves(state, rules, moves)):
            listed += moves[index] == move
        if listed != 1:
            return -NOT_LISTED
        apply_move(state, rules, move, AT_RANDOM)
        trace[length, 0] = move
        trace[length, 1] = state["revealed"]
    return -NO_END
