"""Reading `exec:[key=value,...:]COMMAND` and `py:module.Class[:key=value,...]`."""

import json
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
_KEYS = ("iterations", "ms", "timeout", "verbose")


def make_external(spec: str) -> Bot:
    """Nothing is run until the bot is prepared or asked to move."""
    kind, _colon, target = spec.partition(":")
    kind, given = fold(kind), list[str]()
    if parts := _SETTINGS_FIRST.fullmatch(target):
        given, target = parts[1].split(","), parts[2]
    if kind == "py":
        target, _colon, more = target.partition(":")
        given += filter(str.strip, more.split(","))
    own = [part for part in given if kind == "py" and fold(part.partition("=")[0]) not in _KEYS]
    settings = _settings([part for part in given if part not in own])
    if "iterations" in settings and "ms" in settings:
        raise BotSpecError("the protocol's `go` takes iterations or ms, not both")
    words = [*_class(target), _parameters(own)] if kind == "py" else _command(target)
    maker = PythonBot if kind == "py" else ExternalBot
    iterations = math.ceil(settings["iterations"]) if "iterations" in settings else None
    budget = Budget(iterations, settings.get("ms"))
    bot = maker(words, budget, settings.get("timeout", TIMEOUT), "verbose" in settings)
    bot.spec = spec
    return bot


def _settings(parts: list[str]) -> dict[str, float]:
    settings = {}
    for part in map(fold, parts):
        key, _equals, value = part.partition("=")
        if key not in _KEYS:
            raise BotSpecError(
                f"this bot has no setting {excerpt(key)}; it has: {', '.join(_KEYS)}"
            )
        if not _NUMBER.fullmatch(value) or not float(value):
            raise BotSpecError(f"{key} must be a number above 0, not '{excerpt(value)}'")
        settings[key] = float(value)
    return settings


def _parameters(parts: list[str]) -> str:
    """A class's keyword arguments as JSON. A number, true or false is one; all else is text."""
    parameters: dict[str, object] = {}
    for key, equals, value in (part.partition("=") for part in parts):
        if not equals or not key.strip().isidentifier():
            raise BotSpecError(f"'{excerpt(key)}' is not a parameter: write name=value")
        try:
            parameters[key.strip()] = json.loads(value)
        except (ValueError, RecursionError):
            parameters[key.strip()] = value.strip()
    return json.dumps(parameters)


def _class(text: str) -> list[str]:
    names = text.strip().split(".")
    if len(names) < 2 or not all(map(str.isidentifier, names)):
        raise BotSpecError(
            f"'{excerpt(text)}' is not a class: for MyBot in my_bot.py, write py:my_bot.MyBot"
        )
    return [text.strip()]


def split_command(text: str, windows: bool = os.name == "nt") -> list[str]:
    """As the system's shell would. On Windows only `"` quotes, and a backslash is no escape."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.quotes, lexer.escape = '"', ""
    return list(lexer)


def _command(text: str) -> list[str]:
    try:
        words = split_command(text)
    except ValueError as error:
        raise BotSpecError(f"cannot read the command '{excerpt(text)}': {error}") from error
    if not words or "\0" in text:
        raise BotSpecError('exec needs a command, as in "exec:python my_bot.py"')
    return words
