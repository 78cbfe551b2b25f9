"""`balance`: is a card set fair and varied?"""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli.measuring import (
    MAX_GAMES,
    csv_option,
    echo_csv,
    echo_report,
    html_option,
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
    progress_bar,
    rule_option,
    seed_option,
)

if TYPE_CHECKING:
    from aquatica.arena.balance.study import Study
    from aquatica.cards import CardSet, HouseRules
    from aquatica.engine import Setup
    from aquatica.workers import Workers


@click.command(
    epilog=examples(
        "balance",
        "balance --cards my-cards.csv --players 2 --html report.html",
        "balance --cards my-cards.csv --against standard",
        "balance --rule refill=face-up --json",
    )
)
@cards_option
@rule_option
@click.option(
    "--players",
    type=click.IntRange(2, 4),
    metavar="N",
    help="Study only this table.  [default: 2 in full, and the seats of 3 and 4]",
)
@click.option(
    "--games",
    type=click.IntRange(2, MAX_GAMES),
    default=4000,
    show_default=True,
    metavar="N",
    help="Of self-play, for each number of players.",
)
@click.option(
    "--skill-games",
    type=click.IntRange(0, MAX_GAMES),
    metavar="N",
    help="For each of the two slower matches on skill; 0 skips them.  [default: games / 20]",
)
@click.option(
    "--bot", "spec", metavar="SPEC", default="net", show_default=True, help="Who plays itself."
)
@click.option("--weights", type=click.Path(), help="Use this net, and train none.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 10_000, min_open=True),
    default=1,
    show_default=True,
    metavar="M",
    help="How long to train for each number of players that no net fits.",
)
@html_option
@click.option(
    "--against",
    metavar="FILE",
    help="The card file or built-in set before an edit. The report says what changed.",
)
@force_option
@workers_options
@seed_option
@json_option
@csv_option
def balance(
    cards: "CardSet | None",
    rules: "HouseRules",
    players: int | None,
    games: int,
    skill_games: int | None,
    spec: str,
    weights: str | None,
    minutes: float,
    html: Path | None,
    against: str | None,
    force: bool,
    jobs: int | None,
    cluster: str | None,
    seed: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Let a trained bot play itself, and report whether the cards make a fair and varied game.

    Shows the ways to win, wins by seat, length, endings and what skill decides, and flags dead
    and dominant cards. If no net fits the cards and rules, one is trained first, and kept.
    --csv prints the table of cards.
    """
    from aquatica.arena.balance import page, report
    from aquatica.arena.balance.study import Study, seatable
    from aquatica.cards import load_cards, standard_cards
    from aquatica.engine import Setup
    from aquatica.files import write_atomic
    from aquatica.net.weights import load_weights
    from aquatica.outputs import FileKind, check_output
    from aquatica.workers import open_workers

    refuse_both(json=as_json, csv=as_csv)
    refuse_both(jobs=jobs, cluster=cluster)
    refuse_both(against=against, weights=weights)
    if html:
        check_output(html, replaces=FileKind.PAGE, force=force)
    if math.isnan(minutes):
        raise click.UsageError("--minutes takes a number.")
    cards = cards or standard_cards()
    if weights and not players:
        players = load_weights(Path(weights)).trained_for.players
    setups = [Setup(cards, rules, players)] if players else seatable(cards, rules)
    skill_games = max(1, games // 20) if skill_games is None else skill_games
    study = Study(setups, spec, games, skill_games, seed, weights)
    if against:
        older = load_cards(against)
        sizes = [Setup(older, rules, players)] if players else seatable(older, rules)
        study.before = Study(sizes, spec, games, 0, seed)
    studies = [study.before, study] if study.before else [study]

    def show() -> None:
        if not study.tables:
            return
        if as_json:
            echo_json(report.to_json(study))
        elif as_csv:
            echo_csv(report.card_rows(study, study.tables[0]))
        else:
            echo_report(report.heading(study), report.sections(study))
        if html:
            write_atomic(html, page.to_html(study))

    with open_workers(jobs, cluster) as workers:
        for one in studies:
            for setup in one.untrained():
                _train(one, setup, minutes, jobs, workers if cluster else None)
        total = sum(one.total_games for one in studies)
        with report_even_if_stopped(show), progress_bar(total, "play", "game") as bar:
            for one in studies:
                one.play(workers, bar.update)


def _train(
    study: "Study", setup: "Setup", minutes: float, threads: int | None, cluster: "Workers | None"
) -> None:
    notice = f"No net fits this game for {setup.players} players. Training for {minutes:g} min."
    click.echo(notice, err=True)
    with progress_bar(100, "train", "%") as bar:

        def advance(done: float, _games: int) -> None:
            bar.update(int(100 * done) - bar.n)

        study.train(setup, 60 * minutes, threads, cluster, advance)
