"""`aquatica-ai train`: teach the bot a card set or house rules by self-play."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli import measuring, options

if TYPE_CHECKING:
    from aquatica.cards import CardSet, HouseRules

_PATH = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command(
    epilog=options.examples(
        "train --cards my-cards.csv --minutes 5", "train --rule refill=face-up --players 3"
    )
)
@options.cards_option
@options.rule_option
@options.players_option
@click.option(
    "--minutes",
    type=click.FloatRange(0, 100_000, min_open=True),
    default=5.0,
    show_default=True,
    metavar="M",
    help="How long to train.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="Train on N games instead: the same seed and --jobs then give the same net.",
)
@click.option("--out", type=_PATH, help="Write the net here, not where the bots find it.")
@click.option(
    "--start",
    type=_PATH,
    help="Begin from this net, which may be for two players.  [default: the best at hand]",
)
@click.option("--fresh", is_flag=True, help="Begin from a net that knows nothing.")
@click.option("--against", type=_PATH, help="Learn only to beat this net. Needs --out.")
@click.option(
    "--rate",
    type=click.FloatRange(0, 0.1, min_open=True),
    metavar="R",
    help="The first step size.  [default: 0.001, or 0.0003 for a net that knows this game]",
)
@click.option(
    "--match",
    "match_games",
    type=click.IntRange(1, measuring.MAX_GAMES),
    default=2400,
    show_default=True,
    metavar="N",
    help="The games of the closing match.",
)
@options.force_option
@measuring.workers_options
@options.seed_option
def train(
    cards: "CardSet | None",
    rules: "HouseRules",
    players: int,
    minutes: float,
    games: int | None,
    out: Path | None,
    start: Path | None,
    fresh: bool,
    against: Path | None,
    rate: float | None,
    match_games: int,
    force: bool,
    jobs: int | None,
    cluster: str | None,
    seed: int,
) -> None:
    """Train the bot's net for these cards, rules and players.

    The bots find the new net by themselves. It is used only if it wins the closing match beyond
    doubt, and the one that it replaces is kept. After Ctrl-C, run the command again to go on.
    """
    from aquatica.arena.training_run import TrainingRun
    from aquatica.cards import standard_cards
    from aquatica.engine import Setup
    from aquatica.net import library
    from aquatica.outputs import Lock
    from aquatica.workers import open_workers

    measuring.refuse_both(minutes=options.given("minutes"), games=games)
    measuring.refuse_both(start=start, fresh=fresh)
    measuring.refuse_both(jobs=jobs, cluster=cluster)
    if against and not out:
        raise click.UsageError("--against makes a specialist, so it needs --out FILE.")
    if minutes != minutes or rate != rate:
        raise click.UsageError("--minutes and --rate take a number.")
    setup = Setup(cards or standard_cards(), rules, players)
    click.get_current_context().with_resource(Lock(out or library.trained_path(setup)))
    run = TrainingRun.prepare(
        setup, seed, out=out, start=start, fresh=fresh, against=against, force=force
    )
    for line in (*run.set_aside, run.introduction()):
        measuring.echo_text(line)
    with (
        open_workers(cluster=cluster) if cluster else nullcontext() as workers,
        options.progress_bar(100, "Training", "%") as bar,
    ):

        def show(done: float, played: int) -> None:
            bar.set_postfix_str(f"{played:,} games", refresh=False)
            bar.update(int(100 * done) - bar.n)

        try:
            weights = run.train(None if games else 60 * minutes, games, rate, jobs, workers, show)
        except KeyboardInterrupt:
            bar.close()
            measuring.echo_text(run.interruption())
            raise
    with options.progress_bar(match_games, "Closing match", "game") as bar:
        closing = run.finish(weights, match_games, bar.update)
    for line in closing.lines:
        measuring.echo_text(line)
