"""A set as the bits of an int64. The sign bit stays clear, so Python and the machine agree."""

from typing import Any

from search.jit.decorators import native

# These processors have the instruction, but run it in microcode, slower than a loop.
_SLOW_PDEP = ("bdver4", "znver1", "znver2")


def _emit_count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _emit_lowest(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    return builder.cttz(args[0], ir.IntType(1)(0))


def _emit_nth(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    from search.jit.numba_internals import cgutils, target_processor

    bits, n = args
    word = bits.type
    processor, features = target_processor(context)
    if "+bmi2" in features and processor not in _SLOW_PDEP:
        pdep = builder.module.declare_intrinsic(
            "llvm.x86.bmi.pdep.64", fnty=ir.FunctionType(word, [word, word])
        )
        rest = builder.call(pdep, [builder.shl(word(1), n), bits])
    else:
        slot = cgutils.alloca_once_value(builder, bits)
        with cgutils.for_range(builder, n):
            left = builder.load(slot)
            builder.store(builder.and_(left, builder.sub(left, word(1))), slot)
        rest = builder.load(slot)
    return _emit_lowest(context, builder, signature, [rest])


@native(_emit_count, "int64")
def count_bits(bits: int) -> int:
    """The size of the set."""
    return int(bits).bit_count()


@native(_emit_lowest, "int64")
def lowest_bit(bits: int) -> int:
    """The smallest member of a set that is not empty."""
    return (int(bits) & -int(bits)).bit_length() - 1


@native(_emit_nth, "int64")
def nth_bit(bits: int, n: int) -> int:
    """The member that has `n` members below it."""
    for _ in range(n):
        bits &= bits - 1
    return lowest_bit(bits)
