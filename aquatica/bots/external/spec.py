"""Reading `exec:[key=value,...:]COMMAND` and `py:[key=value,...:]module.Class`."""

import math
import os
import re
import shlex

from aquatica.bots.base import Bot, BotSpecError
from aquatica.bots.external.bot import TIMEOUT, ExternalBot, PythonBot
from aquatica.text.typed import excerpt, fold
from search.run import Budget

_SETTINGS_FIRST = re.compile(r"\s*(\w+=[^\s:]*):(.*)", re.DOTALL)
_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9})?")
_KEYS = {"py": ("timeout", "verbose"), "exec": ("iterations", "ms", "timeout", "verbose")}


def make_external(spec: str) -> Bot:
    """Nothing is run until the bot is prepared or asked to move."""
    kind, _colon, target = spec.partition(":")
    kind, settings = fold(kind), {}
    if parts := _SETTINGS_FIRST.fullmatch(target):
        settings, target = _settings(parts[1], _KEYS[kind]), parts[2]
    if "iterations" in settings and "ms" in settings:
        raise BotSpecError("the protocol's `go` takes iterations or ms, not both")
    maker, words = (PythonBot, _class(target)) if kind == "py" else (ExternalBot, _command(target))
    iterations = math.ceil(settings["iterations"]) if "iterations" in settings else None
    budget = Budget(iterations, settings.get("ms"))
    bot = maker(words, budget, settings.get("timeout", TIMEOUT), "verbose" in settings)
    bot.spec = spec
    return bot


def _settings(text: str, keys: tuple[str, ...]) -> dict[str, float]:
    settings = {}
    for part in fold(text).split(","):
        key, _equals, value = part.partition("=")
        if key not in keys:
            raise BotSpecError(f"this bot has no setting {excerpt(key)}; it has: {', '.join(keys)}")
        if not _NUMBER.fullmatch(value) or not float(value):
            raise BotSpecError(f"{key} must be a number above 0, not '{excerpt(value)}'")
        settings[key] = float(value)
    return settings


def _class(text: str) -> list[str]:
    names = text.strip().split(".")
    if len(names) < 2 or not all(map(str.isidentifier, names)):
        raise BotSpecError(
            f"'{excerpt(text)}' is not a class: for MyBot in my_bot.py, write py:my_bot.MyBot"
        )
    return [text.strip()]


def _command(text: str) -> list[str]:
    """Split as a shell would, but run by none. On Windows a backslash is part of a path."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise BotSpecError(f"cannot read the command '{excerpt(text)}': {error}") from error
    if not words or "\0" in text:
        raise BotSpecError('exec needs a command, as in "exec:python my_bot.py"')
    return words
