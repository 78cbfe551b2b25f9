"""`bench`: fixed suites that measure speed and strength."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli.commands.chances import chances
from aquatica.cli.commands.endgames import endgames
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
from aquatica.cli.options import (
    cards_option,
    echo_json,
    examples,
    force_option,
    json_option,
    players_option,
    progress_bar,
    rule_option,
)

if TYPE_CHECKING:
    from aquatica.arena.bench.strength import RoundRobin
    from aquatica.cards import CardSet, HouseRules


class _Suites(click.Group):
    """The suite may come after the options, or be left out."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        suite = next((word for word in args if word in self.commands), None)
        if suite is not None:
            place = args.index(suite)
            args = [suite, *args[:place], *args[place + 1 :]]
        elif not ctx.resilient_parsing and (
            not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        ):
            args = ["speed", *args]
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        suite = super().get_command(ctx, cmd_name)
        if suite is not None:
            own = {option.name for option in suite.params}
            suite.params += [option for option in self.params if option.name not in own]
        return suite


@click.group(
    cls=_Suites,
    subcommand_metavar="[SUITE] [--json] [--seed N] ...",
    epilog=examples("bench", "bench strength --json", "bench strength --help"),
)
def bench() -> None:
    """Run a suite of measurements: speed, unless another is named.

    Each takes under a minute by default, and names the machine, the version and the card set.
    """


bench.add_command(endgames)
bench.add_command(chances)


@bench.command(epilog=examples("bench speed", "bench speed --bot ismcts:c=0.5 --scale 5 --json"))
@click.option("--bot", "specs", metavar="SPEC", multiple=True, help="Time these searches instead.")
@click.option(
    "--scale",
    type=click.IntRange(1, 1000),
    default=10,
    show_default=True,
    metavar="N",
    help="How much work to time. The signature depends on it.",
)
@click.option("--cluster", metavar="ADDRESS", help="Time a worker of this Dask cluster.")
@players_option
@cards_option
@rule_option
@fixed_seed_option
@json_option
@csv_option
def speed(
    specs: tuple[str, ...],
    scale: int,
    cluster: str | None,
    players: int,
    cards: "CardSet | None",
    rules: "HouseRules",
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Moves and iterations a second.

    The signature is a digest of the searches' results, so it changes only when they do.
    """
    from aquatica.arena.bench.speed import SpeedTask, measure_speed
    from aquatica.arena.context import describe_setup, machine_line, setup_line
    from aquatica.cards import standard_cards
    from aquatica.engine import Setup
    from aquatica.workers import open_workers

    refuse_both(json=as_json, csv=as_csv)
    setup = Setup(cards or standard_cards(), rules, players)
    if sys.stderr.isatty():
        click.echo("Timing, which is best done on an idle machine...", err=True)
    with open_workers(1, cluster) as workers:
        [report] = workers.map(measure_speed, [SpeedTask(setup, seed, scale, specs)])
    timings = [report.playouts, *report.searches]
    if as_json:
        echo_json({"suite": "speed", **report.to_json(), **describe_setup(setup), "seed": seed})
    elif as_csv:
        echo_csv([timing.to_json() for timing in timings])
    else:
        echo_text(setup_line(setup))
        echo_text(machine_line(report.machine))
        rows = [[t.name, f"{t.per_second:,.0f} {t.unit}", t.signature] for t in timings]
        click.echo()
        echo_table([["work", "a second", "signature"], *rows])
        click.echo(f"\nSignature: {report.signature}")


@bench.command(
    epilog=examples(
        "bench strength --bot py:my_bot.MyBot",
        "bench strength --field full --games 40",
        "bench strength --field time --plot strength.png",
    )
)
@click.option(
    "--field",
    "field_name",
    type=click.Choice(["quick", "full", "time", "none"]),
    default="quick",
    show_default=True,
    help="Who plays: the fast bots, every bot and level, searches at rising budgets, or nobody.",
)
@click.option("--bot", "specs", metavar="SPEC", multiple=True, help="Add a bot to the field.")
@click.option("--games", type=click.IntRange(1, 100_000), metavar="N", help="For each pair.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw strength against thinking time, as PNG, SVG or PDF.",
)
@force_option
@workers_options
@cards_option
@rule_option
@fixed_seed_option
@json_option
@csv_option
def strength(
    field_name: str,
    specs: tuple[str, ...],
    games: int | None,
    plot: Path | None,
    force: bool,
    jobs: int | None,
    cluster: str | None,
    cards: "CardSet | None",
    rules: "HouseRules",
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Rate bots on one Elo scale.

    Every pair plays the same number of two-player games.
    """
    from aquatica.arena.bench.strength import FIELDS, RoundRobin
    from aquatica.arena.bench.strength_plot import StrengthPlot
    from aquatica.arena.context import describe_machine, describe_setup, machine_line, setup_line
    from aquatica.arena.match.schedule import default_jobs
    from aquatica.cards import standard_cards
    from aquatica.engine import Setup
    from aquatica.workers import open_workers

    refuse_both(json=as_json, csv=as_csv)
    refuse_both(jobs=jobs, cluster=cluster)
    drawing = plot and StrengthPlot(plot, force)
    field = FIELDS[field_name]
    setup = Setup(cards or standard_cards(), rules, 2)
    contest = RoundRobin(field.specs + specs, setup, games or field.games, seed)
    fitting_jobs = default_jobs(contest.matches)

    def report() -> None:
        if as_json:
            about = {**describe_setup(setup), "seed": seed, "machine": describe_machine()}
            echo_json({"suite": "strength", **contest.to_json(), "note": field.note, **about})
        elif as_csv:
            echo_csv([rating.to_json() for rating in contest.ratings()])
        else:
            echo_text(f"{setup_line(setup)}, seed {seed}")
            echo_text(machine_line())
            _print_ratings(contest)
            if field.note:
                click.echo(f"\n{field.note}")
        if drawing and contest.played:
            caption = f"{setup_line(setup)}\n{machine_line()}"
            drawing.save(contest.ratings(), contest.anchor, caption)

    with (
        open_workers(jobs or fitting_jobs, cluster) as workers,
        report_even_if_stopped(report),
        progress_bar(contest.games, "round robin", "game") as bar,
    ):
        for _ in contest.play(workers):
            bar.update()


def _print_ratings(contest: "RoundRobin") -> None:
    from aquatica.reports.figures import duration, interval, number

    if contest.played < contest.games:
        click.echo(f"Stopped after {contest.played} of {contest.games} games.")
    echo_text(f"{contest.games_a_pair} games a pair. Elo over {contest.anchor}; intervals are 95%.")
    rows = [
        [
            bot.spec + (f" ({bot.forfeits} forfeits)" if bot.forfeits else ""),
            "0" if bot.spec == contest.anchor else interval(bot.elo, "+.0f"),
            number(bot.win_share, ".1%"),
            duration(bot.seconds_a_move),
        ]
        for bot in contest.ratings()
    ]
    click.echo()
    echo_table([["bot", "Elo", "wins", "a move"], *rows])
