"""`bench`: fixed suites that measure speed and strength."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli.commands.chances import chances
from aquatica.cli.commands.make_suite import make_suite
from aquatica.cli.commands.moves import endgames, moves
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
    from aquatica.arena.bench.strength import Contest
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
    epilog=examples(
        "bench", "bench moves --bot net", "bench strength --json", "bench strength --help"
    ),
)
def bench() -> None:
    """Run a suite of measurements: speed, unless another is named.

    Each names the machine, the version and the card set.
    """


bench.add_command(moves)
bench.add_command(endgames)
bench.add_command(make_suite)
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
    help="A round robin of the fast bots, every bot and level, searches at rising budgets, or only "
    "those of --bot.  [default: quick, unless --bot is given]",
)
@click.option(
    "--bot", "specs", metavar="SPEC", multiple=True, help="Rate this bot; repeat for more."
)
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="For each --bot against the levels, or for each pair of a --field.",
)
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
    field_name: str | None,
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

    Each --bot plays the levels that are nearest to it, and is rated on their scale. With a --field,
    every pair plays the same number of games instead. All games have two players.
    """
    from aquatica.arena.bench.strength import FIELDS, Contest, Gauntlet, RoundRobin
    from aquatica.arena.bench.strength_plot import StrengthPlot
    from aquatica.arena.context import describe_machine, describe_setup, machine_line, setup_line
    from aquatica.arena.match.schedule import default_jobs
    from aquatica.cards import standard_cards
    from aquatica.engine import Setup
    from aquatica.workers import open_workers

    refuse_both(json=as_json, csv=as_csv)
    refuse_both(jobs=jobs, cluster=cluster)
    drawing = plot and StrengthPlot(plot, force)
    setup = Setup(cards or standard_cards(), rules, 2)
    contest: Contest
    if specs and not field_name:
        contest = Gauntlet(specs, setup, games, seed)
    else:
        contest = RoundRobin(FIELDS[field_name or "quick"], specs, setup, games, seed)
    scale = f"Elo over {contest.anchor}" if contest.anchor else "Elo on the levels' scale"
    fitting_jobs = default_jobs(bot for match in contest.matches.values() for bot in match.bots)

    def report() -> None:
        if as_json:
            about = {**describe_setup(setup), "seed": seed, "machine": describe_machine()}
            echo_json({"suite": "strength", **contest.to_json(), **about})
        elif as_csv:
            echo_csv([rating.to_json() for rating in contest.ratings()])
        else:
            echo_text(f"{setup_line(setup)}, seed {seed}")
            echo_text(machine_line())
            _print_ratings(contest, scale)
        if drawing and contest.played:
            caption = f"{setup_line(setup)}\n{machine_line()}"
            drawing.save(contest.ratings(), scale, caption)

    with (
        open_workers(jobs or fitting_jobs, cluster) as workers,
        report_even_if_stopped(report),
        progress_bar(contest.games, "strength", "game") as bar,
    ):
        for _ in contest.play(workers):
            bar.update()


def _print_ratings(contest: "Contest", scale: str) -> None:
    from aquatica.reports.figures import duration, interval, number, with_forfeits

    if contest.played < contest.games:
        click.echo(f"Stopped after {contest.played} of {contest.games} games.")
    echo_text(f"{contest.played} games. {scale}; intervals are 95%.")
    rows = [
        [
            with_forfeits(bot.spec, bot.forfeits),
            "0"
            if bot.spec == contest.anchor
            else interval(bot.elo, ".0f" if bot.level else "+.0f"),
            bot.level or number(bot.win_share, ".1%"),
            duration(bot.seconds_a_move),
        ]
        for bot in contest.ratings()
    ]
    click.echo()
    echo_table([["bot", "Elo", "wins" if contest.anchor else "nearest level", "a move"], *rows])
    if contest.note:
        click.echo(f"\n{contest.note}")
