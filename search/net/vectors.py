"""The vector operations that the net is made of, as LLVM vector code for any processor.

A `matrix` must be a field of a record: its width is then known when compiling, and a whole row
stays in registers.
"""

from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from search.jit.decorators import native

Floats: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[Any]
Rows: TypeAlias = NDArray[np.int32]

BLOCK = 8
_FUSED = ("contract",)


class _Vectors:
    """Loads and stores of `width` numbers like the first argument's, for one compiled call."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any, width: int) -> None:
        from llvmlite import ir

        self.builder = builder
        self.type = ir.VectorType(context.get_value_type(signature.args[0].dtype), width)
        self.data = [
            context.make_array(kind)(context, builder, arg).data if hasattr(kind, "ndim") else arg
            for kind, arg in zip(signature.args, args, strict=True)
        ]

    def address(self, data: Any, row: Any = None) -> Any:
        pointer = self.builder.bitcast(data, self.type.as_pointer())
        return pointer if row is None else self.builder.gep(pointer, [row])

    def load(self, data: Any, row: Any = None) -> Any:
        return self.builder.load(self.address(data, row), align=2)

    def store(self, value: Any, data: Any, row: Any = None) -> None:
        self.builder.store(value, self.address(data, row), align=2)

    def item(self, data: Any, index: Any) -> Any:
        return self.builder.load(self.builder.gep(data, [index]))

    def add_scaled(self, total: Any, vector: Any, scale: Any) -> Any:
        from llvmlite import ir

        lane, builder = ir.IntType(32), self.builder
        whole = isinstance(self.type.element, ir.IntType)
        scale = builder.fptosi(scale, self.type.element) if whole else scale
        single = builder.insert_element(self.type(None), scale, lane(0))
        every = builder.shuffle_vector(single, single, ir.VectorType(lane, self.type.count)(None))
        if whole:
            return builder.add(total, builder.mul(vector, every))
        return builder.fadd(total, builder.fmul(vector, every, flags=_FUSED), flags=_FUSED)


def _emit_gather(
    context: Any, builder: Any, signature: Any, args: Any, by_row: bool = False
) -> Any:
    from numba.core import cgutils

    vectors = _Vectors(context, builder, signature, args, signature.args[2].shape[1])
    out, start, matrix, rows, scales, count = vectors.data
    total = cgutils.alloca_once_value(builder, vectors.load(start))
    with cgutils.for_range(builder, count) as loop:
        index = vectors.item(rows, loop.index)
        row, scale = (
            vectors.load(matrix, index),
            vectors.item(scales, index if by_row else loop.index),
        )
        builder.store(vectors.add_scaled(builder.load(total), row, scale), total)
    vectors.store(builder.load(total), out)
    return context.get_dummy_value()


def _emit_scatter(
    context: Any, builder: Any, signature: Any, args: Any, by_row: bool = False
) -> Any:
    from numba.core import cgutils

    vectors = _Vectors(context, builder, signature, args, signature.args[1].shape[1])
    source, matrix, rows, scales, count = vectors.data
    vector = vectors.load(source)
    with cgutils.for_range(builder, count) as loop:
        row = vectors.item(rows, loop.index)
        scale = vectors.item(scales, row if by_row else loop.index)
        vectors.store(vectors.add_scaled(vectors.load(matrix, row), vector, scale), matrix, row)
    return context.get_dummy_value()


def _emit_dot(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    width = signature.args[1].shape[1]
    vectors = _Vectors(context, builder, signature, args, width)
    source, matrix, row = vectors.data
    total, lane = builder.fmul(vectors.load(source), vectors.load(matrix, row)), ir.IntType(32)
    while width > 1:
        width //= 2
        low, high = (
            builder.shuffle_vector(total, total, ir.VectorType(lane, width)(list(lanes)))
            for lanes in (range(width), range(width, 2 * width))
        )
        total = builder.fadd(low, high)
    return builder.extract_element(total, lane(0))


def _emit_positive(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    vectors = _Vectors(context, builder, signature, args, 32)
    above = builder.fcmp_ordered(">", vectors.load(*vectors.data), vectors.type(None))
    return builder.zext(builder.bitcast(above, ir.IntType(32)), ir.IntType(64))


def _emit_unequal(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    from llvmlite import ir

    vectors = _Vectors(context, builder, signature, args, BLOCK)
    first, second, block = vectors.data
    unequal = builder.icmp_signed("!=", vectors.load(first, block), vectors.load(second, block))
    return builder.zext(builder.bitcast(unequal, ir.IntType(BLOCK)), ir.IntType(64))


@native(_emit_gather, "void")
def gather_rows(
    out: Numbers, start: Numbers, matrix: Numbers, rows: Rows, scales: Floats, count: int
) -> None:
    """`out = start + the sum of scales[i] * matrix[rows[i]]`, over the first `count` rows.

    With int16 numbers the sums wrap around, so they are exact whenever the result fits.
    """
    out[:] = start + scales[:count].astype(out.dtype) @ matrix[rows[:count]]


@native(_emit_scatter, "void")
def scatter_rows(vector: Floats, matrix: Floats, rows: Rows, scales: Floats, count: int) -> None:
    """`matrix[rows[i]] += scales[i] * vector`, over the first `count` rows, which differ."""
    matrix[rows[:count]] += np.outer(scales[:count], vector)


@native(partial(_emit_gather, by_row=True), "void")
def gather_units(
    out: Floats, start: Floats, matrix: Floats, rows: Rows, units: Floats, count: int
) -> None:
    """`gather_rows`, with each row scaled by its own unit."""
    gather_rows(out, start, matrix, rows, units[rows[:count]], count)


@native(partial(_emit_scatter, by_row=True), "void")
def scatter_units(vector: Floats, matrix: Floats, rows: Rows, units: Floats, count: int) -> None:
    """`scatter_rows`, with each row scaled by its own unit."""
    scatter_rows(vector, matrix, rows, units[rows[:count]], count)


@native(_emit_dot, "float32")
def dot_row(vector: Floats, matrix: Floats, row: int) -> float:
    """The product of a vector and one row. The width is a power of two."""
    return float(vector @ matrix[row])


@native(_emit_positive, "int64")
def positive_lanes(values: Floats, block: int) -> int:
    """Which of the 32 values of this block are above zero, as bits."""
    above = values[32 * block : 32 * block + 32] > 0
    return int.from_bytes(np.packbits(above, bitorder="little").tobytes(), "little")


@native(_emit_unequal, "int64")
def unequal_lanes(first: NDArray[np.int64], second: NDArray[np.int64], block: int) -> int:
    """Which of the BLOCK words of this block differ, as bits."""
    span = slice(BLOCK * block, BLOCK * block + BLOCK)
    return int(np.packbits(first[span] != second[span], bitorder="little")[0])
