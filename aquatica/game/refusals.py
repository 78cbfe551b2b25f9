"""Naming the rule that forbids a move. The engine decides what is legal; this only explains."""

from aquatica.cards import Card, Kind, card_name
from aquatica.engine import Position, layout, options
from aquatica.game.codes import card_ids, encode_move
from aquatica.game.hidden import unseen_counts
from aquatica.game.move import Move
from aquatica.game.readable import shown, shows_notation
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
# A reason that speaks of the mover has two forms: of a seat, and to the mover in person.
_WHAT_IS_DUE = {
    layout.MAIN: (
        N_("seat {seat} must first make a main action: play, buy, recover, swap or pass"),
        N_("you must first make a main action: play, buy, recover or swap"),
    ),
    layout.AFTER: (
        N_("seat {seat} has made this turn's main action, and may only cast a spell or end it"),
        N_("you have made this turn's main action, and may only cast a spell or end the turn"),
    ),
    layout.REPLACING: (
        N_("seat {seat} must first replace a card, to make room for {card}"),
        N_("you must first give up a card, to make room for {card}"),
    ),
    layout.ABILITY: (
        N_("seat {seat} must first use or skip the ability of {card}"),
        N_("you must first use or skip the ability of {card}"),
    ),
    layout.SACRIFICING: (
        N_("seat {seat} must first discard a card, for the ability of {card}"),
        N_("you must first discard a card, for the ability of {card}"),
    ),
    layout.TAKING: (
        N_("seat {seat} must first take a face-up card"),
        N_("you must first take a face-up card"),
    ),
    layout.TRIMMING: (
        N_("seat {seat} must first discard down to 5 cards"),
        N_("you must first discard down to 5 cards"),
    ),
    layout.REFILLING: (
        N_("seat {seat} must first refill their hand"),
        N_("you must first refill your hand"),
    ),
    layout.OVER: (N_("the game is over"), N_("the game is over")),
}


def refusal(position: Position, move: Move, viewer: int | None = None) -> str:
    """Why the mover cannot make this illegal move. It gives away no other seat's secret."""
    cards, reason = position.setup.cards, reason_against(position, move, viewer)
    if shows_notation():
        return cannot(move, reason)
    return (
        f"{card_name(cards[move.card])}: {reason}" if move.card and move.card in cards else reason
    )


def cannot(move: Move, reason: str) -> str:
    return _("cannot {move}: {reason}").format(move=move, reason=reason)


def reason_against(position: Position, move: Move, viewer: int | None = None) -> str:
    """The rule alone. Where no notation is shown, a `viewer` who is the mover is called you."""
    is_own = viewer == position.seat + 1 and not shows_notation()
    reason = _reason(position, move, is_own)
    return shown(reason, position.setup.cards)


def whereabouts(position: Position, card: str) -> str:
    """Where a card is, as far as the position knows: `it is face up in column 2`."""
    setup = position.setup
    tier = setup.cards[card].tier
    if card in card_ids(setup, position.state["face_up"]):
        place = _("it is face up in column {tier}") if tier else _("it is in the spell supply")
        return place.format(tier=tier)
    for index in range(setup.players):
        if card in card_ids(setup, position.player(index)["hand"]):
            return _("it is in the hand of seat {seat}").format(seat=index + 1)
        if card in card_ids(setup, position.player(index)["zones"]):
            return _("seat {seat} has it in play").format(seat=index + 1)
    if card in card_ids(setup, position.state["pool"]):
        return _("it has not been seen yet")
    if position.phase == layout.REPLACING and position.state["pending"] == setup.codes[card]:
        return _("seat {seat} has it in play").format(seat=position.seat + 1)
    return _("it has been discarded")


def _reason(position: Position, move: Move, is_own: bool) -> str:
    setup, seat = position.setup, position.seat + 1
    if move.verb not in _VERBS_OF_PHASE[position.phase]:
        pending = setup.by_code.get(int(position.state["pending"]))
        return _(_WHAT_IS_DUE[position.phase][is_own]).format(
            seat=seat, card=pending and pending.id
        )
    if move.verb == Verb.RECOVER:
        return _why_no_recover(position, is_own).format(seat=seat)
    if move.verb == Verb.PASS:
        return _("a player may pass only when no other main action is legal")
    if move.verb == Verb.DRAW:
        if setup.rules.refill == "face-up":
            return _by_house_rule(_("the hand is refilled with face-up cards"), "refill=face-up")
        return _("pile {tier} is empty; take a face-up card of that column").format(tier=move.tier)
    if move.card == UNSEEN or move.card is None:
        message = _("seat {seat} holds no such card of tier {tier}")
        return message.format(seat=seat, tier=move.tier)
    card = setup.cards[move.card]
    misplaced = _out_of_place(position, move.verb, card, is_own)
    return misplaced or _out_of_reach(position, move, card, is_own)


def _by_house_rule(reason: str, rule: str) -> str:
    if shows_notation():
        return _("{reason}, by the house rule {rule}").format(reason=reason, rule=rule)
    return _("{reason}, by a house rule").format(reason=reason)


def _why_no_recover(position: Position, is_own: bool) -> str:
    if position.setup.rules.recover == "free" and position.state["recovered"]:
        if is_own:
            return _("you have already recovered this turn")
        return _("seat {seat} has already recovered this turn")
    if position.setup.rules.recover == "action" and position.phase != layout.MAIN:
        if is_own:
            return _("it is a main action, and you have made this turn's")
        return _("it is a main action, and seat {seat} has made this turn's")
    return _("you have no spent coral") if is_own else _("seat {seat} has no spent coral")


def _out_of_place(position: Position, verb: Verb, card: Card, is_own: bool) -> str | None:
    setup, state, seat = position.setup, position.state, position.seat + 1
    player = position.player(position.seat)
    if verb == Verb.REPLACE:
        kind = layout.kind_of(int(state["pending"]))
        zone = card_ids(setup, [player["zones"][kind]], kind)
        return _("the card to replace is one of {cards}").format(cards=_(", ").join(zone))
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
    if is_own:
        return _("it is not in your hand")
    return _("it is not in the hand of seat {seat}").format(seat=seat)


def _out_of_reach(position: Position, move: Move, card: Card, is_own: bool) -> str:
    """For a card that is where the move looks for it."""
    player, seat = position.player(position.seat), position.seat + 1
    if move.verb == Verb.SWAP:
        return _("it does not bear the discard symbol")
    if move.verb == Verb.TAKE and position.phase == layout.TAKING:
        message = _("this ability takes a card of tier {limit} or lower, and it is of tier {tier}")
        return message.format(limit=position.state["take_tier"], tier=card.tier)
    if move.verb == Verb.TAKE:
        message = _("pile {tier} is not empty, so the hand is refilled by drawing from it")
        return message.format(tier=card.tier)
    if move.verb != Verb.BUY:
        if card.level > player["level"]:
            message = _("it needs level {needed}, and seat {seat} has level {level}")
            if is_own:
                message = _("it needs level {needed}, and you have level {level}")
            return message.format(needed=card.level, seat=seat, level=player["level"])
        full = options.zone_is_full(player, list(Kind).index(card.kind))
        if full and position.setup.rules.full_zone == "blocked":
            return _by_house_rule(_("its zone is full and stays so"), "full-zone=blocked")
    price = position.price(encode_move(position.setup, move))
    message = ngettext(
        "it costs {price} coral, and seat {seat} has {ready} ready",
        "it costs {price} corals, and seat {seat} has {ready} ready",
        price,
    )
    if is_own:
        message = ngettext(
            "it costs {price} coral, and you have {ready} ready",
            "it costs {price} corals, and you have {ready} ready",
            price,
        )
    return message.format(price=price, seat=seat, ready=player["ready"])
