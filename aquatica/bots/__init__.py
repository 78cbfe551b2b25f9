"""The bots. `make_bot` builds one from its spec; docs/bots.md lists them."""

from aquatica.bots.base import (
    Analysis,
    Bot,
    BotSpecError,
    MoveValue,
    NoMoveError,
    analyse,
    decide,
)
from aquatica.bots.library import has_net, set_notifier
from aquatica.bots.lookahead import Outlook, evaluate
from aquatica.bots.spec import DEFAULT_BOT, LEVELS, make_bot
from search.run import Budget

__all__ = [
    "DEFAULT_BOT",
    "LEVELS",
    "Analysis",
    "Bot",
    "BotSpecError",
    "Budget",
    "MoveValue",
    "NoMoveError",
    "Outlook",
    "analyse",
    "decide",
    "evaluate",
    "has_net",
    "make_bot",
    "set_notifier",
]
