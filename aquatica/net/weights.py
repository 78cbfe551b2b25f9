"""The weights file: a line of JSON that says what the net is for, then its numbers.

It is data, never a pickle. The numbers are little-endian float16 in the order of NET's fields,
compressed by zlib, whose checksum catches damage.
"""

import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import write_atomic
from aquatica.net.evaluation import HEAD_FIELDS, NET, PACKED_NET
from aquatica.net.features import WORDS
from aquatica.text.typed import printable
from search.net.model import FIRST, OUTPUTS, THIRD, UPPER_WEIGHTS, allocate, pack
from search.net.vectors import Floats

MAGIC = b"aquatica-net "
VERSION = 5
MAX_BYTES = 8 << 20
_COUNT = NET.itemsize // 4
_ADDED_WORDS = (
    (19, 32, 45, 58, 71, 71, 71, 71),
    (20, *(34, 48, 62, 76) * 7, 80, 80, 80),
    (42, 63, 84, 105) * 4,
    (),
)
"""For each older version, the words of its features before which the next one put new words."""
_WORD = 64 * FIRST
_HEAD = np.dtype(list(HEAD_FIELDS)).itemsize // 4
"""How many numbers the policy head has. Versions before 4 lack it."""
_SHALLOW = np.dtype(
    [
        ("b1", "<f2", FIRST),
        ("w2", "<f2", (FIRST, 32)),
        ("b2", "<f2", 32),
        ("w4", "<f2", (32, OUTPUTS)),
        ("b4", "<f2", OUTPUTS),
    ]
)
"""What follows the first layer's rows in versions before 5, which have one layer less."""
_LARGEST = 1000.0
"""Trained weights stay far below this. Within it, no layer can overflow."""


class WeightsError(AquaticaError):
    """A weights file that cannot be used."""


@dataclass(frozen=True)
class TrainedFor:
    """The game that a net was trained for."""

    cards: str
    fingerprint: str
    rules: str
    players: int

    @classmethod
    def of(cls, setup: Setup) -> "TrainedFor":
        rules = str(setup.rules.without_head_start())
        return cls(setup.cards.name, setup.cards.fingerprint, rules, setup.players)

    def fits(self, setup: Setup) -> bool:
        game = (setup.cards.fingerprint, str(setup.rules.without_head_start()), setup.players)
        return (self.fingerprint, self.rules, self.players) == game

    def __str__(self) -> str:
        rules = self.rules or "the usual rules"
        return printable(f"{self.players} players, {self.cards} ({self.fingerprint}) and {rules}")


@dataclass(frozen=True, eq=False)
class Weights:
    """A trained net. `games` counts the games of self-play behind it."""

    trained_for: TrainedFor
    games: int
    values: NDArray[np.float16]

    @classmethod
    def of(cls, setup: Setup, games: int, values: Floats) -> "Weights":
        return cls(TrainedFor.of(setup), games, np.clip(values, -_LARGEST, _LARGEST).astype("<f2"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Weights, (self.trained_for, self.games, self.values)

    def floats(self) -> Floats:
        """A copy of the numbers, to train."""
        return self.values.astype(np.float32)

    @cached_property
    def nets(self) -> NDArray[np.void]:
        """The PACKED_NET record, in an array of one. It is shared: never write to it."""
        nets = allocate(PACKED_NET)
        pack(self.floats().view(NET)[0], nets[0])
        return nets

    def save(self, path: Path) -> None:
        header = json.dumps({**vars(self.trained_for), "games": self.games}).encode()
        body = zlib.compress(self.values.tobytes(), 1)
        write_atomic(path, b"%s%d\n%s\n%s" % (MAGIC, VERSION, header, body))


def load_weights(path: Path) -> Weights:
    def refuse(cause: str) -> WeightsError:
        return WeightsError(f"{printable(str(path))}: {cause}")

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise refuse(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None
    if not data.startswith(MAGIC) or len(data) > MAX_BYTES:
        raise refuse("this is not a weights file; `aquatica-ai train` makes one")
    first, _, data = data.partition(b"\n")
    header, _, body = data.partition(b"\n")
    if first.endswith(b"\r"):
        raise refuse("it was copied as text, which changed its bytes; copy it again as binary")
    version = {b"%s%d" % (MAGIC, n): n for n in range(1, VERSION + 1)}.get(first)
    if version is None:
        raise refuse(f"this program reads the weights format up to version {VERSION}; update it")
    try:
        fields = json.loads(header[:4096])
        cards, fingerprint, rules = (str(fields[key]) for key in ("cards", "fingerprint", "rules"))
        trained_for = TrainedFor(cards, fingerprint, rules, int(fields["players"]))
        games = int(fields["games"])
        unpacker = zlib.decompressobj()
        values = np.frombuffer(unpacker.decompress(body, 2 * _COUNT + 2), "<f2")
        whole = unpacker.eof and len(values) == _count(version)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError, zlib.error):
        whole = False
    # Compared as bits, which is quick, and puts infinities and NaNs above every number.
    if not whole or (values.view("<u2") & 0x7FFF).max() > np.float16(_LARGEST).view(np.uint16):
        raise refuse("the file is damaged or cut short; copy it again, or train a new net")
    return Weights(trained_for, games, values if version == VERSION else _upgraded(values, version))


def _count(version: int) -> int:
    """How many numbers a file of that version holds."""
    lacking = _WORD * sum(map(len, _ADDED_WORDS[version - 1 :])) + (_HEAD if version < 4 else 0)
    return _COUNT - lacking - (UPPER_WEIGHTS - _SHALLOW.itemsize // 2 if version < 5 else 0)


def _upgraded(values: NDArray[np.float16], version: int) -> NDArray[np.float16]:
    """An older net, which plays as it did.

    What it never had gets weights of zero, and its third layer passes on its second unchanged.
    """
    for words in _ADDED_WORDS[version - 1 :]:
        values = np.insert(values, np.repeat(_WORD * np.array(words, np.int64), _WORD), 0)
    rows, upper, head = np.split(values, _WORD * WORDS + np.array([0, _SHALLOW.itemsize // 2]))
    new = np.zeros(_COUNT, np.float32)
    new[: len(rows)], new[_COUNT - len(head) :] = rows, head
    net, old = new.view(NET)[0], upper.view(_SHALLOW)[0]
    net["w2"][:, :THIRD], net["b2"][:THIRD], net["w3"][:THIRD] = old["w2"], old["b2"], np.eye(THIRD)
    for name in ("b1", "w4", "b4"):
        net[name] = old[name]
    return new.astype("<f2")
