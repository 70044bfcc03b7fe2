"""The steps of a role under one name each, so that a compiled loop is written once for all.

The senses' scratch, which each step takes first, picks the role.
"""

from typing import Any

from ai.roles import hunt, solo, sparring
from ai.senses import duel, ghosts, pacman, snake
from game.linking import Switch

REWARDS: dict[str, Any] = {
    "pacman": solo.PacManRewards,
    "snake": solo.SnakeRewards,
    "ghosts": hunt.GhostRewards,
    "duel": sparring.DuelRewards,
}


def _by_role(*kernels: Any) -> Switch:
    scratches = (senses.Scratch.dtype for senses in (pacman, snake, ghosts, duel))
    return Switch(dict(zip(scratches, kernels, strict=True)))


sense = _by_role(solo.pacman_sense, solo.snake_sense, hunt.sense, sparring.sense)
rewarded_move = _by_role(solo.pacman_move, solo.snake_move, hunt.move, sparring.move)
is_over = _by_role(solo.pacman_is_over, solo.snake_is_over, hunt.is_over, sparring.is_over)
