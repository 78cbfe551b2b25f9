"""What a bot is made of, beyond its spec: its net, its level's settings, and its owner's files."""

import ast
import contextlib
import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

from aquatica.bots import LEVELS, Bot
from aquatica.bots.external.bot import ExternalBot, PythonBot
from aquatica.engine import Setup
from aquatica.net import library
from aquatica.text.typed import fold

_LEVEL, _SHIPPED_NET, _TRAINED_NET = "its level", "the shipped net", "the trained net"
OUR_PARTS = (_LEVEL, _SHIPPED_NET)
"""These change with the release. Every other part is the user's."""
_DIGITS = 12


@dataclass(frozen=True)
class Ingredients:
    parts: dict[str, str]
    """A digest for each part's name."""
    files: dict[str, Path]
    """For the parts that are files."""

    @classmethod
    def of(cls, bot: Bot, setup: Setup) -> Self:
        files, parts = {str(path): path for path in _own_files(bot)}, {}
        if level := LEVELS.get(fold(bot.spec.partition(":")[0])):
            parts[_LEVEL] = _digest(level.encode())
        if (nets := getattr(bot, "nets", None)) and not files:
            shipped = library.SHIPPED / library.file_name(setup)
            if library.trained_path(setup).is_file():
                files[_TRAINED_NET] = library.trained_path(setup)
            elif shipped.is_file():
                files[_SHIPPED_NET] = shipped
            else:
                parts[_SHIPPED_NET] = _digest(nets[setup].values.tobytes())
        for name, path in files.items():
            with contextlib.suppress(OSError), path.open("rb") as file:
                parts[name] = hashlib.file_digest(file, "sha256").hexdigest()[:_DIGITS]
        return cls(parts, files)

    @property
    def digest(self) -> str:
        return _digest("".join(self.parts.values()).encode())

    @property
    def is_own(self) -> bool:
        """Whether any part is the user's."""
        return any(name not in OUR_PARTS for name in self.parts)

    def changed_from(self, earlier: Mapping[str, str]) -> list[str]:
        """The parts that are not what they were. A file that a bot has written since is no part."""
        changed = [name for name, digest in earlier.items() if self.parts.get(name) != digest]
        if _SHIPPED_NET in changed and _TRAINED_NET in self.parts:
            changed[changed.index(_SHIPPED_NET)] = "its net"
        return changed

    def changed_since(self, time: float) -> list[str]:
        """For results that name no parts, which an earlier release wrote: ours have all changed."""
        return [
            name
            for name in self.parts
            if name in OUR_PARTS or self.files[name].stat().st_mtime > time
        ]


def _own_files(bot: Bot) -> Iterator[Path]:
    """The program, the files that the spec names, and the modules beside them that they import."""
    words, modules = [bot.spec], []
    if isinstance(bot, PythonBot):
        modules = [bot.words[0].rpartition(".")[0]]
    elif isinstance(bot, ExternalBot):
        words = [shutil.which(bot.words[0]) or "", *bot.words[1:]]
        modules = [module for flag, module in pairwise(bot.words) if flag == "-m"]
    values = [value.strip() for word in words for value in re.findall("=([^,]+)", word)]
    named = [*(words if isinstance(bot, ExternalBot) else []), *values]
    found = [Path(name) for name in named if os.path.isfile(name)]
    folders = {path: path.parent for path in found}
    for module in modules:
        for folder in map(Path, ["", *sys.path]):
            if sources := _sources(folder, module):
                folders |= dict.fromkeys(sources, folder)
                break
    waiting = list(folders)
    while waiting:
        path = waiting.pop()
        yield path
        for source in _imported(path, folders[path]) if path.suffix == ".py" else ():
            if source not in folders and not _is_library(source, path, folders[path]):
                folders[source] = folders[path]
                waiting.append(source)


def _is_library(source: Path, importer: Path, folder: Path) -> bool:
    """An installed bot is its own package, and not those that are installed beside it."""
    if not folder.name.endswith("-packages"):
        return False
    return not source.is_relative_to(folder / importer.relative_to(folder).parts[0])


def _imported(script: Path, folder: Path) -> Iterator[Path]:
    try:
        nodes = ast.walk(ast.parse(script.read_bytes()))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (path for alias in node.names for path in _sources(folder, alias.name))
        elif isinstance(node, ast.ImportFrom):
            root = script.parent.joinpath(*[".."] * (node.level - 1)) if node.level else folder
            for alias in node.names:
                yield from _sources(root, f"{node.module or ''}.{alias.name}")


def _sources(folder: Path, module: str) -> list[Path]:
    """The files in `folder` that importing the module runs. This program's own are left out."""
    names, found = module.strip(".").split("."), list[Path]()
    for name in names if names[0] != "aquatica" else ():
        folder = Path(os.path.normpath(folder / name))
        files = folder.parent / f"{name}.py", folder / "__init__.py", folder / "__main__.py"
        found += filter(os.path.isfile, files)
    return found


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGITS]
