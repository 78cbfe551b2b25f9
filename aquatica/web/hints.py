"""The coach's answers about the position on the screen."""

from msgspec import Struct

from aquatica.bots import Bot
from aquatica.coach import advice
from aquatica.coach.hands import estimate_hands
from aquatica.web.advice import advice_json, comparison_json
from aquatica.web.exploring import Exploration, explore
from aquatica.web.faces import Json
from aquatica.web.presenter import Presenter
from aquatica.web.request import Body


class _Idea(Struct):
    move: str


def hint(presenter: Presenter, coach: Bot, body: Body) -> Json:
    view = presenter.own_move()
    answer = advice_json(advice.advise(view, coach))
    if change := advice.change_of_advice(view, coach):
        answer["notes"].append(change)
    return answer


def why_not(presenter: Presenter, coach: Bot, body: Body) -> Json:
    view = presenter.own_move()
    moves = advice.parse_turn(view, body.read(_Idea).move)
    return comparison_json(advice.compare(view, moves, coach))


def tutor(presenter: Presenter, coach: Bot, body: Body) -> Json:
    view = presenter.own_move()
    found = advice.warning(view, view.parse_move(body.read(_Idea).move), coach)
    return {"warning": found and comparison_json(found)}


def look_ahead(presenter: Presenter, coach: Bot, body: Body) -> Json:
    return explore(presenter.own_move(), presenter.session.names, coach, body.read(Exploration))


def opponents(presenter: Presenter, coach: Bot, body: Body) -> Json:
    hands = [
        {"name": presenter.session.names[hand.seat - 1], "sentences": hand.sentences}
        for hand in estimate_hands(presenter.own_view())
    ]
    return {"hands": hands}


QUESTIONS = {
    "hint": hint,
    "why-not": why_not,
    "tutor": tutor,
    "explore": look_ahead,
    "opponents": opponents,
}
