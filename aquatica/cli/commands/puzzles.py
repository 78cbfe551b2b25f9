"""`aquatica-ai puzzles`: your own worst decisions, and positions with a proven win."""

import click

from aquatica.cli.options import bot_option, examples, progress_callback, search_seed_option


@click.command(epilog=examples("puzzles", "puzzles --shipped --count 3"))
@click.option("--count", type=click.IntRange(1, 1000), default=10, show_default=True, metavar="N")
@click.option("--shipped", is_flag=True, help="Only the positions with a proven win.")
@bot_option
@search_seed_option
def puzzles(count: int, shipped: bool, spec: str | None, seed: int) -> None:
    """Try your worst decisions again, then find some proven wins.

    A puzzle comes back until it is solved.
    """
    from aquatica.bots import make_bot
    from aquatica.cli.interactive.puzzles import set_puzzles
    from aquatica.coach import advice
    from aquatica.progress.puzzles import unsolved
    from aquatica.text.i18n import _

    coach = make_bot(spec or advice.COACH_BOT)
    with progress_callback(_("Reviewing"), "%") as progress:
        waiting = unsolved(coach, not shipped, progress)
    if waiting:
        set_puzzles(waiting[:count], coach, seed)
    else:
        click.echo(_("You have solved every puzzle. New ones come from your next games."))
