"""Measure the speed targets, and print the table of docs/speed.md.

    python -m benchmarks.speed [PART]...

Use a quiet machine with at least two cores. The exit status is 1 if a target is missed.
"""

import sys

import click

from aquatica.arena.context import machine_line
from aquatica.cli.options import progress_bar
from aquatica.extras import MissingExtraError
from benchmarks.markdown import markdown
from benchmarks.speed import commands, limits, rivals, scaling
from benchmarks.speed.measure import Options, Row

PARTS = {
    "openspiel": rivals.openspiel,
    "cpp": rivals.cpp,
    "python": rivals.plain_python,
    "threads": scaling.threads,
    "jobs": scaling.jobs,
    "iterations": scaling.iterations,
    "memory": limits.memory,
    "time": limits.time_limits,
    "ctrl-c": limits.interrupts,
    "start-up": commands.start_up,
    "compile": commands.first_run,
}
_POSITIVE = click.FloatRange(0, min_open=True)


@click.command(help=__doc__, epilog=f"The parts are: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), metavar="[PART]...")
@click.option("--repeats", default=5, show_default=True, type=click.IntRange(1))
@click.option("--scale", default=1.0, type=_POSITIVE, help="Multiplies the work of each repeat.")
@click.option("--memory-seconds", default=5.0, show_default=True, type=_POSITIVE)
@click.option("--memory-cap", default=16, show_default=True, type=click.IntRange(1), help="MiB.")
def main(
    parts: tuple[str, ...], repeats: int, scale: float, memory_seconds: float, memory_cap: int
) -> None:
    options = Options(repeats, scale, memory_seconds, memory_cap)
    rows: list[Row] = []
    with progress_bar(len(parts or PARTS), "measuring", "part") as bar:
        for part in parts or PARTS:
            try:
                rows += PARTS[part](options)
            except (MissingExtraError, FileNotFoundError) as error:
                click.echo(f"Left out {part}: {error}", err=True)
            except AssertionError as error:
                click.echo(error, err=True)
                rows.append(Row(part, "", "failed", met=False))
            bar.update()
    table = [
        [row.what, row.figures, row.result, row.target + ("" if row.met else ", missed")]
        for row in rows
    ]
    click.echo(
        f"{machine_line()}\n\n{markdown([['what', 'measured', 'result', 'target'], *table])}"
    )
    sys.exit(not all(row.met for row in rows))


if __name__ == "__main__":
    main()
