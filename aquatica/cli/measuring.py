"""What `match`, `bench` and `balance` share: where to run, Ctrl-C, and tables."""

import csv
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aquatica.cli.options import F, repeatable_seed_option
from aquatica.workers import MAX_JOBS

if TYPE_CHECKING:
    from aquatica.reports.figures import Section, Table

MAX_GAMES = 10_000_000
_WIDEST_TABLE = 1000
_WIDEST_TEXT = 100


def workers_options(command: F) -> F:
    """`jobs: int | None` and `cluster: str | None`, as `open_workers` takes them."""
    command = click.option(
        "--cluster",
        metavar="ADDRESS",
        help="Run on the Dask cluster with this scheduler, such as tcp://127.0.0.1:8786.",
    )(command)
    return click.option(
        "--jobs",
        type=click.IntRange(1, MAX_JOBS),
        metavar="N",
        help="How many local processes to use.  [default: one a core]",
    )(command)


fixed_seed_option = repeatable_seed_option("Picks other deals.")

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for spreadsheets.")

html_option = click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the report, with plots, as one file.",
)


def refuse_both(**options: object) -> None:
    """Stop if more than one of these options was given."""
    chosen = [f"--{name}" for name, value in options.items() if value]
    if len(chosen) > 1:
        raise click.UsageError(f"{' and '.join(chosen)} cannot be used together.")


@contextmanager
def report_even_if_stopped(report: Callable[[], None]) -> Iterator[None]:
    """Call `report` after the block, also when Ctrl-C or a lost worker cuts it short."""
    from aquatica.workers import WorkerError

    try:
        yield
    except (KeyboardInterrupt, WorkerError):
        report()
        raise
    report()


def echo_table(table: "Table") -> None:
    """A narrow terminal folds the cells. A file or a pipe gets each row on one line."""
    import rich.table

    from aquatica.cli.screen.console import make_console, plain

    heading, *rows = table
    drawn, console = rich.table.Table(box=None, pad_edge=False), make_console()
    for title in heading:
        drawn.add_column(plain(title), overflow="fold")
    for row in rows:
        drawn.add_row(*map(plain, row))
    if not sys.stdout.isatty():
        console.width = _WIDEST_TABLE
    console.print(drawn)


def echo_report(heading: Sequence[str], sections: Sequence["Section"]) -> None:
    from aquatica.text.typed import printable

    width = min(_WIDEST_TEXT, shutil.get_terminal_size((_WIDEST_TEXT, 24)).columns)
    for line in heading:
        echo_text(line)
    for section in sections:
        click.secho(f"\n{printable(section.title)}", bold=True)
        for note in section.notes:
            for line in textwrap.wrap(note, width, subsequent_indent="  "):
                echo_text(line)
        if section.table:
            echo_table(section.table)


def echo_text(text: str) -> None:
    """Print a line that may hold a user's words."""
    from aquatica.text.typed import printable

    click.echo(printable(text))


def echo_csv(rows: Sequence[Mapping[str, object]]) -> None:
    from aquatica.files import csv_cell

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(rows[0] if rows else [])
    for row in rows:
        writer.writerow(csv_cell(cell) if isinstance(cell, str) else cell for cell in row.values())
