"""Kernels that call kernels behave as numba's own functions do, and are compiled only once."""

import numba
import numpy as np
import pytest

from game.compiled import allocating_kernel, kernel
from game.dice import Dice, roll, seed_dice
from game.linking import Switch
from game.records import Record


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


def test_the_dice_are_splitmix64():
    dice = Dice.blank()
    seed_dice(dice, 0)
    assert roll(dice, 1 << 62) == (0xE220A8397B1DCDAF >> 1) % (1 << 62)


class Square(Record):
    side: int


class Oblong(Record):
    width: int
    height: int


@kernel
def square_prism(square, depth):
    return square.side * square.side * depth


@kernel
def oblong_prism(oblong, depth):
    return oblong.width * oblong.height * depth


prism = Switch({Square.dtype: square_prism, Oblong.dtype: oblong_prism})


@kernel
def both_prisms(square, oblong):
    return prism(square, 10), prism(oblong, 10)


def test_a_switch_picks_its_kernel_by_the_record_in_python_and_in_kernels():
    square, oblong = Square.blank(), Oblong.blank()
    square.side, oblong.width, oblong.height = 2, 3, 5
    assert both_prisms(square, oblong) == (prism(square, 10), prism(oblong, 10)) == (40, 150)
