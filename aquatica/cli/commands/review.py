"""`aquatica-ai review`: go over a game."""

from collections import Counter, defaultdict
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
    decision is judged by what its player knew at the time. For a folder of games, each player's
    losses are summed by kind.
    """
    from aquatica.bots import make_bot
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.review import graph_so_far, review_page
    from aquatica.coach import advice
    from aquatica.coach import review as coach
    from aquatica.coach.page import review_html
    from aquatica.coach.story import story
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
    judged = seats if retry and not html else None
    with graph_so_far(names, seats[0]) as show:
        found = coach.review(game, reviewer, seed, seats=judged, keep=True, on_update=show)

    if as_json:
        echo_json(found.to_json() | {"story": story(found, seats[0], names)})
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
    from aquatica.bots.levels import LEVELS
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.review import losses_page
    from aquatica.coach import review as coach
    from aquatica.errors import AquaticaError
    from aquatica.game import Game
    from aquatica.session.seats import PERSON, noted_seating
    from aquatica.session.visibility import reviewable
    from aquatica.text.i18n import _

    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() == ".txt")
    games, seats_played = [], Counter[str]()
    files = defaultdict[str, dict[coach.Decision, str]](dict)  # by player
    with progress_callback(_("Reviewing"), "game") as progress:
        for done, path in enumerate(paths):
            progress(done, len(paths))
            try:
                game, own = reviewable(Game.load(path, cards=cards), seats)
            except AquaticaError as error:
                message = _("Left out {file}: {cause}").format(file=repr(path.name), cause=error)
                click.echo(message, err=True)
                continue
            found = coach.review(game, reviewer, seed, seats=own, keep=True)
            games.append({"file": path.name, "seats": [found.seats[n - 1].to_json() for n in own]})
            players = [spec or PERSON for spec in noted_seating(game) or [None] * game.players]
            seats_played.update(players[seat - 1] for seat in own)
            for decision in found.decisions:
                files[players[decision.seat - 1]][decision] = path.name
    if not games:
        message = _("{folder} holds no game: no .txt file there is a record")
        raise AquaticaError(message.format(folder=folder))

    if as_json:
        totals = [
            {"player": player, "games": count, "kinds": _kinds_json(files[player])}
            for player, count in seats_played.items()
        ]
        echo_json({"games": games, "players": totals})
    elif retry:
        _retry([one for made in files.values() for one in made if one.mark], reviewer, seed)
    else:
        for player, count in seats_played.items():
            name = _("people") if player == PERSON else _(player) if player in LEVELS else player
            make_console().print(losses_page(name, count, files[player]))


def _kinds_json(files: dict["Decision", str]) -> list[dict[str, object]]:
    from aquatica.coach.review import losses_by_kind

    return [
        {
            "kind": row.kind,
            "decisions": row.count,
            "loss": round(row.loss, 4),
            "points_lost": round(row.points_lost, 2),
            "costliest": {"file": files[row.example], "entry": row.example.entry},
        }
        for row in losses_by_kind(files)
    ]


def _retry(marked: list["Decision"], reviewer: "Bot", seed: int) -> None:
    from aquatica.cli.interactive.puzzles import set_puzzles
    from aquatica.progress.puzzles import Puzzle

    worst = sorted(marked, key=lambda decision: -decision.loss)[:_RETRIED]
    set_puzzles([*map(Puzzle.from_decision, worst)], reviewer, seed)
