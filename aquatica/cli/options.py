"""Options that several commands share. Each hands the command a value that is ready to use."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click
from click.core import ParameterSource

if TYPE_CHECKING:
    from tqdm import tqdm

    from aquatica.cards import CardSet, HouseRules

F = TypeVar("F", bound=Callable[..., Any])

MAX_SEED = 2**63 - 1


def examples(*lines: str) -> str:
    """The `epilog` of a command: whole command lines, without the program's name."""
    heading = "Examples:" if len(lines) > 1 else "Example:"
    return "\n".join(["\b", heading, *(f"  aquatica-ai {line}" for line in lines)])


def given(name: str) -> bool:
    """Whether the user wrote the running command's option `name`, rather than left its default."""
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT


def _load_cards(
    context: click.Context, option: click.Parameter, path: str | None
) -> "CardSet | None":
    if path is None or context.resilient_parsing:
        return None
    from aquatica.cards import load_cards

    cards = load_cards(path)
    for note in cards.notes:
        click.echo(note, err=True)
    return cards


def _parse_rules(
    context: click.Context, option: click.Parameter, rules: tuple[str, ...]
) -> "HouseRules":
    from aquatica.cards import HouseRules

    return HouseRules.parse([] if context.resilient_parsing else list(rules))


def _pick_seed(context: click.Context, option: click.Parameter, seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


cards_option = click.option(
    "--cards",
    metavar="FILE",
    type=click.Path(readable=False),
    callback=_load_cards,
    help="A card file, or the name of a built-in set.  [default: the standard set]",
)
"""`cards: CardSet | None`. None means the standard set, or the one that a record names."""

rule_option = click.option(
    "--rule",
    "rules",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse_rules,
    help="A house rule, such as refill=face-up; repeat for more. `rules house` lists them.",
)
"""`rules: HouseRules`."""

seed_option = click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="N",
    callback=_pick_seed,
    help="Makes whatever is random repeatable.",
)
"""`seed: int`, picked at random unless given."""


def repeatable_seed_option(text: str) -> Callable[[F], F]:
    """`seed: int`, 0 unless given, so that the same question gets the same answer."""
    seeds = click.IntRange(0, MAX_SEED)
    return click.option("--seed", type=seeds, default=0, show_default=True, metavar="N", help=text)


search_seed_option = repeatable_seed_option("Seeds the search.")

players_option = click.option(
    "--players",
    type=click.IntRange(2, 4),
    default=2,
    show_default=True,
    metavar="N",
    help="How many seats the game has.",
)

bot_option = click.option(
    "--bot",
    "spec",
    metavar="SPEC",
    help="The bot, as NAME[:key=value,...], such as guided:ms=500.  [default: full strength]",
)
"""`spec: str | None`. None means the bot at full strength."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")

force_option = click.option(
    "--force", is_flag=True, help="Write over a file that would otherwise be kept."
)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def progress_bar(total: float | None, description: str, unit: str = "it") -> "tqdm[NoReturn]":
    """A bar on standard error that leaves no trace, and is silent unless that is a terminal."""
    from tqdm import tqdm

    return tqdm(
        total=total,
        desc=description,
        unit=unit,
        leave=False,
        dynamic_ncols=True,
        disable=not sys.stderr.isatty(),
    )


@contextmanager
def progress_callback(description: str, unit: str) -> Iterator[Callable[[int, int], None]]:
    """A `progress_bar` for work that reports how many of how many are done."""
    with progress_bar(None, description, unit) as bar:

        def report(done: int, total: int) -> None:
            if bar.total != total:
                bar.reset(total)
            bar.update(done - bar.n)

        yield report
