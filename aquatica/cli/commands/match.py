"""`match`: play bots against each other, and say which is stronger."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli.measuring import (
    MAX_GAMES,
    csv_option,
    echo_csv,
    echo_table,
    echo_text,
    refuse_both,
    report_even_if_stopped,
    workers_options,
)
from aquatica.cli.options import (
    cards_option,
    echo_json,
    examples,
    force_option,
    given,
    json_option,
    players_option,
    progress_bar,
    rule_option,
    seed_option,
)

if TYPE_CHECKING:
    from aquatica.arena.match.run import MatchRun
    from aquatica.arena.match.sprt import Sprt
    from aquatica.cards import CardSet, HouseRules

GAMES = 100
SPRT_GAMES = 20_000
FORFEITS_SHOWN = 5


@click.command(
    epilog=examples(
        "match ismcts:iterations=1000 greedy --games 400",
        "match guided:ms=10 net --players 4 --save games",
        "match guided:iterations=400 guided:iterations=200 --sprt --results test.jsonl",
        "match guided:ms=20 guided:ms=10 --from late --sprt",
        'match "exec:python my_bot.py" casual',
    )
)
@click.argument("specs", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    metavar="N",
    help=f"Rounded up to whole deals.  [default: {GAMES}; with --sprt, at most {SPRT_GAMES}]",
)
@players_option
@click.option("--sprt", is_flag=True, help="Stop once it is clear whether the first bot is a gain.")
@click.option(
    "--elo-bounds",
    type=(float, float),
    default=(0, 20),
    metavar="LOW HIGH",
    help="The leads that --sprt calls no gain, and a gain.  [default: 0 20]",
)
@click.option(
    "--results",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Add each game to this file as it ends. The same command then resumes the match.",
)
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save every game's record in this folder.",
)
@click.option(
    "--from",
    "start",
    metavar="FILE|late",
    help="Start at the ends of the records or logs in FILE, or at open positions late in a game.",
)
@force_option
@workers_options
@cards_option
@rule_option
@seed_option
@json_option
@csv_option
def match(
    specs: tuple[str, ...],
    games: int | None,
    players: int,
    sprt: bool,
    elo_bounds: tuple[float, float],
    results: Path | None,
    save: Path | None,
    start: str | None,
    force: bool,
    jobs: int | None,
    cluster: str | None,
    cards: "CardSet | None",
    rules: "HouseRules",
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Play bots against each other, and say which is stronger.

    Each deal is played from every seat, and the last bot fills spare seats. A BOT is a spec, such
    as greedy, expert or guided:ms=10, or your own: py:module.Class or exec:COMMAND. It searches on
    one thread unless its spec names `threads`. Ctrl-C reports the games so far.
    """
    from aquatica.arena.match.games import Match
    from aquatica.arena.match.results_file import read_header, set_aside
    from aquatica.arena.match.run import MatchRun
    from aquatica.arena.match.schedule import default_jobs
    from aquatica.arena.match.starts import LATE, Starts
    from aquatica.cards.library import builtin_by_fingerprint, standard_cards
    from aquatica.engine import Setup
    from aquatica.outputs import FileKind, Lock, check_output, kind_of
    from aquatica.session.visibility import playable_by_bots
    from aquatica.workers import open_workers

    refuse_both(json=as_json, csv=as_csv)
    refuse_both(jobs=jobs, cluster=cluster)
    if not given("players"):
        players = min(max(players, len(specs)), 4)
    if results:
        check_output(results, replaces=FileKind.RESULTS, inputs=[start], force=force)
    for output in filter(None, (results, save)):
        click.get_current_context().with_resource(Lock(output))
    if results and force and results.is_file() and kind_of(results) is not FileKind.RESULTS:
        _say_kept(set_aside(results))
    default_cards = standard_cards()
    if results and (header := read_header(results)):
        seed = seed if given("seed") else header["seed"]
        default_cards = builtin_by_fingerprint(header.get("cards")) or default_cards
    sprt = sprt or given("elo_bounds")

    setup, starts = Setup(cards or default_cards, rules, players), None
    if start == LATE:
        starts = Starts()
    elif start is not None:
        starts, setup = Starts.read(start, cards, playable_by_bots)
        if (given("players") and players != setup.players) or (
            given("rules") and rules != setup.rules
        ):
            raise click.UsageError("The positions keep their own players and house rules.")
    pairing = Match(specs, setup, seed, starts=starts)
    fitting_jobs = default_jobs(pairing.bots)
    run = MatchRun(
        pairing,
        games or (SPRT_GAMES if sprt else GAMES),
        results=results,
        records=save,
        elo_bounds=elo_bounds if sprt else None,
        force=force,
    )
    if run.set_aside:
        _say_kept(run.set_aside)
    if run.results and not run.is_closed:
        click.echo(f"Resuming after the {len(run.results)} games in the results file.", err=True)

    def report() -> None:
        if as_json:
            echo_json(run.to_json())
        elif as_csv:
            played = len(run.deals()) * setup.players
            echo_csv([{**standing.to_json(), "games": played} for standing in run.standings()])
        else:
            _print_report(run)

    with (
        open_workers(min(jobs or fitting_jobs, run.games), cluster) as workers,
        report_even_if_stopped(report),
        progress_bar(run.games, "match", "game") as bar,
    ):
        bar.update(len(run.results))
        for _ in run.play(workers):
            if run.sprt:
                bar.set_postfix_str(f"LLR {run.sprt.log_likelihood_ratio:+.2f}", refresh=False)
            bar.update()


def _say_kept(path: Path) -> None:
    click.echo(f"What the results file held is kept as {path}.", err=True)


def _print_report(run: "MatchRun") -> None:
    from aquatica.arena.context import setup_line
    from aquatica.reports.figures import duration, interval, percent

    deals, players = len(run.deals()), run.match.players
    origin = f", from {run.match.starts}" if run.match.starts else ""
    echo_text(f"{setup_line(run.match.setup)}, seed {run.match.seed}{origin}")
    if run.is_closed:
        click.echo(
            "These games were played with the nets or levels of another release, so none is added."
            " To play this release's bots, name a new results file."
        )
    elif not run.finished:
        click.echo(f"Stopped after {len(run.results)} of {run.games} games.")
    if not deals:
        click.echo("No deal has been played from every seat yet.")
        return
    click.echo(f"{deals * players} games, each deal from every seat. Intervals are 95%.\n")
    rows = [
        [
            bot.spec + (f" ({bot.seats} seats)" if bot.seats > 1 else ""),
            percent(bot.win_share),
            interval(bot.elo, "+.0f"),
            interval(bot.margin, "+.1f"),
            duration(bot.seconds_a_move),
        ]
        for bot in run.standings()
    ]
    echo_table([["bot", "wins", "Elo lead", "score margin", "a move"], *rows])
    if players > 2:
        click.echo(f"\nAn even share is {1 / players:.1%} a seat.")
    _print_splits(run)
    _print_forfeits(run)
    if run.sprt:
        echo_text("")
        echo_text(_verdict(run.sprt, run.match.specs[0], players))


def _print_splits(run: "MatchRun") -> None:
    from aquatica.arena.match.standings import endings
    from aquatica.reports.figures import percent

    bots = run.standings()
    seats = [
        [f"from seat {seat + 1}", *(percent(bot.by_seat[seat]) for bot in bots)]
        for seat in range(run.match.players)
    ]
    ends = [
        [f"of {count} ended by {ending}", *(percent(bot.by_ending[ending]) for bot in bots)]
        for ending, count in endings(run.deals()).items()
    ]
    click.echo()
    echo_table([["wins", *run.match.specs], *seats, *ends])


def _print_forfeits(run: "MatchRun") -> None:
    forfeits = run.forfeits()
    if forfeits:
        click.echo()
    for forfeit in forfeits[:FORFEITS_SHOWN]:
        echo_text("Game {game}: {spec} forfeits: it {cause}".format(**forfeit))
    if len(forfeits) > FORFEITS_SHOWN:
        for spec, count in Counter(forfeit["spec"] for forfeit in forfeits).items():
            echo_text(f"In all, {spec} forfeited {count}; --json lists every cause.")


def _verdict(sprt: "Sprt", spec: str, players: int) -> str:
    from aquatica.arena.match.sprt import BOUND

    low, high = f"{sprt.no_gain:g}", f"{sprt.gain:g}"
    more = sprt.games_to_go(players)
    finding = {
        "gain": f"a gain. {spec} leads by more than {low} Elo",
        "no gain": f"no gain. {spec} leads by less than {high} Elo",
        None: f"undecided between {low} and {high} Elo; it needs about {more:,} more games",
    }[sprt.verdict]
    return f"SPRT: {finding} (LLR {sprt.log_likelihood_ratio:+.2f}, stops at ±{BOUND:.2f})."
