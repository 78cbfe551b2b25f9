"""The `engine` command."""

import os
import sys

import click

from aquatica.bots import DEFAULT_BOT, make_bot
from aquatica.cards import CardSet, HouseRules
from aquatica.cli.options import bot_option, cards_option, examples, rule_option, seed_option
from aquatica.protocol import Session, read_commands

_SWITCH_SECONDS = 0.0002
"""How long the bot's compiling thread may keep an answer waiting for the interpreter's lock."""


@click.command(epilog=examples("engine --bot guided --seed 1", "engine < commands.txt"))
@bot_option
@cards_option
@rule_option
@seed_option
def engine(spec: str | None, cards: CardSet | None, rules: HouseRules, seed: int) -> None:
    """Speak the engine protocol on standard input and output, as chess engines do.

    Every line of a record is a command, and gets no answer. `legal`, `score`, `go`,
    `go iterations N` and `go ms N` each get one line, and a wrong line gets `error CAUSE`.
    `quit` ends the program. --cards and --rule serve the games that name none of their own.
    """
    session = Session(make_bot(spec or DEFAULT_BOT), seed, cards, rules)
    # Inside another program, such as a test, the process is not ours to tune or to end.
    owns_process = sys.stdin is sys.__stdin__
    if owns_process:
        sys.setswitchinterval(_SWITCH_SECONDS)
        session.prepare_in_background()
    for line in read_commands(sys.stdin.buffer):
        if answer := session.answer(line):
            print(answer, flush=True)
        if session.has_quit:
            break
    if session.is_preparing:
        os._exit(0)  # an orderly shutdown would pull the interpreter from under the compiler
