"""A game's turns in words, and which of them are news to the person at the screen."""

from aquatica.cards import card_name
from aquatica.game import UNSEEN, Step, Turn, Verb, View
from aquatica.game.effects import effects
from aquatica.game.turns import group_turns, round_of
from aquatica.session import GameSession
from aquatica.text.i18n import language
from aquatica.web import board
from aquatica.web.faces import Json, picture_address

_HEADLINE_VERBS = (Verb.PLAY, Verb.BUY, Verb.CAST, Verb.TAKE, Verb.RECOVER, Verb.PASS)


class GameLog:
    """One serves a game from move to move, so that each turn is put into words only once."""

    def __init__(self) -> None:
        self._told: dict[int, Json] = {}

    def state(self, session: GameSession) -> Json:
        """The `latest` turns of the `log` are all that has happened since the viewer's last choice.

        Until something does, they are the turn of that choice.
        """
        view = session.view
        news = group_turns(view.entries, session.unread_from) if view.seat else ()
        told = (turn for turn in news if any(step.move.verb != Verb.END for step in turn.steps))
        first = next((turn.number for turn in told), len(view.turns))
        latest = view.turns[first - 1 :]
        return {
            "log": self._tell_all(session),
            "latest": len(latest),
            "changes": board.changes(session.view_at(latest[0].start), view) if latest else None,
            "last": _last_step(session),
        }

    def _tell_all(self, session: GameSession) -> list[Json]:
        view, told = session.view, []
        so_far = hash((language(), view.seat))
        for turn in view.turns:
            so_far = hash((so_far, turn.steps))
            if so_far not in self._told:
                self._told[so_far] = _tell(session, turn)
            told.append(self._told[so_far])
        return told


def _tell(session: GameSession, turn: Turn) -> Json:
    before = session.view_at(turn.start)
    end, drained, stolen = effects(before, turn.steps)
    return {
        "seat": turn.seat,
        "round": round_of(turn.number, before.players),
        "text": session.tell(turn),
        "headlines": [
            _headline(before, step) for step in turn.steps if step.move.verb in _HEADLINE_VERBS
        ],
        "points": end.score(turn.seat - 1) - before.position.score(turn.seat - 1),
        "points_lost": stolen[before.seat],
        "corals_lost": drained[before.seat],
    }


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
