"""Vectors of 32 floats that kernels keep in registers.

numba compiles a loop of this length to one float at a time, which is ten times as slow. Kernels
may use `+`, `-` and `*` on two vectors, and the functions here. No sum is reordered or fused, so
every CPU gives the same result. Without numba, a vector is a numpy array.
"""

# mypy: allow-untyped-calls, allow-untyped-decorators

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from neurocade.game.core.records import Array

LANES = 32
ALIGNMENT = 64  # bytes. A vector that straddles cache lines is slower to load

Vector: TypeAlias = Array
Function = TypeVar("Function", bound=Callable[..., Any])


def aligned_zeros(shape: int | tuple[int, ...], dtype: Any = np.float32) -> Array:
    """An array that starts on a cache line."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(size + ALIGNMENT, np.uint8)
    aligned: Array = memory[-memory.ctypes.data % ALIGNMENT :][:size].view(dtype).reshape(shape)
    return aligned


def aligned_copy(array: Array) -> Array:
    copy = aligned_zeros(array.shape, array.dtype)
    copy[...] = array
    return copy


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__("Vector")


_VECTOR, _LLVM_VECTOR = _VectorType(), ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_LLVM_VECTOR, None)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _LLVM_VECTOR)


def _compiled_as(signature: Any, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """In kernels, the function becomes what `emit(builder, *arguments)` writes in LLVM.

    An array arrives as the address of its first float.
    """

    def register(function: Function) -> Function:
        def lower(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(called.args, arguments, strict=True)
            ]
            result = emit(builder, *values)
            return context.get_dummy_value() if called.return_type == types.none else result

        typing = type("Typing", (ConcreteTemplate,), {"key": function, "cases": [signature]})
        infer_global(function, types.Function(typing))
        kinds = [types.Array if isinstance(each, types.Array) else each for each in signature.args]
        lower_builtin(function, *kinds)(lower)
        return function

    return register


def _address(builder: Any, first: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(first, _LLVM_VECTOR.as_pointer()), [row])


def _address_at(builder: Any, first: Any, start: Any) -> Any:
    return builder.bitcast(builder.gep(first, [start]), _LLVM_VECTOR.as_pointer())


def _emit_splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_ZEROS, number, ir.Constant(ir.IntType(32), 0))
    return builder.shuffle_vector(first, first, _lanes([0] * LANES))


def _emit_total(builder: Any, vector: Any) -> Any:
    width = LANES
    while width > 1:
        width //= 2
        low, high = (_lanes(list(range(start, start + width))) for start in (0, width))
        halves = (builder.shuffle_vector(vector, vector, half) for half in (low, high))
        vector = builder.fadd(*halves)
    return builder.extract_element(vector, ir.Constant(ir.IntType(32), 0))


def _lanes(numbers: list[int]) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(numbers)), numbers)


def _emit_where_above(builder: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), then, otherwise)


_TABLE = types.Array(types.float32, 2, "C", readonly=True)  # any contiguous table converts to it
_LIST = types.Array(types.float32, 1, "C", readonly=True)
_PAIR = _VECTOR(_VECTOR, _VECTOR)
_compiled_as(_PAIR, ir.IRBuilder.fadd)(operator.add)
_compiled_as(_PAIR, ir.IRBuilder.fsub)(operator.sub)
_compiled_as(_PAIR, ir.IRBuilder.fmul)(operator.mul)


@_compiled_as(
    _VECTOR(_TABLE, types.int64),
    lambda builder, first, row: builder.load(_address(builder, first, row), align=4),
)
def load(table: Array, row: int) -> Vector:
    """A row of a table of shape (rows, LANES)."""
    return np.array(table[row])


@_compiled_as(
    types.none(_TABLE, types.int64, _VECTOR),
    lambda builder, first, row, vector: builder.store(vector, _address(builder, first, row), 4),
)
def store(table: Array, row: int, vector: Vector) -> None:
    table[row] = vector


@_compiled_as(
    _VECTOR(_LIST, types.int64),
    lambda builder, first, start: builder.load(_address_at(builder, first, start), align=4),
)
def load_from(numbers: Array, start: int) -> Vector:
    """The LANES numbers from this place of a flat array."""
    return np.array(numbers[start : start + LANES])


@_compiled_as(
    types.none(_LIST, types.int64, _VECTOR),
    lambda builder, first, start, new: builder.store(new, _address_at(builder, first, start), 4),
)
def store_from(numbers: Array, start: int, vector: Vector) -> None:
    numbers[start : start + LANES] = vector


@_compiled_as(_VECTOR(types.float32), _emit_splat)
def splat(number: Any) -> Vector:
    """The number in every lane."""
    return np.full(LANES, number, np.float32)


@_compiled_as(types.float32(_VECTOR), _emit_total)
def total(vector: Vector) -> Any:
    """The sum of the lanes, by adding halves."""
    while len(vector) > 1:
        vector = np.add(*np.split(vector, 2))
    return vector[0]


@_compiled_as(_VECTOR(*[_VECTOR] * 4), _emit_where_above)
def where_above(left: Vector, right: Vector, then: Vector, otherwise: Vector) -> Vector:
    """Give `then if left > right else otherwise`, in each lane."""
    return np.where(left > right, then, otherwise)


@_compiled_as(_PAIR, lambda builder, a, b: _emit_where_above(builder, a, b, a, b))
def maximum(first: Vector, second: Vector) -> Vector:
    return where_above(first, second, first, second)


@_compiled_as(_PAIR, lambda builder, a, b: _emit_where_above(builder, b, a, a, b))
def minimum(first: Vector, second: Vector) -> Vector:
    return where_above(second, first, first, second)


LOW_LANES = 24
_JOINED = _lanes([*range(LOW_LANES), *range(LANES + LOW_LANES, 2 * LANES)])


@_compiled_as(_PAIR, lambda builder, low, high: builder.shuffle_vector(low, high, _JOINED))
def join(low: Vector, high: Vector) -> Vector:
    """The first LOW_LANES lanes of `low`, and the other lanes of `high`."""
    return np.concatenate([low[:LOW_LANES], high[LOW_LANES:]])
