"""`aquatica-ai puzzles`: your own worst decisions, and the shipped puzzles."""

import click

from aquatica.cli.options import bot_option, examples, progress_callback, search_seed_option

THEMES = (
    "win",
    "forced_win",
    "race",
    "play_or_buy",
    "recover",
    "spells",
    "replace",
    "ability",
    "draw_or_discard",
)
"""Those of `progress.puzzles.Theme`, which is too heavy an import for `--help`."""
DIFFICULTIES = ("easy", "medium", "hard")


@click.command(epilog=examples("puzzles", "puzzles 42", "puzzles --theme race --difficulty hard"))
@click.argument("number", type=click.IntRange(1), required=False)
@click.option("--count", type=click.IntRange(1, 1000), default=10, show_default=True, metavar="N")
@click.option("--shipped", is_flag=True, help="Leave out the puzzles from your own games.")
@click.option("--theme", type=click.Choice(THEMES, case_sensitive=False))
@click.option("--difficulty", type=click.Choice(DIFFICULTIES, case_sensitive=False))
@click.option("--list", "as_list", is_flag=True, help="List the shipped puzzles, and stop.")
@bot_option
@search_seed_option
def puzzles(
    number: int | None,
    count: int,
    shipped: bool,
    theme: str | None,
    difficulty: str | None,
    as_list: bool,
    spec: str | None,
    seed: int,
) -> None:
    """Try your worst decisions again, then the shipped puzzles; or just the one with NUMBER.

    A puzzle comes back until it is solved.
    """
    from aquatica.bots import make_bot
    from aquatica.cli.interactive.puzzles import list_puzzles, set_puzzles
    from aquatica.coach import advice
    from aquatica.progress.collection import collection, solved_keys
    from aquatica.progress.puzzles import Puzzle, own_puzzles
    from aquatica.text.i18n import _

    coach, solved, numbered = make_bot(spec or advice.COACH_BOT), solved_keys(), collection()
    if number:
        if number > len(numbered):
            raise click.BadParameter(f"the last puzzle is {len(numbered)}", param_hint="NUMBER")
        return set_puzzles([numbered[number - 1].puzzle()], coach, seed)
    chosen = [
        one
        for one in numbered
        if theme in (None, one.theme) and difficulty in (None, one.difficulty.name.lower())
    ]
    if as_list:
        return list_puzzles(chosen, solved)
    own = []
    if not shipped and not difficulty:
        with progress_callback(_("Reviewing"), "%") as progress:
            own = [Puzzle.from_game(*one) for one in own_puzzles(coach, progress)]
        own = [one for one in own if theme in (None, one.theme)]
    waiting = [one for one in own if one.key not in solved][:count]
    unsolved = [one for one in chosen if one.key not in solved]
    waiting += [one.puzzle() for one in unsolved[: count - len(waiting)]]
    if waiting:
        return set_puzzles(waiting, coach, seed)
    if own or chosen:
        return click.echo(_("You have solved all of these. New ones come from your next games."))
    return click.echo(_("No puzzle has that theme and difficulty."))
