"""`aquatica-ai play`: a game at the terminal."""

from typing import TYPE_CHECKING

import click

from aquatica.cli.options import (
    cards_option,
    examples,
    given,
    players_option,
    rule_option,
    seed_option,
)
from aquatica.cli.saving import kept, resumed, saving_options

if TYPE_CHECKING:
    from aquatica.cards import CardSet, HouseRules

LEVELS = ("novice", "beginner", "casual", "strong", "expert", "master")
"""The names in `aquatica.bots.LEVELS`, which is too slow an import for --help."""


@click.command(
    epilog=examples(
        "play",
        "play --level expert --players 3 --seat 2 --tutor",
        "play --people 2 --players 3",
        "play --resume",
    )
)
@click.option(
    "--level",
    type=click.Choice([*LEVELS, "auto"], case_sensitive=False),
    help="How well the bots play; auto follows your rating and swaps seats.  [default: casual]",
)
@click.option(
    "--bot",
    "specs",
    metavar="SPEC",
    multiple=True,
    help="A bot instead of a level, such as ismcts:iterations=1000. Repeat for the next bot seat.",
)
@players_option
@click.option(
    "--seat",
    "seats",
    type=click.IntRange(1, 4),
    metavar="N",
    multiple=True,
    help="Your seat. Repeat it for several people at one keyboard.  [default: 1]",
)
@click.option(
    "--people", type=click.IntRange(1, 4), metavar="N", help="People in the first N seats."
)
@click.option("--tutor", is_flag=True, help="Warn before a blunder, and offer to take it back.")
@saving_options
@cards_option
@rule_option
@seed_option
def play(
    level: str | None,
    specs: tuple[str, ...],
    players: int,
    seats: tuple[int, ...],
    people: int | None,
    tutor: bool,
    save: str | None,
    resume: str | None,
    force: bool,
    cards: "CardSet | None",
    rules: "HouseRules",
    seed: int,
) -> None:
    """Play a game against the bot, or with friends at one keyboard.

    Type a move's number, or the move itself. At any prompt: hint, undo, rules, card NAME, help
    and quit. The game is saved after every move.
    """
    from aquatica.cli.interactive.playing import TerminalGame
    from aquatica.game import Game
    from aquatica.progress.rating import resolve_auto
    from aquatica.session import DEFAULT_LEVEL, GameSession, seating
    from aquatica.session.seats import reseated

    if people and seats:
        raise click.UsageError("Give --people or --seat, not both.")
    if level and specs:
        click.echo(f"Note: --bot fills every bot's seat, so --level {level} is not used.", err=True)
    seats = seats or tuple(range(1, (people or 0) + 1))
    specs = specs or ((level,) if level else ())
    if resume is None:
        players = players if given("players") else max((players, *seats))
        game = Game(players, cards=cards, rules=rules, seed=seed)
        asked = seating(players, seats or [1], specs or [DEFAULT_LEVEL])
        session = GameSession(game, resolve_auto(asked, alternate=not seats))
    else:
        session = resumed(GameSession, resume, save, cards)
        game = session.game
        if given("players") and players != game.players:
            raise click.UsageError(
                f"The saved game has {game.players} players, which cannot change."
            )
        if given("rules") and rules != game.rules:
            raise click.UsageError("The saved game has other house rules, which cannot change.")
        session.seat(resolve_auto(reseated(game, seats, specs)) if seats or specs else None)
        if game.seed is None and given("seed"):
            game.shuffle_the_rest(seed)
    with kept(session, save, force):
        TerminalGame(session, tutor).run()
