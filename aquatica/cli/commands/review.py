"""`aquatica-ai review`: go over a game."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli.options import (
    cards_option,
    echo_json,
    examples,
    force_option,
    json_option,
    progress_callback,
    search_seed_option,
)

if TYPE_CHECKING:
    from aquatica.bots import Bot
    from aquatica.cards import CardSet
    from aquatica.coach.review import Decision

_RETRIED = 5


@click.command(
    epilog=examples(
        "review",
        "review game.txt --html review.html",
        "review game.txt --retry",
        "review my-games/",
    )
)
@click.argument("file", required=False, type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--seat",
    "seats",
    type=click.IntRange(1, 4),
    metavar="N",
    multiple=True,
    help="Whose decisions to list or retry.  [default: the people's]",
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False),
    help="Also write the review as one web page.",
)
@click.option("--retry", is_flag=True, help="Replay the worst decisions as puzzles.")
@click.option(
    "--bot",
    "spec",
    metavar="SPEC",
    help="The reviewer. For a deeper review, try guided:iterations=200000.",
)
@force_option
@cards_option
@search_seed_option
@json_option
def review(
    file: str | None,
    seats: tuple[int, ...],
    html: str | None,
    force: bool,
    retry: bool,
    spec: str | None,
    cards: "CardSet | None",
    seed: int,
    as_json: bool,
) -> None:
    """Mark the mistakes of a game, show the better turns, and tell luck from skill.

    FILE is a game record or one seat's log; without it, the last game that you played. Each
    decision is judged by what its player knew at the time. For a folder of games, the losses are
    summed by kind.
    """
    from aquatica.bots import make_bot
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.review import review_page
    from aquatica.coach import advice
    from aquatica.coach import review as coach
    from aquatica.coach.page import review_html
    from aquatica.files import write_atomic
    from aquatica.game import Game
    from aquatica.outputs import FileKind, check_output
    from aquatica.session import GameSession, seat_names
    from aquatica.session.visibility import reviewable
    from aquatica.text.i18n import _

    if retry and (as_json or file == "-"):
        raise click.UsageError("--retry asks questions, so it goes with neither --json nor -.")
    reviewer, path = make_bot(spec or advice.COACH_BOT), file or GameSession.last_saved()
    if Path(path).is_dir():
        if html:
            raise click.UsageError("--html is for one game, not a folder.")
        _review_folder(Path(path), seats, reviewer, cards, seed, as_json, retry)
        return
    game = Game.load(path, cards=cards)
    if html:
        check_output(html, replaces=FileKind.PAGE, inputs=[path], force=force)
    names = seat_names(game)
    game, seats = reviewable(game, seats)
    with progress_callback(_("Reviewing"), "move") as progress:
        found = coach.review(
            game,
            reviewer,
            seed,
            seats=seats if retry and not html else None,
            progress=progress,
            keep=True,
        )

    if as_json:
        echo_json(found.to_json())
    elif not retry:
        make_console().print(review_page(found, names, seats))
    if html:
        write_atomic(html, review_html(found, names, seats))
        click.echo(_("The review is in {file}").format(file=html), err=as_json)
    if retry:
        _retry(found.marked(seats), reviewer, seed)


def _review_folder(
    folder: Path,
    seats: tuple[int, ...],
    reviewer: "Bot",
    cards: "CardSet | None",
    seed: int,
    as_json: bool,
    retry: bool,
) -> None:
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.review import losses_page
    from aquatica.coach import review as coach
    from aquatica.errors import AquaticaError
    from aquatica.game import Game
    from aquatica.session.visibility import reviewable
    from aquatica.text.i18n import _

    paths, games, files = sorted(folder.glob("*.txt")), [], dict[coach.Decision, str]()
    with progress_callback(_("Reviewing"), "game") as progress:
        for done, path in enumerate(paths):
            progress(done, len(paths))
            try:
                game, own = reviewable(Game.load(path, cards=cards), seats)
            except AquaticaError as error:
                click.echo(
                    _("Left out {file}: {cause}").format(file=repr(path.name), cause=error),
                    err=True,
                )
                continue
            found = coach.review(game, reviewer, seed, seats=own, keep=True)
            games.append({"file": path.name, "seats": [found.seats[n - 1].to_json() for n in own]})
            files |= dict.fromkeys(found.decisions, path.name)
    if not games:
        raise AquaticaError(
            _("{folder} holds no game: no .txt file there is a record").format(folder=folder)
        )
    losses = coach.losses_by_kind(files)
    if as_json:
        kinds = [
            {
                "kind": row.kind,
                "decisions": row.count,
                "loss": round(row.loss, 4),
                "points_lost": round(row.points_lost, 2),
                "costliest": {"file": files[row.example], "entry": row.example.entry},
            }
            for row in losses
        ]
        echo_json({"games": games, "kinds": kinds})
    elif retry:
        _retry([decision for decision in files if decision.mark], reviewer, seed)
    else:
        make_console().print(losses_page(losses, len(games), files))


def _retry(marked: list["Decision"], reviewer: "Bot", seed: int) -> None:
    from aquatica.cli.interactive.puzzles import set_puzzles
    from aquatica.progress.puzzles import Puzzle

    worst = sorted(marked, key=lambda decision: -decision.loss)[:_RETRIED]
    set_puzzles([*map(Puzzle.from_decision, worst)], reviewer, seed)
