"""The `engine` command."""

import sys

import click

from aquatica.bots import DEFAULT_BOT, make_bot
from aquatica.cards import CardSet, HouseRules
from aquatica.cli.options import bot_option, cards_option, examples, rule_option, seed_option
from aquatica.protocol import Conversation, read_commands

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
    `go iterations N`, `go ms N`, `go infinite` and `isready` each get one line, and a wrong line
    gets `error CAUSE`. `stop` ends a search, and `quit` the program.
    --cards and --rule serve the games that name none of their own.
    """
    conversation = Conversation(make_bot(spec or DEFAULT_BOT), seed, cards, rules)
    # Inside another program, such as a test, the process is not ours to tune.
    if sys.stdin is sys.__stdin__:
        sys.setswitchinterval(_SWITCH_SECONDS)
        conversation.prepare_in_background()
    conversation.converse(read_commands(sys.stdin.buffer), lambda line: print(line, flush=True))
