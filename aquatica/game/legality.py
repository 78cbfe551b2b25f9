"""Checking each move and correction before the engine gets it, since the engine checks nothing."""

from aquatica.engine import Position, edit, layout
from aquatica.game import hidden
from aquatica.game.codes import card_ids, codes_of
from aquatica.game.errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError
from aquatica.game.move import Correction, Move
from aquatica.game.notation import parse_card
from aquatica.game.readable import shows_notation
from aquatica.game.refusals import cannot, refusal, whereabouts
from aquatica.game.syntax import UNSEEN, Verb
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold

MAX_MARKER = 9999


def check_move(position: Position, move: Move, viewer: int | None = None) -> tuple[Position, int]:
    """A copy of the position that is ready for `apply`, and the legal move's number."""
    code = codes_of(position.setup).numbers.get(move)
    if code is None:
        message = _("'{typed}' is not a move with these cards")
        raise InvalidMoveError(message.format(typed=excerpt(str(move))))
    hides_cards = bool(hidden.unseen_counts(position))
    ready = hidden.with_card_named(position, code) if hides_cards else position.copy()
    if code not in ready.legal_moves() or (move.verb == Verb.PASS and not hidden.may_pass(ready)):
        raise IllegalMoveError(refusal(ready, move, viewer))
    return ready, code


def apply_unseen(position: Position, move: Move, viewer: int | None) -> tuple[Position, Move]:
    """The position after a discard that nobody saw, and the move with its tier filled in."""
    if move.verb not in (Verb.DISCARD, Verb.SWAP) or move.tier not in (None, 1, 2, 3):
        raise InvalidMoveError(_("only a discard or a swap can go unseen"))
    if viewer in (None, position.seat + 1):
        raise IllegalMoveError(cannot(move, _("this hand is known, so name the card")))
    verb = layout.VERBS.index(move.verb)
    outcomes = [
        (after, Move(move.verb, UNSEEN, tier))
        for tier in ([move.tier] if move.tier else (1, 2, 3))
        if (after := hidden.after_unseen(position, verb, tier))
    ]
    if not outcomes:
        raise IllegalMoveError(refusal(position, move))
    if len(outcomes) > 1:
        message = _("say which tier left the hand, as its back shows: {choices}")
        choices = ", ".join(str(one if shows_notation() else one.tier) for _after, one in outcomes)
        raise AmbiguousMoveError(message.format(choices=choices))
    return outcomes[0]


def check_revealed(position: Position, move: Move, tier: int, typed: str, is_seen: bool) -> str:
    """The id of the card that `move` takes off pile `tier`, or `?` where it is not seen."""
    if not tier:
        message = _("'{move}' takes no card off a pile here, so nothing follows it")
        raise IllegalMoveError(message.format(move=move))
    if not is_seen:
        if fold(typed) != UNSEEN:
            message = _("a seat's log cannot know another seat's draw; write '{move} > ?'")
            raise IllegalMoveError(message.format(move=move))
        return UNSEEN
    if fold(typed) in ("", UNSEEN):
        raise missing_card(move, tier)
    setup = position.setup
    pool = card_ids(setup, position.state["pool"] & position.rules["of_tier"][tier])
    card = parse_card(typed, setup.cards, pool)
    if setup.cards[card].tier != tier:
        message = _("{card} cannot come off pile {tier}: it is not a tier-{tier} card")
        raise IllegalMoveError(message.format(card=card, tier=tier))
    if card not in pool:
        message = _(
            "{card} cannot come off pile {tier}: it has already left that pile, and {where}"
        )
        raise IllegalMoveError(
            message.format(card=card, tier=tier, where=whereabouts(position, card))
        )
    return card


def missing_card(move: Move, tier: int) -> IllegalMoveError:
    message = _("'{move}' takes a card off pile {tier}; name it: '{move} > CARD'")
    return IllegalMoveError(message.format(move=move, tier=tier))


def apply_correction(
    position: Position, seat: int, ready: int | None, spent: int | None, marker: int | None
) -> tuple[Position, Correction]:
    """Given only one of `ready` and `spent`, the player keeps as many corals as they had."""
    player = position.player(seat - 1)
    owned = int(player["ready"] + player["spent"])
    for number in (ready, spent, marker):
        if number is not None and (type(number) is not int or not 0 <= number <= MAX_MARKER):
            message = _("corals and markers are whole numbers from 0 to {limit}")
            raise InvalidMoveError(message.format(limit=MAX_MARKER))
    if ready is None:
        ready = int(player["ready"]) if spent is None else max(0, owned - spent)
    if spent is None:
        spent = max(0, owned - ready)
    most = owned + int(position.state["coral_supply"])
    if not layout.STARTING_CORALS <= ready + spent <= most:
        message = _("seat {seat} can own from {least} to {most} corals in all, not {count}")
        raise IllegalMoveError(
            message.format(seat=seat, least=layout.STARTING_CORALS, most=most, count=ready + spent)
        )
    awaits_use = position.phase == layout.ABILITY and position.seat == seat - 1
    if awaits_use and ready < position.price(layout.make_move(layout.USE, 0)):
        message = _("seat {seat} could then not pay for the ability; enter use or skip first")
        raise IllegalMoveError(message.format(seat=seat))
    marker = int(player["marker"]) if marker is None else marker
    after = position.copy()
    edit.set_counters(after, seat - 1, ready, spent, marker)
    return after, Correction(seat, ready, spent, marker)
