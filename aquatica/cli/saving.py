"""The options --save, --resume and --force, which `play` and `table` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import click

from aquatica.cli.options import F, force_option

if TYPE_CHECKING:
    from aquatica.cards import CardSet
    from aquatica.session import Session

S = TypeVar("S", bound="Session")


def _not_standard_input(context: click.Context, option: click.Parameter, path: str) -> str:
    if path == "-":
        raise click.UsageError("A game needs a file of its own: standard input is for your moves.")
    return path


def saving_options(command: F) -> F:
    """`save: str | None`, `resume: str | None` and `force: bool`."""
    save = click.option(
        "--save",
        type=click.Path(dir_okay=False, readable=False),
        callback=_not_standard_input,
        help="Where to keep the game.  [default: a new file in your data folder]",
    )
    resume = click.option(
        "--resume",
        type=click.Path(readable=False),
        metavar="[FILE]",
        is_flag=False,
        flag_value="",
        callback=_not_standard_input,
        help="Go on with FILE, or the --save file, or else your last game.",
    )
    return save(resume(force_option(command)))


def resumed(kind: type[S], resume: str, save: str | None, cards: "CardSet | None") -> S:
    """A finished table can still be mended, but a finished game has nothing to go on with."""
    path = resume or save or kind.last_saved(unfinished=kind.kind == "games")
    return kind.load(path, cards=cards)


@contextmanager
def kept(session: "Session", save: str | None, force: bool) -> Iterator[None]:
    """Save the session, and keep other processes off its file for as long as it is played."""
    if session.path is None:
        session.save_as(save, force)
    with session.locked():
        session.save_as(save or session.path, force, copy=True)
        yield
