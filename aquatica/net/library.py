"""Where a game's nets are kept: those that the user trained, and those that ship."""

import re
from functools import lru_cache
from pathlib import Path

from aquatica.cards.library import builtin_by_fingerprint, standard_cards
from aquatica.engine import Setup
from aquatica.files import data_dir
from aquatica.net.weights import Weights, WeightsError, load_weights
from aquatica.text.i18n import _

SHIPPED = Path(__file__).with_name("shipped")


def file_name(setup: Setup) -> str:
    rules = re.sub("[^a-z0-9]+", "-", str(setup.rules.without_head_start()))
    return f"{setup.cards.fingerprint}-{setup.players}p{'-' if rules else ''}{rules}.net"


def trained_path(setup: Setup) -> Path:
    """Where `train` keeps its net for this game."""
    return data_dir() / "nets" / file_name(setup)


def has_net(setup: Setup) -> bool:
    """Whether a net was trained for exactly these cards, rules and players."""
    return trained_path(setup).is_file() or (SHIPPED / file_name(setup)).is_file()


def open_weights(path: Path, setup: Setup) -> Weights:
    """The net in this file, which must be for this game."""
    try:
        stamp = path.stat().st_mtime_ns
    except (OSError, ValueError):
        stamp = 0  # loading says what is wrong
    weights = _load(path, stamp)
    if not weights.trained_for.fits(setup):
        raise WeightsError(
            f"{path}: this net is for {weights.trained_for}, not for this game; "
            f"`{train_command(setup)}` makes one that is"
        )
    return weights


@lru_cache(maxsize=8)
def _load(path: Path, _stamp: int) -> Weights:
    return load_weights(path)


def train_command(setup: Setup) -> str:
    words = ["aquatica-ai train"]
    if setup.cards.fingerprint != standard_cards().fingerprint:
        builtin = builtin_by_fingerprint(setup.cards.fingerprint)
        words.append(f"--cards {builtin.name if builtin else 'FILE'}")
    words += [f"--rule {rule}" for rule in str(setup.rules.without_head_start()).split()]
    return " ".join([*words, f"--players {setup.players}"])


def no_net_notice(setup: Setup) -> str:
    return _(
        "No net is trained for these cards and rules, so the bot uses one that it fits to "
        "them in about half a minute. For its full strength, run: {command}"
    ).format(command=train_command(setup))
