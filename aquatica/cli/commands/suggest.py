"""`aquatica-ai suggest`: a hint for the last position of a record or a seat's log."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from aquatica.cli.options import (
    bot_option,
    cards_option,
    echo_json,
    examples,
    json_option,
    search_seed_option,
)

if TYPE_CHECKING:
    from aquatica.cards import CardSet


@click.command(
    epilog=examples(
        "suggest game.txt",
        'suggest game.txt --why-not "buy kraken" --opponents',
        'suggest game.txt --why-not "play B12, use, play B16"',
        "suggest - --bot guided:iterations=5000 --json < log.txt",
    )
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--why-not", "idea", metavar="MOVES", help="Set your own move or turn against the best."
)
@click.option("--opponents", is_flag=True, help="Add what the others hold, and may hold.")
@click.option("--endings", is_flag=True, help="Add how near each ending is.")
@click.option("--infinite", is_flag=True, help="Think until Ctrl-C, showing the answer so far.")
@bot_option
@cards_option
@search_seed_option
@json_option
def suggest(
    file: str,
    idea: str | None,
    opponents: bool,
    endings: bool,
    infinite: bool,
    spec: str | None,
    cards: "CardSet | None",
    seed: int,
    as_json: bool,
) -> None:
    """Rank the mover's moves, and explain the best turns.

    FILE is a game record or one seat's log, or - for standard input. Only what the mover knows
    is used.
    """
    from aquatica.bots import make_bot
    from aquatica.coach.advice import COACH_BOT, advise, change_of_advice, compare, parse_turn
    from aquatica.coach.endings import endings as ending_distances
    from aquatica.coach.hands import estimate_hands
    from aquatica.game import Game
    from aquatica.session.visibility import advisable

    bot = make_bot(spec or COACH_BOT)
    game = Game.load(file, cards=cards)
    view = advisable(game).view()
    moves, analysis = None if idea is None else parse_turn(view, idea), None
    if infinite:
        from aquatica.cli.interactive.thinking import think_until_stopped

        analysis = think_until_stopped(bot, view, seed)
    advice = advise(view, bot, seed, analysis)
    change = "" if infinite else change_of_advice(view, bot, seed)
    comparison = compare(view, moves, bot, seed, analysis) if moves else None

    if as_json:
        data = advice.to_json() | {"change_of_plan": change or None}
        if comparison:
            data["why_not"] = comparison.to_json()
        if opponents:
            data["opponents"] = [asdict(hand) for hand in estimate_hands(view)]
        if endings:
            data["endings"] = [asdict(near) for near in ending_distances(view)]
        echo_json(data)
        return

    from aquatica.cli.screen import advice as screens
    from aquatica.cli.screen.console import make_console
    from aquatica.session import seat_names

    pages = (
        [screens.why_not(comparison)]
        if comparison
        else [screens.hint(advice, change), screens.ranking(advice)]
    )
    if opponents:
        pages.append(screens.opponents(view, seat_names(game), every_card=True))
    if endings:
        pages.append(screens.ending_bars(view))
    console = make_console()
    for index, page in enumerate(pages):
        if index:
            console.print()
        console.print(page)
