"""`bench chances`: are the chances in a hint right?"""

from collections import defaultdict
from typing import TYPE_CHECKING

import click

from aquatica.cli import measuring, options

if TYPE_CHECKING:
    from aquatica.cards import CardSet, HouseRules


@click.command(epilog=options.examples("bench chances --positions 100 --games 40"))
@click.option("--bot", "spec", metavar="SPEC", help="Who states the chances.  [default: the coach]")
@click.option(
    "--player",
    metavar="SPEC",
    default="guided:iterations=100",
    show_default=True,
    help="Who plays the games out.",
)
@click.option(
    "--positions", type=click.IntRange(2, 100_000), default=12, show_default=True, metavar="N"
)
@click.option(
    "--games",
    type=click.IntRange(2, 100_000),
    default=20,
    show_default=True,
    metavar="N",
    help="From each position.",
)
@measuring.workers_options
@options.players_option
@options.cards_option
@options.rule_option
@measuring.fixed_seed_option
@options.json_option
@measuring.csv_option
def chances(
    spec: str | None,
    player: str,
    positions: int,
    games: int,
    jobs: int | None,
    cluster: str | None,
    players: int,
    cards: "CardSet | None",
    rules: "HouseRules",
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Compare each chance with what a bot then wins from there.

    The positions are open ones late in a game, where a chance is hardest to get right.
    """
    from aquatica.arena.bench.chances import ChanceSuite, Trial, summary
    from aquatica.arena.context import describe_setup, machine_line, setup_line
    from aquatica.cards import standard_cards
    from aquatica.coach.advice import COACH_BOT
    from aquatica.engine import Setup
    from aquatica.workers import open_workers

    measuring.refuse_both(json=as_json, csv=as_csv)
    measuring.refuse_both(jobs=jobs, cluster=cluster)
    setup, trials = Setup(cards or standard_cards(), rules, players), list[Trial]()
    suite = ChanceSuite(setup, spec or COACH_BOT, player, games, seed)

    def report() -> None:
        if len(trials) < 2:
            return
        found = summary(trials)
        if as_json:
            about = {"bot": suite.spec, "player": player, "games": games, "seed": seed}
            options.echo_json({"suite": "chances", **about, **describe_setup(setup), **found})
            return
        if as_csv:
            measuring.echo_csv(found["trials"])
            return
        measuring.echo_text(f"{setup_line(setup)}, seed {seed}")
        measuring.echo_text(machine_line())
        measuring.echo_text(f"{suite.spec} in {len(trials)} positions.")
        measuring.echo_text(f"Each is played out {games} times by {player}.")
        points = {key: f"{100 * value:.1f}" for key, value in found.items() if type(value) is float}
        rms = "{rms_error} ({rms_error_low} to {rms_error_high})".format_map(
            defaultdict(str, points)
        )
        rows = [
            ["error, rms, net of sampling noise", rms],
            ["mean error", points["mean_error"]],
            ["mean range, either way", points.get("mean_range", "-")],
            ["ranges that hold the result", points.get("range_holds", "-")],
            ["positions where two seeds differ by over 5", points["seeds_differ"]],
        ]
        measuring.echo_table([["measure", "percent"], *rows])

    with (
        open_workers(jobs, cluster) as workers,
        measuring.report_even_if_stopped(report),
        options.progress_bar(positions, "chances", "position") as bar,
    ):
        for trial in suite.run(positions, workers):
            trials.append(trial)
            bar.update()
