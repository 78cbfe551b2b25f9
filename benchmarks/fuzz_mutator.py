"""Changes to a sample that get past a reader's first checks."""

import random
import re
from collections.abc import Callable

ODD_WORDS = (
    "?",
    "-1",
    "0",
    "99",
    "1e99",
    "nan",
    "inf",
    "9" * 30,
    "۱",
    "²",
    "\u200c",
    "،",
    '"',
    "İ",
)
_WORD = re.compile(rb"[\w?\x80-\xff]+")


def mutator(
    samples: list[bytes], mutate_bytes: Callable[[bytes, int], bytes]
) -> Callable[[bytes, int, int], bytes]:
    """Byte mutations rarely leave a line that parses, so most swap whole words and lines."""
    words = sorted({word for sample in samples for word in _WORD.findall(sample)})
    lines = sorted({line for sample in samples for line in sample.splitlines(keepends=True)})
    odd = [word.encode() for word in ODD_WORDS]

    def mutate(data: bytes, max_size: int, seed: int) -> bytes:
        rng, found = random.Random(seed), list(_WORD.finditer(data))
        choice = rng.random()
        if choice < 0.3 or not found:
            return mutate_bytes(data, max_size)
        if choice < 0.8:
            old = rng.choice(found)
            new = rng.choice(
                rng.choice([words, words, odd, [b""], [old[0] + b" " + rng.choice(words)]])
            )
            return (data[: old.start()] + new + data[old.end() :])[:max_size]
        parts = data.splitlines(keepends=True)
        at = rng.randrange(len(parts) + 1)
        parts[at : at + rng.choice([0, 1, len(parts)])] = rng.choice([[], [rng.choice(lines)]])
        return b"".join(parts)[:max_size]

    return mutate
