"""`aquatica-ai play`: a game at the terminal."""

from pathlib import Path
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

if TYPE_CHECKING:
    from aquatica.cards import CardSet, HouseRules
    from aquatica.session import GameSession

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
    type=click.Choice(LEVELS, case_sensitive=False),
    help="How well the bots play. Hints always use full strength.  [default: casual]",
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
@click.option(
    "--save",
    type=click.Path(dir_okay=False, readable=False),
    help="Where to keep the game.  [default: a new file in your data folder]",
)
@click.option(
    "--resume",
    type=click.Path(readable=False),
    metavar="[FILE]",
    is_flag=False,
    flag_value="",
    help="Go on with FILE, or the --save file, or else your last unfinished game.",
)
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
    from aquatica.session import DEFAULT_LEVEL, GameSession, seating

    if people and seats:
        raise click.UsageError("Give --people or --seat, not both.")
    if "-" in (save, resume):
        raise click.UsageError("A game needs a file of its own: standard input is for your moves.")
    seats = seats or tuple(range(1, (people or 0) + 1))
    specs = specs or ((level,) if level else ())
    if resume is None:
        players = players if given("players") else max((players, *seats))
        game = Game(players, cards=cards, rules=rules, seed=seed)
        sitting = GameSession.start(
            game, seating(players, seats or [1], specs or [DEFAULT_LEVEL]), save
        )
    else:
        sitting = _resumed(resume, save, cards, rules, players, seats, specs, seed)
    TerminalGame(sitting, seed, tutor).run()


def _resumed(
    path: str,
    save: str | None,
    cards: "CardSet | None",
    rules: "HouseRules",
    players: int,
    people: tuple[int, ...],
    specs: tuple[str, ...],
    seed: int,
) -> "GameSession":
    from aquatica.session import GameSession, claim_path, last_unfinished
    from aquatica.session.game_session import load_full_game
    from aquatica.session.seats import reseated

    source = Path(path or save or last_unfinished()).absolute()
    game = load_full_game(source, cards)
    if given("players") and players != game.players:
        raise click.UsageError(f"The saved game has {game.players} players, which cannot change.")
    if given("rules") and rules != game.rules:
        raise click.UsageError("The saved game has other house rules, which cannot change.")
    if game.seed is None:
        game.seed = seed
    sitting = GameSession(game, reseated(game, people, specs))
    elsewhere = save is not None and Path(save).resolve() != source.resolve()
    sitting.save_to(claim_path(save) if elsewhere else source)
    return sitting
