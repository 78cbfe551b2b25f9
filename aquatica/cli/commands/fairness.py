"""`aquatica-ai fairness`: check a saved game for cheating."""

from typing import TYPE_CHECKING

import click

from aquatica.cli.options import (
    cards_option,
    echo_json,
    examples,
    json_option,
    progress_callback,
    search_seed_option,
)

if TYPE_CHECKING:
    from aquatica.cards import CardSet


@click.command(epilog=examples("fairness", "fairness game.txt --deals 10"))
@click.argument("file", required=False, type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--deals",
    type=click.IntRange(1, 1000),
    default=3,
    show_default=True,
    metavar="N",
    help="How many other deals of the hidden cards to try at each move.",
)
@click.option(
    "--bot", "spec", metavar="SPEC", help="The bot to test.  [default: the one that played]"
)
@click.option(
    "--seat",
    "seats",
    type=click.IntRange(1, 4),
    metavar="N",
    multiple=True,
    help="The bot's seat.  [default: where the bots sat; if the file does not say, every seat]",
)
@cards_option
@search_seed_option
@json_option
def fairness(
    file: str | None,
    deals: int,
    spec: str | None,
    seats: tuple[int, ...],
    cards: "CardSet | None",
    seed: int,
    as_json: bool,
) -> None:
    """Check on your own game that the bot did not cheat.

    At each of the bot's moves, the cards hidden from it are shuffled and it is asked again: its
    answer must not change. The deal is checked too. FILE is a full record; without it, the last
    game that you played. A game of yours must be over, since the checks tell of the bot's hand.
    The exit status is 1 if a check fails.
    """
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.fairness import fairness_page
    from aquatica.session import GameSession, seat_names
    from aquatica.session.fairness import bots_to_check, check_fairness
    from aquatica.session.game_session import load_full_game
    from aquatica.session.visibility import check_no_secrets
    from aquatica.text.i18n import _

    game = load_full_game(file or GameSession.last_saved(), cards)
    check_no_secrets(game)
    bots = bots_to_check(game, seats, spec)
    with progress_callback(_("Checking"), "move") as progress:
        found = check_fairness(game, bots, deals, seed, progress)
    if as_json:
        echo_json(found.to_json())
    else:
        make_console().print(fairness_page(found, game, seat_names(game)))
    if not found.fair:
        raise click.exceptions.Exit(1)
