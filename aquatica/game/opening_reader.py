"""Putting an opening together from the lines of a record, each one checked as it comes."""

from collections import Counter
from typing import NamedTuple

from aquatica.cards import Kind
from aquatica.engine import Setup, layout
from aquatica.game.errors import RecordError
from aquatica.game.notation import parse_card_list
from aquatica.game.opening import Cards, Midway, Opening
from aquatica.game.syntax import UNSEEN
from aquatica.text.i18n import _
from aquatica.text.typed import fold

TIERS = (1, 2, 3)


class Place(NamedTuple):
    """What stands before the colon: `hand 1`, `column 2`, `zones 1`, `discards` or `piles`."""

    name: str
    number: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name


DISCARDS, PILES = Place("discards"), Place("piles")


class OpeningReader:
    """`seat` is whose log this is, and `mover` whose turn it is in a game joined midway."""

    def __init__(self, setup: Setup, seat: int | None, mover: int | None) -> None:
        self.setup, self.seat, self.mover = setup, seat, mover
        self.given: dict[Place, Cards] = {}
        seats = range(1, setup.players + 1)
        self.places = [Place("hand", number) for number in seats]
        self.places += [Place("column", tier) for tier in TIERS]
        if mover is not None:
            self.places += [*(Place("zones", number) for number in seats), DISCARDS, PILES]

    @property
    def missing(self) -> list[Place]:
        return [place for place in self.places if place not in self.given]

    def add(self, place: Place, text: str) -> Opening | None:
        """Take one line, or refuse all of it. The line that completes the opening returns it."""
        if place not in self.places:
            message = _("this game has no '{place}'; still to come: {missing}")
            raise RecordError(message.format(place=place, missing=self.missing_text()))
        if place in self.given:
            raise RecordError(_("'{place}' is given twice").format(place=place))
        items = self._pile_sizes(text) if place == PILES else self.read_cards(place, text)
        size = self.size(place)
        if self.mover is None and len(items) != size:
            message = _("{place} needs {needed} cards, not {count}")
            raise RecordError(message.format(place=place, needed=size, count=len(items)))
        if place == Place("column", 3) and not items:
            raise RecordError(_("with column 3 empty, the game is already over"))
        self.given[place] = items
        try:
            self._check_totals()
        except RecordError:
            del self.given[place]
            raise
        return None if self.missing else self._opening()

    def missing_text(self) -> str:
        return ", ".join(map(str, self.missing))

    def size(self, place: Place) -> int | None:
        """How many cards the place has in a deal. Midway, the most that it can have."""
        if place.name == "hand":
            return layout.STARTING_HAND if self.mover is None else layout.FULL_HAND
        return layout.COLUMN if place.name == "column" else None

    def candidates(self, place: Place) -> list[str]:
        """The cards that suit the place, and have no other yet."""
        placed = self._placed()
        tiers = self._tiers(place)
        return [c.id for c in self.setup.cards if c.tier in tiers and c.id not in placed]

    def read_cards(self, place: Place, text: str) -> Cards:
        """Some or all of a place's cards, checked but not added."""
        cards = parse_card_list(text, self.setup.cards, self.candidates(place))
        placed, size = self._placed(), self.size(place)
        if size is not None and len(cards) > size:
            message = _("{place} has room for {needed} cards, not {count}")
            raise RecordError(message.format(place=place, needed=size, count=len(cards)))
        for card in cards:
            self._check_secrecy(place, card)
            if card.startswith(UNSEEN):
                continue
            if card in placed:
                message = _("{card} is already in {place}")
                raise RecordError(message.format(card=card, place=placed[card]))
            if self.setup.cards[card].tier not in self._tiers(place):
                raise RecordError(self._wrong_tier(place, card))
            placed[card] = place
        if place.name == "zones":
            self._check_zones(cards)
        return tuple(card if self.mover or card[0] != UNSEEN else UNSEEN for card in cards)

    def largest_pile(self, tier: int) -> int:
        """The size of a pile if no card of its tier has been discarded unseen."""
        column = self.given.get(Place("column", tier))
        return 0 if column is not None and len(column) < layout.COLUMN else self._unplaced(tier)

    def _unplaced(self, tier: int) -> int:
        named = sum(self.setup.cards[card].tier == tier for card in self._placed())
        backs = sum(cards.count(f"{UNSEEN}{tier}") for cards in self.given.values())
        return len(self.setup.tier_codes(tier)) - named - backs

    def _placed(self) -> dict[str, Place]:
        return {
            card: place
            for place, cards in self.given.items()
            for card in cards
            if card in self.setup.cards
        }

    def _tiers(self, place: Place) -> tuple[int, ...]:
        if place.name == "column":
            return (place.number,)
        if place.name == "hand":
            return (1,) if self.mover is None else TIERS
        return (0, *TIERS)

    def _wrong_tier(self, place: Place, card: str) -> str:
        tier = self.setup.cards[card].tier
        if not tier:
            message = _("{card} is a spell, so it cannot be in {place}")
        else:
            message = _("{card} is of tier {tier}, and {place} has cards of tier {needed}")
        return message.format(card=card, tier=tier, place=place, needed=self._tiers(place)[0])

    def _check_secrecy(self, place: Place, card: str) -> None:
        is_secret = place.name == "hand" and self.seat not in (None, place.number)
        if not card.startswith(UNSEEN):
            if is_secret and self.mover is None:
                message = _("seat {seat} cannot see {place}; write '{place}: ? ? ?'")
                raise RecordError(message.format(seat=self.seat, place=place))
        elif place.name == "hand" and self.seat is None:
            raise RecordError(_("only a seat's log has '?'; add the line 'seat N' after 'players'"))
        elif not is_secret:
            raise RecordError(_("{place} is in sight, so name its cards").format(place=place))
        elif self.mover is not None and card == UNSEEN:
            raise RecordError(_("give each hidden card the tier on its back: ?1, ?2 or ?3"))
        elif self.mover is None and card not in (UNSEEN, f"{UNSEEN}1"):
            raise RecordError(_("only cards of tier 1 are dealt"))

    def _check_zones(self, cards: list[str]) -> None:
        counts = Counter(self.setup.cards[card].kind for card in cards)
        if any(counts[kind] > limit for kind, limit in zip(Kind, layout.ZONE_LIMITS, strict=True)):
            raise RecordError(_("the zones hold 5 creatures, 5 buildings and 3 spells"))
        level_bonus = int(self.setup.tables[0]["level_bonus"])
        if counts[Kind.CREATURE] + level_bonus >= layout.FINAL_LEVEL:
            raise RecordError(_("with that many creatures, the game is already over"))

    def _pile_sizes(self, text: str) -> Cards:
        sizes = fold(text).replace(",", " ").split()
        if len(sizes) != len(TIERS) or not all(n.isdecimal() and len(n) < 4 for n in sizes):
            raise RecordError(_("give the sizes of the three piles, such as: 12 20 22"))
        return tuple(sizes)

    def _check_totals(self) -> None:
        if self.mover is None:
            return
        placed = self._placed()
        if all(card.id in placed for card in self.setup.cards if card.kind == Kind.SPELL):
            raise RecordError(_("with no spell left in the supply, the game is already over"))
        for tier, size in zip(TIERS, self.given.get(PILES, ("0",) * 3), strict=True):
            if self._unplaced(tier) < 0:
                message = _("that makes more cards of tier {tier} than the set has")
                raise RecordError(message.format(tier=tier))
            if int(size) > self.largest_pile(tier):
                message = _("pile {tier} can have at most {most} cards here, not {count}")
                raise RecordError(
                    message.format(tier=tier, most=self.largest_pile(tier), count=size)
                )

    def _opening(self) -> Opening:
        def all_of(name: str) -> tuple[Cards, ...]:
            return tuple(self.given[place] for place in self.places if place.name == name)

        midway = None
        if self.mover is not None:
            piles = tuple(map(int, self.given[PILES]))
            midway = Midway(self.mover, all_of("zones"), self.given[DISCARDS], piles)
        opening = Opening(all_of("hand"), all_of("column"), midway)
        if midway and (fault := opening.position(self.setup, self.seat).fault()):
            raise AssertionError(f"a checked position is unsound: {fault}")
        return opening
