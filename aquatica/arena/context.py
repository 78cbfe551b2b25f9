"""What a measurement was made with, so that it can be repeated and compared."""

import platform
from importlib import metadata
from pathlib import Path
from typing import Any

from aquatica.engine import Setup
from aquatica.workers import cores


def describe_setup(setup: Setup) -> dict[str, Any]:
    return {
        "version": metadata.version("aquatica-ai"),
        "cards": setup.cards.name,
        "cards_fingerprint": setup.cards.fingerprint,
        "rules": str(setup.rules),
        "players": setup.players,
    }


def describe_machine() -> dict[str, Any]:
    return {
        "processor": _processor(),
        "cores": cores(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "numba": metadata.version("numba"),
    }


def setup_line(setup: Setup) -> str:
    about = describe_setup(setup)
    line = "aquatica-ai {version}, cards {cards} ({cards_fingerprint}), {players} players"
    return line.format(**about) + (f", house rules {about['rules']}" if about["rules"] else "")


def machine_line(machine: dict[str, Any] | None = None) -> str:
    line = "{processor}, {cores} cores, {system}, Python {python}, Numba {numba}"
    return line.format(**(machine or describe_machine()))


def _processor() -> str:
    """On Linux, `platform` knows only the architecture."""
    try:
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    except OSError:
        lines = []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(models, platform.processor() or platform.machine())
