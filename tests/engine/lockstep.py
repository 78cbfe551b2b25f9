"""One game played in the engine and in the plain rules at once, compared after every move."""

from dataclasses import replace

from aquatica.cards import Ability, Bonus, Card, CardSet, Habitat, HouseRules, Kind
from aquatica.engine import Position, Setup, layout
from aquatica.engine.abilities import update_level
from aquatica.engine.position import cards_in
from tests.plain_rules import TIERS, PlainGame, move_text, parse_move

_CARD_VERBS = {"play", "buy", "swap", "cast", "replace", "discard", "take"}


def encode(setup, move):
    verb, target = move
    argument = setup.codes[target] if verb in _CARD_VERBS else target or 0
    return layout.make_move(layout.VERBS.index(verb), argument)


def decode(setup, code):
    verb, argument = layout.VERBS[layout.verb_of(code)], layout.argument_of(code)
    return verb, setup.by_code[argument].id if verb in _CARD_VERBS else argument or None


class Lockstep:
    def __init__(self, setup, hands, columns):
        self.setup = setup
        self.plain = PlainGame(setup.cards, setup.rules, hands, columns)
        self.position = Position.dealt(
            setup,
            *([[setup.codes[card] for card in row] for row in rows] for rows in (hands, columns)),
        )

    @classmethod
    def dealt(cls, setup, rng):
        plain = PlainGame.deal(setup.cards, setup.rules, setup.players, rng)
        return cls(setup, [player.hand for player in plain.players], list(plain.columns.values()))

    def apply(self, move, pick=min):
        code = encode(self.setup, move)
        pile = self.position.pile_of(code)
        revealed = self.plain.apply(move, pick)
        assert pile == (self.setup.cards[revealed].tier if revealed else 0)
        self.position.apply(code, self.setup.codes.get(revealed, layout.UNSEEN))
        self.compare()

    def compare(self):
        plain, position, state = self.plain, self.position, self.position.state
        legal = [decode(self.setup, code) for code in position.legal_moves()]
        assert sorted(legal) == sorted(plain.legal_moves())
        assert (position.seat, position.ending) == (plain.mover, plain.ending)
        assert [position.score(seat) for seat in range(self.setup.players)] == plain.scores()
        assert self._ids(state["face_up"]) == sorted(plain.face_up() + plain.spells)
        assert self._ids(state["pool"]) == sorted(c for pile in plain.piles.values() for c in pile)
        assert state["pile_size"][1:].tolist() == [len(plain.piles[tier]) for tier in TIERS]
        assert state["coral_supply"] == plain.coral_supply
        for seat, expected in enumerate(plain.players):
            player = position.player(seat)
            assert self._ids(player["hand"]) == sorted(expected.hand)
            assert self._ids(player["hand"] & state["public"][:2]) == sorted(expected.shown)
            assert self._ids(player["zones"]) == sorted(card.id for card in plain.board(expected))
            assert (player["ready"], player["spent"]) == (expected.ready, expected.spent)
            assert (player["marker"], player["level"]) == (expected.marker, plain.level(expected))

    def put_in_zone(self, seat, cards):
        for card in cards:
            kind, bit = self._lift(card)
            self.position.player(seat)["zones"][kind] |= bit
            self.plain.players[seat].zones[card.kind].append(card.id)
        update_level(self.position.player(seat), self.position.rules)

    def _lift(self, card):
        """Take a card out of its pile, or out of the spell supply."""
        code, state = self.setup.codes[card.id], self.position.state
        kind, bit = layout.kind_of(code), layout.bit_of(code)
        if card.kind is Kind.SPELL:
            self.plain.spells.remove(card.id)
            state["face_up"][kind] ^= bit
        else:
            self.plain.piles[card.tier].remove(card.id)
            state["pool"][kind] ^= bit
            state["pile_size"][card.tier] -= 1
        return kind, bit

    def _ids(self, words):
        return sorted(self.setup.by_code[code].id for code in cards_in(words))


_BLANK = Card(
    id="",
    kind=Kind.CREATURE,
    tier=1,
    habitat=Habitat.OPEN,
    cost=1,
    level=1,
    play_cost=0,
    points=0,
    bonus=0,
    bonus_per=None,
    discard_symbol=False,
    ability=Ability.NONE,
    amount=0,
    ability_cost=0,
    ability_level=0,
)


def creature(name, ability=None, amount=1, **fields):
    """A card that does nothing and scores nothing, but for what is given."""
    if ability:
        fields = {"ability": Ability(ability), "amount": amount} | fields
    if "bonus_per" in fields:
        fields = {"bonus": 1} | fields | {"bonus_per": Bonus(fields["bonus_per"])}
    return replace(_BLANK, id=name, **fields)


def building(name, *ability, **fields):
    return creature(name, *ability, kind=Kind.BUILDING, **fields)


def spell(name, *ability, **fields):
    return creature(name, *ability, kind=Kind.SPELL, tier=0, habitat=None, **fields)


def blanks(make, count):
    """`blanks(creature, 2)` is two blank creatures, `creature1` and `creature2`."""
    return [make(f"{make.__name__}{n}") for n in range(1, count + 1)]


class Scene(Lockstep):
    """A position made to order, with seat 0 to move.

    Columns are filled up with blank cards that cost `price`, named by tier: `1a`, `1b`, ... `3a`.
    Each pile holds `pile` more of them. Other seats hold five blank cards that they cannot play.
    """

    def __init__(
        self,
        *,
        hand=(),
        board=(),
        face_up=(),
        spells=(),
        rival_board=(),
        spent=0,
        rules="",
        players=2,
        pile=8,
        price=1,
    ):
        spells = spells or [spell("unreachable", cost=99)]
        rival_hands = [
            [creature(f"rival{s}{n}", level=9) for n in range(5)] for s in range(1, players)
        ]
        columns, piles = [], []
        for tier in TIERS:
            row = [card for card in face_up if card.tier == tier]
            row += [creature(f"{tier}{c}", tier=tier, cost=price) for c in "abcdefghijklm"]
            columns.append(row[:5])
            piles += row[5 : 5 + pile]
        spare = [building(f"spare{n}") for n in range(6)]  # out of the game; Setup counts them
        groups = [hand, board, spells, rival_board, *rival_hands, *columns, piles, spare]
        cards = CardSet("scene", tuple(card for group in groups for card in group))
        super().__init__(
            Setup(cards, HouseRules.parse(rules), players),
            *(
                [[card.id for card in row] for row in rows]
                for rows in ([hand, *rival_hands], columns)
            ),
        )
        self.me, self.rival = self.plain.players[:2]
        for card in spare:
            self._lift(card)
        self.put_in_zone(0, board)
        self.put_in_zone(1, rival_board)
        self.spend(0, spent)
        self.compare()

    def spend(self, seat, corals):
        self.plain.players[seat].pay(corals)
        self.position.player(seat)["ready"] -= corals
        self.position.player(seat)["spent"] += corals

    def push(self, *moves):
        for move in moves:
            assert move in self.legal
            self.apply(parse_move(move))
        return self

    def finish_turn(self):
        """Say `end`, and bring the hand to five in any way."""
        seat = self.plain.mover
        self.push("end")
        while self.plain.mover == seat and not self.ending:
            self.apply(self.plain.legal_moves()[0])
        return self

    def legal_with(self, verb):
        return {move for move in self.legal if move.split()[0] == verb}

    @property
    def legal(self):
        return set(map(move_text, self.plain.legal_moves()))

    @property
    def ending(self):
        return self.position.ending

    @property
    def level(self):
        return self.position.player(0)["level"]

    @property
    def score(self):
        return self.position.score(0)
