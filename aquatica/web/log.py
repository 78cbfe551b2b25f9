"""A game's turns in words, and which of them the person at the screen has yet to act on."""

from dataclasses import dataclass

from aquatica.cards import card_name
from aquatica.game import UNSEEN, Step, Turn, Verb, View
from aquatica.game.narrate import walk
from aquatica.game.turns import round_of
from aquatica.session import GameSession
from aquatica.text.i18n import language
from aquatica.web import board
from aquatica.web.faces import Json, picture_address

_HEADLINE_VERBS = (Verb.PLAY, Verb.BUY, Verb.CAST, Verb.TAKE, Verb.RECOVER, Verb.PASS)


@dataclass(frozen=True)
class _ToldTurn:
    line: Json
    has_choice: bool
    """Whether the viewer chose anything in it."""
    has_forced_action: bool
    """Whether more than `end` was then played for them."""


class GameLog:
    """One serves a game from move to move, so that each turn is put into words only once."""

    def __init__(self) -> None:
        self._told: dict[object, _ToldTurn] = {}

    def state(self, session: GameSession) -> Json:
        """The `latest` turns of the `log` are all that has happened since the viewer's last choice.

        Until something does, they are the turn of that choice.
        """
        view = session.view
        turns, told = view.turns, self._tell_all(session)
        chosen = [index for index, turn in enumerate(told) if turn.has_choice]
        first = chosen[-1] + (not told[chosen[-1]].has_forced_action) if chosen else 0
        latest = (turns[first:] if view.seat else ()) or turns[-1:]
        return {
            "log": [turn.line for turn in told],
            "latest": len(latest),
            "changes": board.changes(session.view_at(latest[0].start), view) if latest else None,
            "last": _last_step(session),
        }

    def _tell_all(self, session: GameSession) -> list[_ToldTurn]:
        view, told = session.view, []
        so_far = hash((language(), view.seat))
        for turn in view.turns:
            so_far = hash((so_far, turn.steps))
            if so_far not in self._told:
                self._told[so_far] = _tell(session, turn)
            told.append(self._told[so_far])
        return told


def _tell(session: GameSession, turn: Turn) -> _ToldTurn:
    before = session.view_at(turn.start)
    has_choice = has_forced_action = False
    points = points_lost = corals_lost = 0
    for was, step, now in walk(before, turn.steps):
        points += now.score(turn.seat - 1) - was.score(turn.seat - 1)
        if turn.seat == before.seat:
            is_choice = len(was.legal_moves()) > 1
            has_choice |= is_choice
            has_forced_action = not is_choice and (has_forced_action or step.move.verb != Verb.END)
        elif before.seat:
            old, new = was.player(before.seat - 1), now.player(before.seat - 1)
            points_lost += max(0, int(old["marker"]) - int(new["marker"]))
            corals_lost += max(0, int(old["ready"]) - int(new["ready"]))
    line = {
        "seat": turn.seat,
        "round": round_of(turn.number, before.players),
        "text": session.tell(turn),
        "headlines": [
            _headline(before, step) for step in turn.steps if step.move.verb in _HEADLINE_VERBS
        ],
        "points": points,
        "points_lost": points_lost,
        "corals_lost": corals_lost,
    }
    return _ToldTurn(line, has_choice, has_forced_action)


def _headline(view: View, step: Step) -> Json:
    """The card may have left the game since, so its face is not among those on the board."""
    if step.move.card in (None, UNSEEN):
        return {"verb": step.move.verb}
    card = view.cards[str(step.move.card)]
    return {"verb": step.move.verb, "name": card_name(card), "picture": picture_address(card)}


def _last_step(session: GameSession) -> str | None:
    """The latest step worth telling, for a screen reader."""
    view = session.view
    for count, step in reversed(list(enumerate(view.entries))):
        if isinstance(step, Step) and step.move.verb != Verb.END:
            return session.tell(Turn(len(view.turns), step.seat, count, count + 1, (step,)))
    return None
