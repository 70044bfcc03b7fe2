"""Kernels that call kernels behave as numba's own functions do, and are compiled only once."""

import numba
import numpy as np
import pytest

from neurocade.game.core.compiled import allocating_kernel, kernel
from neurocade.game.core.records import Record
from neurocade.game.core.rng import Rng, random_below, seed_rng


@kernel
def add(first, second):
    return first + second


@kernel
def scale(number, factor=100):
    return number * factor


def add_in_every_width(small):
    return add(1, 2) + add(3, small[0]) + add(np.int16(4), second=np.int32(5))


@kernel
def scale_by_default(number):
    return scale(number)


@kernel
def factorial(number):
    return 1 if number < 2 else number * factorial(number - 1)


@allocating_kernel
def sum_of_squares(count):
    squares = np.empty(count, np.int64)
    for number in range(count):
        squares[number] = number * number
    return squares.sum()


@kernel
def positive(number):
    if number <= 0:
        raise ValueError("not positive")
    return number


@kernel
def use_callees(number):
    return factorial(positive(number)) + sum_of_squares(number)


def test_constants_and_integer_widths_share_one_copy_of_a_callee():
    uncached = numba.njit(add_in_every_width)
    assert uncached(np.array([250], np.uint8)) == 265
    assert add.callee.signatures == [(numba.int64, numba.int64)]


def test_a_callee_may_have_defaults_recurse_allocate_and_raise():
    assert scale_by_default(2) == 200
    assert use_callees(4) == 24 + 14
    with pytest.raises(ValueError, match="not positive"):
        use_callees(0)


def test_the_generator_is_splitmix64():
    rng = Rng.blank()
    seed_rng(rng, 0)
    assert random_below(rng, 1 << 62) == (0xE220A8397B1DCDAF >> 1) % (1 << 62)


class Square(Record):
    side: int


@kernel
def area(square):
    return square.side * square.side


@kernel
def perimeter(square):
    return 4 * square.side


def times(measure, factor):
    @kernel
    def scaled(square):
        return factor * measure(square)

    return scaled


def test_an_inner_kernel_runs_what_it_encloses_though_the_records_are_alike():
    square = Square.blank()
    square.side = 3
    kernels = [times(area, 10), times(perimeter, 10), times(area, 2), times(times(area, 2), 2)]
    assert [each(square) for each in kernels] == [90, 120, 18, 36]
    with pytest.raises(TypeError, match="only kernels and whole numbers"):
        times(area, 0.5)
