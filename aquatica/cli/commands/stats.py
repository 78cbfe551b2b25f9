"""`aquatica-ai stats`: am I getting better?"""

import click

from aquatica.cli.options import (
    bot_option,
    echo_json,
    examples,
    json_option,
    progress_callback,
    search_seed_option,
)


@click.command(epilog=examples("stats", "stats --recent 50 --json"))
@click.option(
    "--recent",
    type=click.IntRange(0, 100_000),
    default=20,
    show_default=True,
    metavar="N",
    help="How many of the last games to review. Each takes a few seconds, once.",
)
@bot_option
@search_seed_option
@json_option
def stats(recent: int, spec: str | None, seed: int, as_json: bool) -> None:
    """Your results, your rating, and the mistakes that cost you most.

    A game of two against a level is rated, by its first result. A hint in your first turn makes it
    a practice game. After that, leaving it is a loss, and a win with help gains nothing.
    """
    from aquatica.bots import make_bot
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.stats import stats_page
    from aquatica.coach import advice
    from aquatica.progress.stats import gather_stats
    from aquatica.text.i18n import _

    with progress_callback(_("Reviewing"), "%") as progress:
        found = gather_stats(make_bot(spec or advice.COACH_BOT), recent, progress, seed)
    if as_json:
        echo_json(found.to_json())
    else:
        make_console().print(stats_page(found, recent), crop=False)
