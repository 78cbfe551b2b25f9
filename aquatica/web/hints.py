"""The coach's answers about the position on the screen."""

from aquatica.bots import Bot
from aquatica.coach import advice
from aquatica.coach.hands import estimate_hands
from aquatica.coach.option import Option
from aquatica.coach.verdicts import Comparison
from aquatica.coach.wording import signed
from aquatica.game.narrate import describe_move
from aquatica.web.faces import Json
from aquatica.web.presenter import Presenter
from aquatica.web.request import Body


def hint(presenter: Presenter, coach: Bot, body: Body) -> Json:
    found = advice.advise(presenter.own_move(), coach)
    options = [_option(option) for option in (found.best, *found.alternatives)]
    notes = found.threat_text, advice.change_of_plan(found.best.view, coach)
    return {"verdict": found.verdict, "options": options, "notes": list(filter(None, notes))}


def why_not(presenter: Presenter, coach: Bot, body: Body) -> Json:
    view = presenter.own_move()
    return comparison_json(advice.compare(view, view.parse_move(body.get("move", str)), coach))


def tutor(presenter: Presenter, coach: Bot, body: Body) -> Json:
    view = presenter.own_move()
    found = advice.warning(view, view.parse_move(body.get("move", str)), coach)
    return {"warning": found and comparison_json(found)}


def opponents(presenter: Presenter, coach: Bot, body: Body) -> Json:
    hands = [
        {"name": presenter.session.names[hand.seat - 1], "sentences": hand.sentences}
        for hand in estimate_hands(presenter.own_view())
    ]
    return {"hands": hands}


QUESTIONS = {"hint": hint, "why-not": why_not, "tutor": tutor, "opponents": opponents}


def comparison_json(found: Comparison) -> Json:
    options = [_option(found.idea) | {"is_idea": True}]
    if found.best.move != found.idea.move:
        options.append(_option(found.best))
    return {"verdict": found.verdict, "options": options}


def _option(option: Option) -> Json:
    return {
        "move": str(option.move),
        "label": describe_move(option.view, option.move),
        "turn": option.turn,
        "reason": option.reason,
        "win": option.value.win,
        "uncertainty": option.value.uncertainty,
        "chance": option.chance,
        "proven": option.value.proven,
        "line": [str(move) for move in option.line],
        "give_or_take": f"±{max(option.value.uncertainty, 0.01):.0%}"
        if option.value.uncertainty
        else "",
        "margin": signed(option.value.margin),
        "too_close": option.value.too_close,
    }
