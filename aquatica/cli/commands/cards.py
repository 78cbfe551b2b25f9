"""`aquatica-ai cards`: list, export, check and print a card set."""

import click

from aquatica.cards import CardFileError, CardSet, find_card, load_cards, standard_cards
from aquatica.cards.card_file import card_table, table_to_csv
from aquatica.cards.summary import summarise
from aquatica.cards.template import legend, template_cards
from aquatica.cards.workbook import write_workbook
from aquatica.cli.options import cards_option, examples, force_option, seed_option
from aquatica.files import source_name, write_atomic
from aquatica.outputs import FileKind, check_output
from aquatica.text.i18n import _, ngettext


@click.command(
    epilog=examples(
        "cards",
        "cards c18 kraken",
        "cards --template --export mine.xlsx",
        "cards --csv > mine.csv",
        "cards --check mine.csv",
        "cards --cards mine.csv --print sheets.html --lang fa",
    )
)
@click.argument("names", nargs=-1, metavar="[CARD]...")
@cards_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the set as a card file, to edit.")
@click.option("--template", is_flag=True, help="Print a small set to start from, with a legend.")
@click.option(
    "--export",
    metavar="FILE",
    type=click.Path(readable=False),
    help="Write the set, or the template, as a .csv or .xlsx file.",
)
@click.option(
    "--bom", is_flag=True, help="With --csv: start with the mark that Excel needs to read Persian."
)
@click.option(
    "--check",
    metavar="FILE",
    type=click.Path(readable=False, allow_dash=True),
    help="List every problem in a card file, by row and column.",
)
@click.option(
    "--print",
    "sheets",
    metavar="FILE.html",
    type=click.Path(readable=False, allow_dash=True),
    help="Write print-and-play sheets, to open in a browser.",
)
@force_option
@seed_option
def cards(
    names: tuple[str, ...],
    cards: CardSet | None,
    as_csv: bool,
    template: bool,
    export: str | None,
    bom: bool,
    check: str | None,
    sheets: str | None,
    force: bool,
    seed: int,
) -> None:
    """List the cards, or export, check or print a set.

    CARD is an id, a name or the start of one; without any, the whole set is listed.
    """
    exports = as_csv or template or export is not None
    if [exports, check is not None, sheets is not None, bool(names)].count(True) > 1:
        raise click.UsageError(
            "Give only one of CARD, --csv or --export or --template, --check and --print."
        )
    if template and cards is not None:
        raise click.UsageError("--template is a set of its own; leave out --cards.")
    if bom and not (as_csv or template or export):
        raise click.UsageError("--bom goes with --csv.")
    if check is not None:
        if cards is not None:
            raise click.UsageError("--check takes the file itself; leave out --cards.")
        _check(check)
        return
    cards = cards or standard_cards()
    if exports:
        _export(None if template else cards, export, bom, force)
    elif sheets is not None:
        _print(cards, sheets, force)
    else:
        from aquatica.cli.screen.card_list import card_list
        from aquatica.cli.screen.console import make_console

        console = make_console()
        console.print(card_list([find_card(cards, name) for name in names] or cards, console.width))


def _export(cards: CardSet | None, path: str | None, bom: bool, force: bool) -> None:
    """The cards, or with None the template."""
    table, lines = (card_table(cards), []) if cards else (template_cards(), legend())
    if path and path.lower().endswith(".xlsx"):
        sheets = {"cards": table, "legend": [[line] for line in lines]}
        data = write_workbook({title: rows for title, rows in sheets.items() if rows})
    else:
        # As bytes, so that the file is UTF-8 whatever the console's encoding is.
        text = table_to_csv([*table, *([f"# {line}"] for line in lines)])
        data = text.encode("utf-8-sig" if bom else "utf-8")
    if path in (None, "-"):
        click.echo(data, nl=False)
    elif path is not None:
        check_output(path, force=force)
        write_atomic(path, data)
        click.echo(_("Wrote {file}.").format(file=source_name(path)))


def _check(path: str) -> None:
    try:
        cards = load_cards(path)
    except CardFileError as error:
        lines = [problem.describe(error.source) for problem in error.problems]
        total = ngettext("{n} problem found.", "{n} problems found.", len(lines))
        click.echo("\n".join([*lines, total.format(n=len(lines))]), err=True)
        raise SystemExit(2) from None
    click.echo(_("{file} is a valid card file.").format(file=source_name(path)))
    click.echo("\n".join(summarise(cards)))


def _print(cards: CardSet, path: str, force: bool) -> None:
    from aquatica.cards.print_and_play import print_and_play

    if path == "-":
        click.echo(print_and_play(cards).encode(), nl=False)
        return
    # Guards against `--print mine.csv`, which would overwrite the cards that were meant.
    if not path.lower().endswith((".html", ".htm")):
        raise click.UsageError(
            "--print names the .html file to write; choose the cards with --cards FILE. "
            "For a PDF, print that page from a browser."
        )
    check_output(path, replaces=FileKind.PAGE, force=force)
    write_atomic(path, print_and_play(cards))
    click.echo(
        _("Wrote {file}. Open it in a browser, and print it.").format(file=source_name(path))
    )
