"""The coach's advice and judgements, as the page draws them."""

from dataclasses import asdict

from aquatica.analysis.result import MoveValue
from aquatica.coach.option import Option
from aquatica.coach.verdicts import Advice, Comparison, mark_name, standing
from aquatica.web.faces import Json


def advice_json(found: Advice) -> Json:
    return {
        "standing": _standing(found.best.value),
        "title": "" if found.best.is_moot else found.verdict,
        "options": [_option(option) for option in (found.best, *found.alternatives)],
        "race": found.race,
        "notes": [found.threat_text] if found.threat_text else [],
    }


def comparison_json(found: Comparison) -> Json:
    """The best turn comes first, unless the player's idea is that turn."""
    better = [] if found.is_best else [_option(found.best)]
    # Otherwise a marked turn's verdict only repeats its gap.
    is_proven = found.misses_a_win or found.walks_into_a_loss
    return {
        "standing": _standing(found.best.value),
        "title": mark_name(found.mark) if found.mark and not is_proven else found.verdict,
        "verdict": found.verdict,
        "mark": found.mark,
        "options": [*better, _option(found.idea) | {"is_idea": True}],
    }


def _standing(best: MoveValue) -> Json:
    return {"text": standing(best), "win": best.win, "range": best.uncertainty or 0}


def _option(option: Option) -> Json:
    return {
        "move": str(option.move),
        "line": [str(move) for move in option.line],
        "turn": option.turn,
        "is_best": option.is_best,
        "gap": option.gap,
        "reason": option.reason if option.is_best else option.grounds,
        "plan": [asdict(row) | {"sure": row.sure} for row in option.plan],
        "finish": option.finish,
        "steps": [
            {"move": str(step.move), "text": step.text, "turn": step.turn}
            for step in option.steps()
            if step.move
        ],
    }
