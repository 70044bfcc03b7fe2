"""The steps of a game under one name each, so that a compiled loop is written once for both."""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import overload

from ai import rewards
from ai.senses import pacman as pacman_senses
from ai.senses import snake as snake_senses
from game.pacman import rules as pacman_rules
from game.pacman.state import PacManState
from game.snake import rules as snake_rules


def _by_state(pacman: Any, snake: Any) -> Callable[..., Any]:
    """Picks by the type of the first argument: when compiling, or in plain Python on each call."""

    def either(state: Any, *others: Any) -> Any:
        return (pacman if state.dtype == PacManState.dtype else snake)(state, *others)

    def pick(state: Any, *others: Any) -> Any:
        return (pacman if state == numba.from_dtype(PacManState.dtype) else snake).py_func

    options: Any = {"_nrt": False, "error_model": "numpy"}  # as for a kernel
    overload(either, jit_options=options, strict=False)(pick)
    return either


sense = _by_state(pacman_senses.sense, snake_senses.sense)
rewarded_move = _by_state(rewards.pacman_move, rewards.snake_move)
is_stalled = _by_state(pacman_rules.is_stalled, snake_rules.is_stalled)
