"""The largest and the sum of some of 128 bytes, picked by two sets of bits, without a branch.

A loop over the members of a set costs a wrong guess of the processor's each time that it ends.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from search.jit.decorators import native

Bytes: TypeAlias = NDArray[np.uint8]


def _halves(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    from llvmlite import ir

    half = ir.VectorType(ir.IntType(8), 64)
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    first = builder.bitcast(data, half.as_pointer())
    return [builder.load(builder.gep(first, [ir.IntType(32)(n)]), align=1) for n in range(2)]


def _picked(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    from llvmlite import ir

    flags = ir.VectorType(ir.IntType(1), 64)
    return [
        builder.select(builder.bitcast(bits, flags), half, half.type(None))
        for half, bits in zip(_halves(context, builder, signature, args), args[1:], strict=True)
    ]


def _reduce(builder: Any, operation: str, vector: Any) -> Any:
    from llvmlite import ir
    from numba.core import cgutils

    lane = vector.type.element
    name = f"llvm.vector.reduce.{operation}.v64i{lane.width}"
    function = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(lane, [vector.type]), name
    )
    return builder.zext(builder.call(function, [vector]), ir.IntType(64))


def _emit_largest(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    low, high = _picked(context, builder, signature, args)
    return _reduce(
        builder, "umax", builder.select(builder.icmp_unsigned(">", low, high), low, high)
    )


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    wide = ir.VectorType(ir.IntType(32), 64)
    low, high = (
        _reduce(builder, "add", builder.zext(half, wide))
        for half in _picked(context, builder, signature, args)
    )
    return builder.add(low, high)


def _emit_equal(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    low, high = _halves(context, builder, signature, args)
    word, lane = ir.IntType(64), ir.IntType(32)
    single = builder.insert_element(low.type(None), builder.trunc(args[2], ir.IntType(8)), lane(0))
    every = builder.shuffle_vector(single, single, ir.VectorType(lane, 64)(None))
    first, second = (
        builder.bitcast(builder.icmp_unsigned("==", half, every), word) for half in (low, high)
    )
    return builder.select(builder.icmp_unsigned("==", args[1], word(0)), first, second)


def _members(values: Bytes, low: int, high: int) -> Bytes:
    bits = np.unpackbits(np.array([low, high], "<i8").view(np.uint8), bitorder="little")
    return values * bits


@native(_emit_largest, "int64")
def largest_of(values: Bytes, low: int, high: int) -> int:
    """`low` picks among the first 64 values, and `high` among the rest. 0 if they pick none."""
    return int(_members(values, low, high).max())


@native(_emit_sum, "int64")
def sum_of(values: Bytes, low: int, high: int) -> int:
    return int(_members(values, low, high).sum())


@native(_emit_equal, "int64")
def lanes_equal(values: Bytes, half: int, value: int) -> int:
    """Which values of the first or the second half are `value`, as bits."""
    equal = values[64 * half : 64 * half + 64] == value
    return int(np.packbits(equal, bitorder="little").view("<i8")[0])
