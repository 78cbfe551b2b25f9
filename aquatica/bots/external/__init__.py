"""Other people's bots: `py:module.Class` and `exec:COMMAND`. docs/your-bot.md is their guide.

Either runs in a process of its own for each seat, and is told only that seat's log.
"""

from aquatica.bots.external.bot import ForfeitError
from aquatica.bots.external.spec import make_external

__all__ = ["ForfeitError", "make_external"]
