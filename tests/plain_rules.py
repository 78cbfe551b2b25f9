"""The rules of docs/rules.md a second time, in ordinary Python, to check the engine against.

It shares nothing with the engine but the card data. Seats count from 0, cards are id strings,
and a move is a pair such as `("buy", "C18")`, `("draw", 2)` or `("end", None)`.
"""

TIERS = (1, 2, 3)
HAND_SIZE = 5
CORALS = 30
ZONE_LIMITS = {"creature": 5, "building": 5, "spell": 3}
AUTOMATIC = {"gain_points", "recover", "gain_coral", "drain", "steal"}
ON_PLAY = AUTOMATIC | {"discard_for_points", "take_card", "extra_action"}


def move_text(move):
    verb, target = move
    return verb if target is None else f"{verb} {target}"


def parse_move(text):
    verb, _, target = text.partition(" ")
    return verb, int(target) if verb == "draw" else target or None


class Player:
    """One seat's cards and corals. `shown` is the part of the hand that came to it face up."""

    def __init__(self, hand, marker):
        self.hand = list(hand)
        self.shown = set()
        self.zones = {kind: [] for kind in ZONE_LIMITS}
        self.ready = 7
        self.spent = 0
        self.marker = marker
        self.last_action = None

    def copy(self):
        twin = Player.__new__(Player)
        twin.__dict__.update(self.__dict__)
        twin.hand = self.hand[:]
        twin.shown = set(self.shown)
        twin.zones = {kind: zone[:] for kind, zone in self.zones.items()}
        return twin

    def pay(self, corals):
        self.ready -= corals
        self.spent += corals

    def recover(self, most):
        self.pay(-min(most, self.spent))

    def give_up(self, card):
        self.hand.remove(card)
        self.shown.discard(card)


class PlainGame:
    """A game from a given deal. `awaiting` names the decision that the mover faces."""

    def __init__(self, cards, rules, hands, columns):
        self.cards = {card.id: card for card in cards}
        self.rules = rules
        self.players = [Player(hand, seat * rules.head_start) for seat, hand in enumerate(hands)]
        self.columns = {tier: list(column) for tier, column in zip(TIERS, columns, strict=True)}
        dealt = {card for group in (*hands, *columns) for card in group}
        self.piles = {
            tier: [card.id for card in cards if card.tier == tier and card.id not in dealt]
            for tier in TIERS
        }
        self.spells = [card.id for card in cards if card.kind == "spell"]
        self.discarded = []
        self.coral_supply = CORALS - 7 * len(hands)
        self.mover = 0
        self.awaiting = "turn"
        self.acted = False
        self.recovered = False
        self.pending = None
        self.ending = None

    @classmethod
    def deal(cls, cards, rules, players, rng):
        piles = [[card.id for card in cards if card.tier == tier] for tier in TIERS]
        for pile in piles:
            rng.shuffle(pile)
        hands = [[piles[0].pop() for _ in range(3)] for _ in range(players)]
        return cls(cards, rules, hands, [pile[:5] for pile in piles])

    def copy(self):
        twin = PlainGame.__new__(PlainGame)
        twin.__dict__.update(self.__dict__)
        twin.players = [player.copy() for player in self.players]
        twin.columns = {tier: column[:] for tier, column in self.columns.items()}
        twin.piles = {tier: pile[:] for tier, pile in self.piles.items()}
        twin.spells = self.spells[:]
        twin.discarded = self.discarded[:]
        return twin

    def redeal(self, seat, rng):
        """Shuffle, tier by tier, every card that `seat` cannot see."""
        others = [player for index, player in enumerate(self.players) if index != seat]
        for tier, pile in self.piles.items():
            places = [
                (player.hand, index)
                for player in others
                for index, card in enumerate(player.hand)
                if card not in player.shown and self.cards[card].tier == tier
            ]
            pile += [hand[index] for hand, index in places]
            rng.shuffle(pile)
            for hand, index in places:
                hand[index] = pile.pop()

    # What a player has

    def level(self, player):
        creatures = len(player.zones["creature"])
        return creatures + 1 if self.rules.level == "creatures+1" else max(creatures, 1)

    def board(self, player):
        return [self.cards[card] for zone in player.zones.values() for card in zone]

    def ongoing(self, player, ability):
        total = 0
        for zone in player.zones.values():
            for name in zone:
                card = self.cards[name]
                if card.ability == ability and card.ability_level <= self.level(player):
                    total += card.amount
        return total

    def zone_is_full(self, player, kind):
        slots = self.ongoing(player, "creature_slot") if kind == "creature" else 0
        return len(player.zones[kind]) >= ZONE_LIMITS[kind] + slots

    def face_up(self, highest_tier=3):
        return [card for tier in TIERS if tier <= highest_tier for card in self.columns[tier]]

    def scores(self):
        return [
            player.marker
            + self.level(player)
            + sum(
                card.points + card.bonus * self._count(player, card) for card in self.board(player)
            )
            for player in self.players
        ]

    def winners(self):
        scores = self.scores()
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def _count(self, player, card):
        if card.bonus_per is None:
            return 0
        zones, board = player.zones, self.board(player)
        placed = [other for other in board if other.habitat]
        match card.bonus_per:
            case "creature" | "building" | "spell":
                return len(zones[card.bonus_per])
            case "pair":
                return min(len(zones["creature"]), len(zones["building"]))
            case "coral":
                return player.ready
            case "tier3":
                return sum(other.tier == 3 for other in board)
            case "same_habitat":
                return sum(other.habitat == card.habitat for other in placed if other is not card)
            case "habitat_kind":
                return len({other.habitat for other in placed})
            case habitat:
                return sum(other.habitat == habitat for other in placed)

    # Which moves are legal

    def legal_moves(self):
        if self.ending:
            return []
        player = self.players[self.mover]
        match self.awaiting:
            case "turn":
                return self._turn_moves(player)
            case "replace":
                return [("replace", card) for card in player.zones[self.pending.kind]]
            case "use":
                return [("use", None), ("skip", None)]
            case "discard for points" | "discard to five":
                return [("discard", card) for card in player.hand]
            case "take for ability":
                return [("take", card) for card in self.face_up(self.pending.amount)]
            case "take for swap":
                return [("take", card) for card in self.face_up()]
            case "refill":
                return self._refill_moves()

    def _turn_moves(self, player):
        moves = self._placements(player, "cast", self.spells)
        free_recover = self.rules.recover == "free"
        if free_recover and player.spent and not self.recovered:
            moves.append(("recover", None))
        if self.acted:
            return [*moves, ("end", None)]
        actions = self._placements(player, "play", player.hand)
        actions += [("buy", card.id) for card in self._affordable(player, "buy", self.face_up())]
        actions += [("swap", card) for card in player.hand if self.cards[card].discard_symbol]
        if not free_recover and player.spent:
            actions.append(("recover", None))
        return moves + (actions or [("pass", None)])

    def _placements(self, player, verb, names):
        level, blocking = self.level(player), self.rules.full_zone == "blocked"
        return [
            (verb, card.id)
            for card in self._affordable(player, verb, names)
            if card.level <= level and not (blocking and self.zone_is_full(player, card.kind))
        ]

    def _affordable(self, player, verb, names):
        discount = self._discount(player, verb)
        cards = (self.cards[name] for name in names)
        return [card for card in cards if self._price(verb, card, discount) <= player.ready]

    def _discount(self, player, verb):
        return self.ongoing(player, "spell_discount" if verb == "cast" else f"{verb}_discount")

    @staticmethod
    def _price(verb, card, discount):
        printed = card.play_cost if verb == "play" else card.cost
        return max(printed - discount, 1) if printed else 0

    def _refill_moves(self):
        moves = []
        for tier in TIERS:
            if self.piles[tier] and self.rules.refill == "blind":
                moves.append(("draw", tier))
            else:
                moves += [("take", card) for card in self.columns[tier]]
        return moves

    # What a move does

    def apply(self, move, pick):
        """Make a legal move. Returns the card that left a pile, chosen by `pick(pile)`, if any."""
        verb, target = move
        player = self.players[self.mover]
        awaited, self.awaiting = self.awaiting, "turn"
        revealed = None
        if verb in ("play", "buy", "swap", "pass") or (
            verb == "recover" and self.rules.recover == "action"
        ):
            self.acted = True
            player.last_action = verb
        if verb in ("play", "buy", "cast"):
            player.pay(self._price(verb, self.cards[target], self._discount(player, verb)))

        match verb:
            case "play":
                player.give_up(target)
                self._place(player, self.cards[target])
            case "cast":
                self.spells.remove(target)
                self._place(player, self.cards[target])
            case "replace":
                player.zones[self.pending.kind].remove(target)
                self.discarded.append(target)
                self._enter(player, self.pending)
            case "buy":
                player.marker += self.ongoing(player, "points_on_buy")
                revealed = self._take(player, target, pick)
            case "take":
                revealed = self._take(player, target, pick)
            case "draw":
                revealed = self._off_pile(target, pick)
                player.hand.append(revealed)
            case "recover":
                player.recover(player.spent)
                player.marker += self.ongoing(player, "points_on_recover")
                self.recovered = True
            case "swap":
                player.give_up(target)
                self.discarded.append(target)
                self.awaiting = "take for swap"
            case "discard":
                player.give_up(target)
                self.discarded.append(target)
                if awaited == "discard for points":
                    player.marker += self.pending.amount
            case "use":
                player.pay(self.pending.ability_cost)
                self._effect(player, self.pending)

        if self.awaiting != "replace":
            self.ending = self._ending()
        if not self.ending and (verb == "end" or awaited in ("refill", "discard to five")):
            self._hand_to_five(player, just_refilled=awaited == "refill")
        return revealed

    def _off_pile(self, tier, pick):
        card = pick(self.piles[tier])
        self.piles[tier].remove(card)
        return card

    def _take(self, player, card, pick):
        tier = self.cards[card].tier
        self.columns[tier].remove(card)
        player.hand.append(card)
        player.shown.add(card)
        if not self.piles[tier]:
            return None
        self.columns[tier].append(self._off_pile(tier, pick))
        return self.columns[tier][-1]

    def _place(self, player, card):
        if self.zone_is_full(player, card.kind):
            self.awaiting, self.pending = "replace", card
        else:
            self._enter(player, card)

    def _enter(self, player, card):
        player.zones[card.kind].append(card.id)
        level = self.level(player)
        for other in self.board(player):
            watches = other is not card and other.ability == f"points_on_{card.kind}"
            if watches and other.ability_level <= level:
                player.marker += other.amount
        if (
            card.ability not in ON_PLAY
            or card.ability_level > level
            or card.ability_cost > player.ready
            or (card.ability == "discard_for_points" and not player.hand)
            or (card.ability == "take_card" and not self.face_up(card.amount))
        ):
            return
        if card.ability in AUTOMATIC and not card.ability_cost:
            self._effect(player, card)
        else:
            self.awaiting, self.pending = "use", card

    def _effect(self, player, card):
        match card.ability:
            case "gain_points":
                player.marker += card.amount
            case "recover":
                player.recover(card.amount)
            case "gain_coral":
                gained = min(card.amount, self.coral_supply)
                self.coral_supply -= gained
                player.ready += gained
            case "drain":
                for opponent in self.players:
                    if opponent is not player and not self.ongoing(opponent, "ward"):
                        opponent.pay(min(card.amount, opponent.ready))
            case "steal":
                for opponent in self.players:
                    if opponent is not player and not self.ongoing(opponent, "ward"):
                        player.marker += min(card.amount, opponent.marker)
                        opponent.marker = max(0, opponent.marker - card.amount)
            case "extra_action":
                self.acted = False
            case "discard_for_points":
                self.awaiting = "discard for points"
            case "take_card":
                self.awaiting = "take for ability"

    def _ending(self):
        if any(self.level(player) >= 6 for player in self.players):
            return "level"
        if not self.columns[3] and not self.piles[3]:
            return "tier3"
        if not self.spells:
            return "spells"
        if all(player.last_action == "pass" for player in self.players):
            return "stalled"
        return None

    def _hand_to_five(self, player, just_refilled):
        may_refill = self.rules.refill_when == "always" or (
            player.last_action == "play" and not just_refilled
        )
        if len(player.hand) > HAND_SIZE:
            self.awaiting = "discard to five"
        elif len(player.hand) < HAND_SIZE and may_refill:
            self.awaiting = "refill"
        else:
            self.mover = (self.mover + 1) % len(self.players)
            self.acted = self.recovered = False
            starter = self.players[self.mover]
            starter.recover(self.ongoing(starter, "income"))
            starter.marker += self.ongoing(starter, "points_each_turn")
