"""The bots. `make_bot` builds one from its spec; docs/bots.md lists them."""

from aquatica.analysis.result import Analysis, MoveValue
from aquatica.bots.base import Bot, BotSpecError, NoMoveError, analyse, decide
from aquatica.bots.levels import LEVELS
from aquatica.bots.net import evaluate_view
from aquatica.bots.spec import DEFAULT_BOT, make_bot
from search.run import Budget, Monitor

__all__ = [
    "DEFAULT_BOT",
    "LEVELS",
    "Analysis",
    "Bot",
    "BotSpecError",
    "Budget",
    "Monitor",
    "MoveValue",
    "NoMoveError",
    "analyse",
    "decide",
    "evaluate_view",
    "make_bot",
]
