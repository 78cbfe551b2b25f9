"""The results of an exam: as JSON, as rows for CSV, and as tables for people."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from aquatica.analysis.kinds import DecisionKind, Stage
from aquatica.arena.context import describe_machine, describe_setup, machine_line, setup_line
from aquatica.arena.moves.exam import Exam
from aquatica.arena.moves.marks import Marks, differences, marks_of
from aquatica.reports.chart import Axis, Chart
from aquatica.reports.figures import Section, duration, percent, points, with_forfeits
from aquatica.reports.html import render
from aquatica.stats import Estimate

_MOST_PAIRS_SHOWN = 6
_TICKS = 5


def to_json(exam: Exam, with_misses: bool) -> dict[str, Any]:
    def losses(estimates: Mapping[Any, Estimate]) -> dict[str, Any]:
        return {name: estimate.to_json("loss") for name, estimate in estimates.items()}

    def bot(one: Marks) -> dict[str, Any]:
        found = one.row() | {"by_stage": losses(one.by_stage), "by_kind": losses(one.by_kind)}
        if with_misses:
            found["misses"] = [miss.to_json() | {"log": miss.log} for miss in one.misses()]
        return found

    marks = marks_of(exam)
    return {
        "suite": "moves",
        "bots": list(map(bot, marks)),
        "differences": [
            {"spec": one.spec, "against": other.spec, **beyond.to_json("loss_beyond")}
            for one, other, beyond in differences(marks)
        ],
        "turns": marks[0].turns,
        "games": len(exam.answers),
        "part": exam.part or "all",
        **_about(exam),
    }


def _about(exam: Exam) -> dict[str, Any]:
    return {
        "positions": sum(len(game.positions) for game, _ in exam.answers_of(0)),
        "finished": len(exam.answers) == len(exam.games),
        "digest": exam.suite.digest,
        "seed": exam.seed,
        **describe_setup(exam.suite.setup),
        "machine": describe_machine(),
    }


def csv_rows(exam: Exam) -> list[dict[str, Any]]:
    rows = []
    for one in marks_of(exam):
        rows.append(one.row())
        for name, loss in (*one.by_stage.items(), *one.by_kind.items()):
            rows[-1] |= loss.to_json(f"loss_{name}")
    return rows


def heading(exam: Exam) -> list[str]:
    turns = Marks(exam, 0).turns
    part = f"the {exam.part} part" if exam.part else "both parts"
    return [
        f"{setup_line(exam.suite.setup)}, seed {exam.seed}",
        machine_line(),
        f"{turns:,} turns of {len(exam.answers)} games, from {part} of suite {exam.suite.digest}.",
        *([] if len(exam.answers) == len(exam.games) else ["Stopped early."]),
        "A loss is in points of chance to win, a turn. Intervals are 95%.",
    ]


def sections(exam: Exam) -> list[Section]:
    marks = marks_of(exam)
    totals = [
        [
            with_forfeits(one.spec, one.forfeits),
            points(one.mean_loss),
            one.level or "-",
            duration(one.seconds_a_turn),
        ]
        for one in marks
    ]
    specs = [one.spec for one in marks]
    stages, kinds = [one.by_stage for one in marks], [one.by_kind for one in marks]
    by_stage = [[stage.label, *(points(one[stage]) for one in stages)] for stage in Stage]
    by_kind = [[kind.label, *(points(one[kind]) for one in kinds)] for kind in DecisionKind]
    return [
        Section("Chance lost", table=[["bot", "loss", "plays like", "a turn"], *totals]),
        *([_differences(marks)] if len(marks) > 1 else []),
        Section("By stage", table=[["a turn of", *specs], *by_stage]),
        Section("By kind of decision", table=[["of the whole loss", *specs], *by_kind]),
    ]


def _differences(marks: list[Marks]) -> Section:
    """Every pair; or among many bots, each against the next better."""
    ranked = sorted(marks, key=lambda one: -one.mean_loss.value)
    pairs = differences(ranked)
    if len(pairs) > _MOST_PAIRS_SHOWN:
        pairs = [(one, other, one.loss_beyond(other)) for one, other in pairwise(ranked)]
    rows = [
        [one.spec, other.spec, points(beyond), "clear" if beyond.low > 0 else "within the noise"]
        for one, other, beyond in pairs
    ]
    return Section("In the same positions", table=[["bot", "loses more than", "by", ""], *rows])


def endgames_row(one: Marks) -> dict[str, Any]:
    return {
        "spec": one.spec,
        "positions": len(one.answers),
        **one.solved.to_json("solved"),
        **one.mean_loss.to_json("chance_lost"),
        "seconds_a_move": round(one.seconds_a_turn, 6),
        "forfeits": one.forfeits,
    }


def endgames_json(exam: Exam) -> dict[str, Any]:
    bots = [
        endgames_row(one) | {"misses": [miss.to_json() for miss in one.misses(None)]}
        for one in marks_of(exam)
    ]
    return {"suite": "endgames", "bots": bots, **_about(exam)}


def endgames_section(exam: Exam) -> Section:
    rows = [
        [
            with_forfeits(one.spec, one.forfeits),
            percent(one.solved),
            points(one.mean_loss),
            duration(one.seconds_a_turn),
        ]
        for one in marks_of(exam)
    ]
    return Section("Endgames", table=[["bot", "solved", "loss", "a turn"], *rows])


def to_html(exam: Exam) -> str:
    marks = marks_of(exam)
    kinds = [one.by_kind for one in marks]
    return render(
        "moves.html",
        heading=heading(exam),
        sections=sections(exam),
        marks=marks,
        log_ms=_log_ms,
        against_time=_against_time(marks),
        kinds={kind: [one[kind] for one in kinds] for kind in DecisionKind},
        kind_scale=_loss_axis([loss for one in kinds for loss in one.values()]),
        points=points,
    )


def _log_ms(one: Marks) -> float:
    return math.log10(1000 * one.seconds_a_turn)


def _against_time(marks: list[Marks]) -> Chart:
    least, most = math.floor(min(map(_log_ms, marks))), math.ceil(max(map(_log_ms, marks)))
    ticks = {float(power): duration(10.0 ** (power - 3)) for power in range(least, most + 1)}
    across = Axis("thinking time a turn", least, most + 0.3, ticks)
    return Chart(across, _loss_axis([one.mean_loss for one in marks]))


def _loss_axis(losses: list[Estimate]) -> Axis:
    """From 0, or from below it if noise took a loss there, in round steps."""
    ends = [
        end for loss in losses for end in (loss.value, loss.low, loss.high) if math.isfinite(end)
    ]
    low, high = min(0.0, *ends), max(0.001, *ends)
    steps = (size * 10.0**power for power in range(-4, 3) for size in (1, 2, 5))
    step = next(step for step in steps if step * _TICKS >= high - low)
    numbers = range(math.floor(low / step), math.ceil(high / step) + 1)
    ticks = {step * number: f"{100 * step * number:g}" for number in numbers}
    return Axis("points of chance lost a turn", min(ticks), max(ticks), ticks)
