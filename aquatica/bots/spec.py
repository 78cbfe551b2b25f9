"""Bots by name: `NAME[:key=value,...]`."""

import importlib
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from aquatica.bots.base import Bot, BotSpecError
from aquatica.bots.levels import LEVELS
from aquatica.bots.search_bot import MAX_THREADS
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest, normalise
from search.tree import MAX_ITERATIONS

DEFAULT_BOT = "guided"
MAX_SPEC_LENGTH = 4096


def _number(kind: type, least: float, most: float) -> Callable[[str, str], Any]:
    def read(key: str, text: str) -> Any:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most or (kind is int and not value.is_integer()):
            message = (
                _("{key} must be a whole number from {least} to {most}, not {value}")
                if kind is int
                else _("{key} must be a number from {least} to {most}, not {value}")
            )
            raise BotSpecError(message.format(key=key, least=least, most=most, value=excerpt(text)))
        return kind(value)

    return read


def _word(*choices: str) -> Callable[[str, str], str]:
    return lambda key, text: _one_of(fold(text), choices, _("{word} is not one of: {choices}"))


_KEYS: dict[str, Callable[[str, str], Any]] = {
    "iterations": _number(int, 1, MAX_ITERATIONS),
    "ms": _number(float, 0.1, 86_400_000),
    "threads": _number(int, 1, MAX_THREADS),
    "memory": _number(int, 1, 32_768),
    "c": _number(float, 0, 100),
    "rollout": _word("informed", "random"),
    "deals": _number(int, 1, 100_000),
    "noise": _number(float, 0, 100),
    "oversight": _number(float, 0, 1),
    "myopia": _number(float, 0, 1),
    "goal": _word("rush", "never-buy", "habitat", "drain"),
    "weights": lambda key, text: text,
}


@dataclass(frozen=True)
class _Kind:
    module: str
    name: str
    keys: tuple[str, ...] = ()


_SEARCH = ("iterations", "ms", "threads", "memory", "c")
_KINDS = {
    "random": _Kind("simple", "RandomBot"),
    "greedy": _Kind("simple", "GreedyBot"),
    "ismcts": _Kind("ismcts", "IsmctsBot", (*_SEARCH, "rollout")),
    "determinized": _Kind("ismcts", "DeterminizedBot", (*_SEARCH, "rollout", "deals")),
    "cheat": _Kind("ismcts", "CheatBot", (*_SEARCH, "rollout")),
    "net": _Kind("net", "NetBot", ("noise", "oversight", "myopia", "weights")),
    "plan": _Kind("goals", "GoalBot", ("goal", "weights")),
    "guided": _Kind("guided", "GuidedBot", (*_SEARCH, "weights")),
}


def _one_of(word: str, choices: Collection[str], complaint: str) -> str:
    if word in choices:
        return word
    message = complaint.format(word=excerpt(word), choices=", ".join(choices))
    if close := nearest(word, choices):
        message = _("{problem}. Did you mean {choice}?").format(problem=message, choice=close)
    raise BotSpecError(message)


def _read_settings(name: str, keys: tuple[str, ...], text: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for part in filter(str.strip, text.replace("،", ",").split(",")):
        if not keys:
            raise BotSpecError(_("the bot {name} has no settings").format(name=name))
        key, equals, value = part.partition("=")
        key = _one_of(fold(key), keys, _("this bot has no setting {word}; it has: {choices}"))
        if not equals or not value.strip():
            raise BotSpecError(_("{key} needs a value: write {key}=VALUE").format(key=key))
        if key in settings:
            raise BotSpecError(_("{key} is given twice").format(key=key))
        settings[key] = _KEYS[key](key, value.strip() if key == "weights" else normalise(value))
    return settings


def make_bot(spec: str, *, threads: int | None = None) -> Bot:
    """The bot that `spec` names. `threads` is for a spec that names none; else one a core."""
    if len(spec) > MAX_SPEC_LENGTH:
        raise BotSpecError(_("a bot's spec has at most {n} characters").format(n=MAX_SPEC_LENGTH))
    name, _colon, rest = spec.partition(":")
    name = fold(name)
    if name in ("py", "exec"):
        from aquatica.bots.external import make_external

        return make_external(spec.strip())
    _one_of(name, [*_KINDS, *LEVELS], _("there is no bot {word}; the bots are: {choices}"))
    base, _colon, preset = LEVELS.get(name, name).partition(":")
    kind = _KINDS[base]
    settings = _read_settings(name, kind.keys, preset)
    given = _read_settings(name, kind.keys, rest)
    if given.keys() & {"iterations", "ms"}:
        settings = {key: settings[key] for key in settings.keys() - {"iterations", "ms"}}
    if threads is not None and "threads" in kind.keys:
        settings["threads"] = threads
    module = importlib.import_module(f"aquatica.bots.{kind.module}")
    bot: Bot = getattr(module, kind.name)(**settings | given)
    bot.spec = spec.strip()
    return bot
