"""`bench endgames`: how often a bot finds the move that is proved best."""

from typing import TYPE_CHECKING

import click

from aquatica.cli.measuring import (
    csv_option,
    echo_csv,
    echo_table,
    echo_text,
    fixed_seed_option,
    refuse_both,
    report_even_if_stopped,
    workers_options,
)
from aquatica.cli.options import echo_json, examples, json_option, progress_bar

if TYPE_CHECKING:
    from aquatica.arena.endgames.suite import Attempt

_FIELD = ("random", "greedy", "net", "ismcts:ms=10", "guided:ms=100")


@click.command(
    epilog=examples(
        "bench endgames",
        "bench endgames --bot guided:iterations=100 --bot guided:iterations=1000 --misses",
    )
)
@click.option(
    "--bot",
    "specs",
    metavar="SPEC",
    multiple=True,
    help=f"A bot to test, with its budget.  [default: {', '.join(_FIELD)}]",
)
@click.option("--positions", "path", metavar="FILE", help="Solved positions of your own.")
@click.option("--misses", is_flag=True, help="List the positions that each bot got wrong.")
@workers_options
@fixed_seed_option
@json_option
@csv_option
def endgames(
    specs: tuple[str, ...],
    path: str | None,
    misses: bool,
    jobs: int | None,
    cluster: str | None,
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Test bots on late positions whose best moves are proved."""
    from aquatica.arena.context import describe_machine, describe_setup, machine_line, setup_line
    from aquatica.arena.endgames.suite import STANDARD, Attempt, load_endgames
    from aquatica.arena.match.games import ready_bot
    from aquatica.workers import MAX_JOBS, cores, open_workers

    refuse_both(json=as_json, csv=as_csv)
    refuse_both(jobs=jobs, cluster=cluster)
    positions = load_endgames(path or STANDARD)
    setup = positions[0].game.setup
    attempts = [Attempt(ready_bot(spec, setup), positions, seed) for spec in specs or _FIELD]
    threads = max(attempt.bot.threads for attempt in attempts)

    def report() -> None:
        if as_json:
            bots = [{**attempt.summary(), "misses": attempt.misses()} for attempt in attempts]
            about = {**describe_setup(setup), "seed": seed, "machine": describe_machine()}
            echo_json({"suite": "endgames", "positions": len(positions), "bots": bots, **about})
        elif as_csv:
            echo_csv([attempt.summary() for attempt in attempts])
        else:
            echo_text(f"{setup_line(setup)}, seed {seed}")
            echo_text(machine_line())
            _print_results(attempts)
            for attempt in attempts if misses else ():
                _print_misses(attempt)

    with (
        open_workers(jobs or min(MAX_JOBS, max(1, cores() // threads)), cluster) as workers,
        report_even_if_stopped(report),
        progress_bar(len(attempts) * len(positions), "endgames", "position") as bar,
    ):
        for attempt in attempts:
            for _ in attempt.run(workers):
                bar.update()


def _print_results(attempts: list["Attempt"]) -> None:
    from aquatica.reports.figures import duration, percent

    click.echo("The chance to win lost is the mean over all positions. Intervals are 95%.\n")
    rows = [
        [
            attempt.bot.spec + (f" ({count} forfeits)" if (count := attempt.forfeits) else ""),
            str(len(attempt.answers)),
            percent(attempt.solved),
            percent(attempt.chance_lost),
            duration(attempt.seconds_a_move),
        ]
        for attempt in attempts
    ]
    echo_table([["bot", "positions", "solved", "chance lost", "a move"], *rows])


def _print_misses(attempt: "Attempt") -> None:
    rows = [
        [
            str(miss["position"]),
            miss["played"] or "forfeit",
            f"{miss['chance_lost']:.0%}",
            ", ".join(miss["best"]),
        ]
        for miss in attempt.misses()
    ]
    if rows:
        click.echo()
        echo_text(f"Missed by {attempt.bot.spec}:")
        echo_table([["position", "played", "lost", "best"], *rows])
