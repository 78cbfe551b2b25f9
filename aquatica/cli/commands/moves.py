"""`bench moves` and `bench endgames`: how good a bot's turns are, on a suite of rated ones."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from aquatica.cli import measuring, options

if TYPE_CHECKING:
    from aquatica.arena.moves.exam import Exam
    from aquatica.arena.moves.marks import Marks, Miss

_ENDGAME_BOTS = ("random", "greedy", "net", "ismcts:iterations=1000", "expert")


def _bots_option(*default: str) -> Callable[[options.F], options.F]:
    return click.option(
        "--bot",
        "specs",
        metavar="SPEC",
        multiple=True,
        default=default,
        show_default=True,
        help="A bot to test, with its budget; repeat for more.",
    )


_misses_option = click.option(
    "--misses", is_flag=True, help="Show each bot's costliest turns, with logs for `suggest`."
)


@click.command(
    epilog=options.examples(
        "bench moves --bot net --bot guided:iterations=300",
        "bench moves --bot py:my_bot.MyBot --misses --html moves.html",
        "bench moves --bot guided:iterations=300,c=0.2 --bot guided:iterations=300 --part tuning",
    )
)
@_bots_option("net")
@options.players_option
@click.option("--suite", "path", metavar="FILE", help="A suite from `bench make-suite`.")
@click.option(
    "--part",
    type=click.Choice(["test", "tuning", "all"]),
    default="test",
    show_default=True,
    help="Tune a bot on `tuning`, and keep `test` for the figures that you report.",
)
@click.option(
    "--turns",
    type=click.IntRange(1),
    metavar="N",
    help="Use only the first N turns, rounded up to whole games.",
)
@_misses_option
@measuring.html_option
@options.force_option
@measuring.workers_options
@options.search_seed_option
@options.json_option
@measuring.csv_option
def moves(
    specs: tuple[str, ...],
    players: int,
    path: str | None,
    part: Literal["test", "tuning", "all"],
    turns: int | None,
    misses: bool,
    html: Path | None,
    force: bool,
    jobs: int | None,
    cluster: str | None,
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Find how much chance to win a bot loses a turn, and where.

    Each bot makes its turn in thousands of positions whose candidate turns were rolled out. That
    tells bots apart with far less thinking than a match. Ctrl-C reports the games so far.
    """
    from aquatica.arena.match.games import ready_bot
    from aquatica.arena.moves import report
    from aquatica.arena.moves.exam import Exam
    from aquatica.arena.moves.marks import marks_of
    from aquatica.arena.moves.suite import load_suite, shipped_suite
    from aquatica.files import write_atomic
    from aquatica.outputs import FileKind, check_output

    measuring.refuse_both(json=as_json, csv=as_csv)
    measuring.refuse_both(jobs=jobs, cluster=cluster)
    measuring.refuse_both(misses=misses, csv=as_csv)
    if html:
        check_output(html, replaces=FileKind.PAGE, inputs=[path], force=force)
    suite = load_suite(path or shipped_suite(players))
    if options.given("players") and players != suite.setup.players:
        raise click.UsageError(f"This suite is for {suite.setup.players} players.")
    bots = [ready_bot(spec, suite.setup) for spec in specs]
    exam = Exam(suite, bots, seed, None if part == "all" else part, turns)

    def show() -> None:
        if as_json:
            options.echo_json(report.to_json(exam, misses))
        elif as_csv:
            measuring.echo_csv(report.csv_rows(exam))
        else:
            measuring.echo_report(report.heading(exam), report.sections(exam))
            _print_misses(marks_of(exam) if misses else [])
        if html:
            write_atomic(html, report.to_html(exam))

    _run(exam, jobs, cluster, show)


@click.command(
    epilog=options.examples(
        "bench endgames",
        "bench endgames --bot guided:iterations=100 --bot guided:iterations=1000 --misses",
    )
)
@_bots_option(*_ENDGAME_BOTS)
@click.option(
    "--positions",
    "path",
    metavar="FILE",
    help="From `bench make-suite --endgames`, or records that note each move's chance.",
)
@_misses_option
@measuring.workers_options
@options.search_seed_option
@options.json_option
@measuring.csv_option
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
    """Test bots on late positions in which a win is proved."""
    from aquatica.arena.match.games import ready_bot
    from aquatica.arena.moves import report
    from aquatica.arena.moves.endgames import load_endgames
    from aquatica.arena.moves.exam import Exam
    from aquatica.arena.moves.marks import marks_of
    from aquatica.arena.moves.suite import ENDGAMES

    measuring.refuse_both(json=as_json, csv=as_csv)
    measuring.refuse_both(jobs=jobs, cluster=cluster)
    suite = load_endgames(path or ENDGAMES)
    exam = Exam(suite, [ready_bot(spec, suite.setup) for spec in specs], seed)

    def show() -> None:
        if as_json:
            options.echo_json(report.endgames_json(exam))
        elif as_csv:
            measuring.echo_csv([report.endgames_row(one) for one in marks_of(exam)])
        else:
            measuring.echo_report(report.heading(exam), [report.endgames_section(exam)])
            _print_misses(marks_of(exam) if misses else [])

    _run(exam, jobs, cluster, show)


def _run(exam: "Exam", jobs: int | None, cluster: str | None, show: Callable[[], None]) -> None:
    from aquatica.arena.match.schedule import default_jobs
    from aquatica.workers import open_workers

    with (
        open_workers(jobs or default_jobs(exam.bots), cluster) as workers,
        measuring.report_even_if_stopped(lambda: show() if exam.answers else None),
        options.progress_bar(exam.positions, "positions", "position") as bar,
    ):
        for game in exam.run(workers):
            bar.update(len(game.positions))


def _print_misses(marks: Sequence["Marks"]) -> None:
    for one in marks:
        if misses := one.misses():
            measuring.echo_text("")
            measuring.echo_text(f"Missed by {one.spec}, the costliest first:")
        for miss in misses:
            _print_miss(miss)


def _print_miss(miss: "Miss") -> None:
    from aquatica.files import data_dir, write_atomic
    from search.jit import seed_from

    about = miss.to_json()
    path = data_dir() / "misses" / f"{seed_from(miss.log):016x}.txt"
    write_atomic(path, miss.log)
    lost = f"{100 * about['chance_lost']:.0f} ± {100 * about['chance_lost_within']:.0f} points"
    topic = f", {about['kind'].label}" if about["kind"] else ""
    for line in (
        "",
        f"  Position {miss.number}: {lost}{topic}",
        f"    played  {about['played'] or 'nothing: it forfeited'}",
        f"    better  {about['best'][0]} ({about['best_chance']:.0%} to win)",
        f"    aquatica-ai suggest {shlex.quote(str(path))}",
    ):
        measuring.echo_text(line)
