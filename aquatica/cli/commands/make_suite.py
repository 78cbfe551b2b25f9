"""`bench make-suite`: positions with rated turns, for `bench moves` or `bench endgames`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli import measuring, options

if TYPE_CHECKING:
    from aquatica.arena.moves.making import SuiteMaker
    from aquatica.cards import CardSet, HouseRules
    from aquatica.engine import Setup

_TURNS = 1000
_ENDGAMES = 200
_EFFORT = 200


@click.command(
    "make-suite",
    epilog=options.examples(
        "bench make-suite mine.suite --cards my-cards.csv --players 3",
        "bench make-suite mine.suite --effort 800 --bot expert",
        "bench make-suite endings.suite --endgames --rule refill=face-up",
    ),
)
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--endgames", is_flag=True, help="Take only positions with a proven win.")
@click.option(
    "--turns",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help=f"How many it is to hold.  [default: {_TURNS}, or {_ENDGAMES} endgames]",
)
@click.option(
    "--effort",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help=f"Close turns get rollouts in proportion to this.  [default: {_EFFORT}]",
)
@click.option(
    "--bot", "specs", metavar="SPEC", multiple=True, help="Add this bot's turns to the candidates."
)
@click.option(
    "--levels/--no-levels",
    default=True,
    show_default=True,
    help="Add the turns of `net` and the levels, so that `bench moves` can name a level.",
)
@options.players_option
@options.cards_option
@options.rule_option
@measuring.workers_options
@measuring.fixed_seed_option
def make_suite(
    path: Path,
    endgames: bool,
    turns: int | None,
    effort: int | None,
    specs: tuple[str, ...],
    levels: bool,
    players: int,
    cards: "CardSet | None",
    rules: "HouseRules",
    jobs: int | None,
    cluster: str | None,
    seed: int,
) -> None:
    """Make a suite for `bench moves` or `bench endgames`, or add to one.

    FILE is kept up as the work goes, so after Ctrl-C the same command goes on. Run it again with
    more --turns, a greater --effort or another --bot, and it does only what is new.
    """
    from aquatica.arena.match.games import ready_bot
    from aquatica.cards import standard_cards
    from aquatica.engine import Setup
    from aquatica.outputs import Lock
    from aquatica.workers import open_workers

    measuring.refuse_both(jobs=jobs, cluster=cluster)
    click.get_current_context().with_resource(Lock(path))
    maker = _open(path, Setup(cards or standard_cards(), rules, players), seed, endgames)
    suite = maker.suite
    suite.turns_wanted = turns or suite.turns_wanted or (_ENDGAMES if endgames else _TURNS)
    suite.effort_wanted = effort or suite.effort_wanted or _EFFORT
    bots = [ready_bot(spec, maker.setup) for spec in specs]
    if levels and not suite.of_endgames:
        bots += maker.usual_bots()

    def finish() -> None:
        maker.save()
        measuring.echo_report(maker.summary(), [])

    with open_workers(jobs, cluster) as workers, measuring.report_even_if_stopped(finish):
        with options.progress_bar(suite.turns_wanted, "positions", "turn") as bar:
            bar.update(suite.turn_count)
            for game in maker.find_positions(workers):
                bar.update(game.turn_count)
        with options.progress_bar(suite.turn_count, "rollouts", "turn") as bar:
            for game in maker.roll_out(bots, workers):
                bar.update(game.turn_count)


def _open(path: Path, setup: "Setup", seed: int, endgames: bool) -> "SuiteMaker":
    """A file that is there keeps its own game and seed, and is never replaced."""
    from aquatica.arena.moves.making import SuiteMaker
    from aquatica.arena.moves.suite import load_suite
    from aquatica.outputs import check_output

    check_output(path, force=True)
    if not path.exists() or not path.stat().st_size:
        return SuiteMaker.start(path, setup, seed, endgames)
    suite = load_suite(path)
    differs = {
        "players": setup.players != suite.setup.players,
        "cards": setup.cards.fingerprint != suite.setup.cards.fingerprint,
        "rules": setup.rules != suite.setup.rules,
        "seed": seed != suite.seed,
        "endgames": endgames != suite.of_endgames,
    }
    if names := [name for name, other in differs.items() if other and options.given(name)]:
        raise click.UsageError(
            f"{path} holds a suite that differs in its {' and '.join(names)}. Name a new file."
        )
    return SuiteMaker(path, suite, suite.setup)
