"""The command group: finds a subcommand, and turns what goes wrong into a message."""

import atexit
import contextlib
import gc
import os
import sys
import threading
from importlib import import_module
from typing import Any

import click
from click.shell_completion import get_completion_class

from aquatica.cli.streams import flush_output, is_closed_pipe, prepare_streams
from aquatica.errors import AquaticaError

PROGRAM = "aquatica-ai"
BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141
_BLOCKING = ("prepare bots", "read commands")
"""Threads that can crash an orderly shutdown: one may be inside LLVM, one holds standard input."""

COMMANDS: dict[str, str] = {
    # Playing
    "play": "Play a game against the bot, or with friends at one keyboard.",
    "serve": "Play in the browser, in English or Persian.",
    "suggest": "Rank the moves in a saved position, and explain the best.",
    "review": "Go over a game: mistakes, better turns, and luck against skill.",
    "stats": "Your results, your rating, and the mistakes that cost you most.",
    "puzzles": "Try your worst decisions again, and find proven wins.",
    "fairness": "Check on your own game that the bot did not cheat.",
    "table": "Follow a game with physical cards, and get hints.",
    "rules": "Explain how to play.",
    "cards": "List the cards, or export, check or print a set.",
    # Measuring
    "match": "Play bots against each other, and say which is stronger.",
    "bench": "Measure speed or strength with a fixed suite.",
    "balance": "Report whether a card set makes a fair and varied game.",
    "train": "Teach the bot your cards or house rules by self-play.",
    # For other programs
    "engine": "Speak the engine protocol on standard input and output.",
}
"""Command NAME is the function NAME of aquatica.cli.commands.NAME, imported only when it is run."""


def _set_language(context: click.Context, option: click.Parameter, code: str | None) -> None:
    if code:
        from aquatica.text.i18n import use_language

        context.with_resource(use_language(code))


def _language_option(envvar: str | None = None) -> click.Option:
    return click.Option(
        ["--lang"],
        type=click.Choice(["en", "fa"], case_sensitive=False),
        envvar=envvar,
        show_envvar=envvar is not None,
        is_eager=True,
        expose_value=False,
        callback=_set_language,
        help="The language of cards, rules and advice: English or Persian.",
    )


def _print_completion(context: click.Context, option: click.Parameter, shell: str | None) -> None:
    if shell and (completion := get_completion_class(shell)):
        click.echo(completion(context.command, {}, PROGRAM, "_AQUATICA_AI_COMPLETE").source())
        context.exit()


class _Commands(click.Group):
    """It holds only a name and a summary for each command, which serve help and completion."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name:
            command = getattr(import_module(f"aquatica.cli.commands.{name}"), name)
            if all(option.name != "lang" for option in command.params):
                command.params.append(_language_option())
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except AquaticaError as error:
            _complain(str(error))
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(INTERRUPTED)
        except OSError as error:
            ctx.exit(_report(error))
        return result


def _report(error: OSError) -> int:
    """Say what failed, unless only the reader of a pipe has left. Returns the exit status."""
    if is_closed_pipe(error):
        return BROKEN_PIPE
    cause = error.strerror or str(error)
    _complain(f"{error.filename}: {cause}" if error.filename else cause)
    return BAD_INPUT


def _complain(message: str) -> None:
    from aquatica.text.typed import printable

    with contextlib.suppress(OSError):
        click.echo("\n".join(printable(line) for line in message.split("\n")), err=True)


@click.group(
    PROGRAM,
    cls=_Commands,
    commands=[click.Command(name, short_help=summary) for name, summary in COMMANDS.items()],
    params=[_language_option("AQUATICA_LANG")],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  aquatica-ai play\n  aquatica-ai play --help",
)
@click.version_option(package_name=PROGRAM, prog_name=PROGRAM, message="%(prog)s %(version)s")
@click.option(
    "--completion",
    type=click.Choice(["bash", "zsh", "fish"]),
    is_eager=True,
    expose_value=False,
    callback=_print_completion,
    help='Print the script for Tab completion: eval "$(aquatica-ai --completion bash)".',
)
def cli() -> None:
    """Play the card game Aquatica against a bot, get advice, and measure bots."""


def main() -> None:
    atexit.register(gc.freeze)  # else the exit takes a second to collect what Numba has made
    prepare_streams()
    status: str | int | None = 0
    try:
        cli(prog_name=PROGRAM)
    except SystemExit as leaving:
        status = leaving.code
    except OSError as error:  # as from --help, which is printed before any command runs
        status = _report(error)
    if (failure := flush_output()) and not status:
        status = _report(failure)
    if isinstance(status, int) and any(one.name in _BLOCKING for one in threading.enumerate()):
        os._exit(status)
    sys.exit(status)
