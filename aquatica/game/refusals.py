"""Naming the rule that forbids a move. The engine decides what is legal; this only explains."""

from aquatica.cards import Card, Kind
from aquatica.engine import Position, layout, options
from aquatica.game.codes import card_ids, encode_move
from aquatica.game.hidden import unseen_counts
from aquatica.game.move import Move
from aquatica.game.syntax import UNSEEN, Verb
from aquatica.text.i18n import N_, _, ngettext

_TURN_VERBS = (Verb.CAST, Verb.RECOVER)
_VERBS_OF_PHASE = {
    layout.MAIN: (Verb.PLAY, Verb.BUY, Verb.SWAP, Verb.PASS, *_TURN_VERBS),
    layout.AFTER: (Verb.END, *_TURN_VERBS),
    layout.REPLACING: (Verb.REPLACE,),
    layout.ABILITY: (Verb.USE, Verb.SKIP),
    layout.SACRIFICING: (Verb.DISCARD,),
    layout.TAKING: (Verb.TAKE,),
    layout.TRIMMING: (Verb.DISCARD,),
    layout.REFILLING: (Verb.DRAW, Verb.TAKE),
    layout.OVER: (),
}
_WHAT_IS_DUE = {
    layout.MAIN: N_("seat {seat} must first make a main action: play, buy, recover, swap or pass"),
    layout.AFTER: N_("seat {seat} has made this turn's main action, and may now cast or end"),
    layout.REPLACING: N_("seat {seat} must first replace a card, to make room for {card}"),
    layout.ABILITY: N_("seat {seat} must first use or skip the ability of {card}"),
    layout.SACRIFICING: N_("seat {seat} must first discard a card, for the ability of {card}"),
    layout.TAKING: N_("seat {seat} must first take a face-up card"),
    layout.TRIMMING: N_("seat {seat} must first discard down to 5 cards"),
    layout.REFILLING: N_("seat {seat} must first refill their hand"),
    layout.OVER: N_("the game is over"),
}


def refusal(position: Position, move: Move) -> str:
    """Why the mover cannot make this illegal move. It gives away no other seat's secret."""
    return cannot(move, _reason(position, move))


def cannot(move: Move, reason: str) -> str:
    return _("cannot {move}: {reason}").format(move=move, reason=reason)


def _reason(position: Position, move: Move) -> str:
    setup, seat = position.setup, position.seat + 1
    if move.verb not in _VERBS_OF_PHASE[position.phase]:
        pending = setup.by_code.get(int(position.state["pending"]))
        return _(_WHAT_IS_DUE[position.phase]).format(seat=seat, card=pending and pending.id)
    if move.verb == Verb.RECOVER:
        return _why_no_recover(position)
    if move.verb == Verb.PASS:
        return _("a player may pass only when no other main action is legal")
    if move.verb == Verb.DRAW:
        if setup.rules.refill == "face-up":
            return _("with refill=face-up, the hand is refilled by taking face-up cards")
        return _("pile {tier} is empty; take a face-up card of that column").format(tier=move.tier)
    if move.card == UNSEEN or move.card is None:
        message = _("seat {seat} holds no such card of tier {tier}")
        return message.format(seat=seat, tier=move.tier)
    card = setup.cards[move.card]
    return _out_of_place(position, move.verb, card) or _out_of_reach(position, move, card)


def _why_no_recover(position: Position) -> str:
    seat = position.seat + 1
    if position.setup.rules.recover == "free" and position.state["recovered"]:
        return _("seat {seat} has already recovered this turn").format(seat=seat)
    if position.setup.rules.recover == "action" and position.phase != layout.MAIN:
        return _("it is a main action, and seat {seat} has made this turn's").format(seat=seat)
    return _("seat {seat} has no spent coral").format(seat=seat)


def _out_of_place(position: Position, verb: Verb, card: Card) -> str | None:
    setup, state, seat = position.setup, position.state, position.seat + 1
    player = position.player(position.seat)
    if verb == Verb.REPLACE:
        kind = layout.kind_of(int(state["pending"]))
        zone = card_ids(setup, [player["zones"][kind]], kind)
        return _("the card to replace is one of {cards}").format(cards=", ".join(zone))
    if card.kind == Kind.SPELL and verb != Verb.CAST:
        return _("it is a spell, and a spell can only be cast")
    if card.kind != Kind.SPELL and verb == Verb.CAST:
        return _("it is not a spell")
    if verb in (Verb.BUY, Verb.TAKE, Verb.CAST):
        if card.id in card_ids(setup, state["face_up"]):
            return None
        if verb == Verb.CAST:
            return _("it is no longer in the spell supply")
        return _("it is not face up in column {tier}").format(tier=card.tier)
    if card.id in card_ids(setup, player["hand"]):
        return None
    if unseen_counts(position) and setup.codes[card.id] in position.pool(card.tier):
        message = _("it is of tier {tier}, and seat {seat} holds no unseen card of that tier")
        return message.format(tier=card.tier, seat=seat)
    return _("it is not in the hand of seat {seat}").format(seat=seat)


def _out_of_reach(position: Position, move: Move, card: Card) -> str:
    """For a card that is where the move looks for it."""
    player, seat = position.player(position.seat), position.seat + 1
    if move.verb == Verb.SWAP:
        return _("it does not bear the discard symbol")
    if move.verb == Verb.TAKE and position.phase == layout.TAKING:
        message = _("this ability takes a card of tier {limit} or lower, and it is of tier {tier}")
        return message.format(limit=position.state["take_tier"], tier=card.tier)
    if move.verb == Verb.TAKE:
        return _("pile {tier} is not empty, so the refill is 'draw {tier}'").format(tier=card.tier)
    if move.verb != Verb.BUY:
        if card.level > player["level"]:
            message = _("it needs level {needed}, and seat {seat} has level {level}")
            return message.format(needed=card.level, seat=seat, level=player["level"])
        full = options.zone_is_full(player, list(Kind).index(card.kind))
        if full and position.setup.rules.full_zone == "blocked":
            return _("its zone is full, and the house rule is full-zone=blocked")
    price = position.price(encode_move(position.setup, move))
    return ngettext(
        "it costs {price} coral, and seat {seat} has {ready} ready",
        "it costs {price} corals, and seat {seat} has {ready} ready",
        price,
    ).format(price=price, seat=seat, ready=player["ready"])
