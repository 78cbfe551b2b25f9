"""Random numbers (SplitMix64) that are the same compiled and interpreted.

A *source* is any record with an int64 field `rng`, which is the generator's whole state.
"""

import hashlib
from typing import Any

from search.jit.decorators import Record, inlined, native

_WORD = (1 << 64) - 1
_GAMMA = 0x9E3779B97F4A7C15
_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))


def _signed(value: int) -> int:
    return ((value + (1 << 63)) & _WORD) - (1 << 63)


def _emit_advance(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.add(args[0], args[0].type(_signed(_GAMMA)))


def _emit_mix(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    value, word = args[0], args[0].type
    for shift, factor in _ROUNDS:
        value = builder.xor(value, builder.lshr(value, word(shift)))
        value = builder.mul(value, word(_signed(factor)))
    return builder.xor(value, builder.lshr(value, word(31)))


@native(_emit_advance, "int64")
def _advance(state: int) -> int:
    return _signed(int(state) + _GAMMA)


@native(_emit_mix, "int64")
def mix(value: int) -> int:
    """Scramble 64 bits, one to one."""
    value = int(value) & _WORD
    for shift, factor in _ROUNDS:
        value = (value ^ value >> shift) * factor & _WORD
    return _signed(value ^ value >> 31)


@inlined
def draw_bits(source: Record) -> int:
    """64 random bits, fit to seed another source."""
    source["rng"] = _advance(source["rng"])
    return mix(source["rng"])


@inlined
def below(source: Record, n: int) -> int:
    """A whole number from 0 to n - 1, for n under 2^31. The bias is under n in 2^32."""
    return (draw_bits(source) >> 32 & 0xFFFFFFFF) * int(n) >> 32


@inlined
def uniform(source: Record) -> float:
    """A number strictly between 0 and 1."""
    return ((draw_bits(source) >> 32 & 0xFFFFFFFF) + 0.5) / 4294967296.0


def seed_from(*parts: int | str | bytes) -> int:
    """A seed of 63 bits that depends on every part, the same in every process."""
    digest = hashlib.blake2b(digest_size=8)
    for part in parts:
        data = part if isinstance(part, bytes) else str(part).encode(errors="surrogatepass")
        digest.update(data + b"\0")
    return int.from_bytes(digest.digest()) >> 1
