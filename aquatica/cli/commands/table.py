"""`aquatica-ai table`: a companion for a game with physical cards."""

from typing import TYPE_CHECKING

import click

from aquatica.cli.options import (
    bot_option,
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

_AUTO_NOTE = "bot plays"


@click.command(
    epilog=examples(
        "table --players 3 --seat 2",
        "table --auto --bot casual",
        "table --midway 2 --save friday.txt",
        "table --resume",
    )
)
@players_option
@click.option(
    "--seat",
    type=click.IntRange(1, 4),
    default=1,
    show_default=True,
    metavar="N",
    help="Your seat. Seat 1 starts.",
)
@click.option(
    "--midway",
    type=click.IntRange(1, 4),
    metavar="N",
    help="Join a game under way, at the start of seat N's turn, after its income.",
)
@click.option("--auto/--no-auto", default=None, help="Let the bot play your seat.")
@click.option("--hints/--no-hints", default=True, help="Show a hint unasked, or only on `hint`.")
@bot_option
@saving_options
@cards_option
@rule_option
@seed_option
def table(
    players: int,
    seat: int,
    midway: int | None,
    auto: bool | None,
    hints: bool,
    spec: str | None,
    save: str | None,
    resume: str | None,
    force: bool,
    cards: "CardSet | None",
    rules: "HouseRules",
    seed: int,
) -> None:
    """Follow a game with physical cards from your seat, and get a hint on your moves.

    It asks for the deal, then for what each player did. Name a card by its id or the first
    letters of its name: `buy yeti > b15, draw 2`. Mistakes are mended with undo, fix and correct.
    The log is saved after every entry.
    """
    from aquatica.bots import make_bot
    from aquatica.cli.interactive.companion import Companion
    from aquatica.coach.advice import COACH_BOT
    from aquatica.session.table import Table

    bot = make_bot(spec or COACH_BOT)
    if resume is None:
        players = players if given("players") else max(players, seat, midway or 0)
        log = Table.new(players, seat, cards=cards, rules=rules, midway=midway)
    else:
        log = resumed(Table, resume, save, cards)
        fixed = {"players": log.setup.players, "seat": log.seat, "rules": log.setup.rules}
        asked = {"players": players, "seat": seat, "rules": rules}
        if midway or any(given(name) and asked[name] != fixed[name] for name in fixed):
            raise click.UsageError("A saved log keeps its players, seat, house rules and start.")
    if auto:
        log.notes[_AUTO_NOTE] = "yes"
    elif auto is not None:
        log.notes.pop(_AUTO_NOTE, None)
    with kept(log, save, force):
        Companion(
            log, bot, seed if given("seed") else 0, plays=_AUTO_NOTE in log.notes, hints=hints
        ).run()
