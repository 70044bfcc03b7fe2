"""The steps of a role under one name each, so that a compiled loop is written once for all.

The senses' scratch, which each step takes first, picks the role and its senses.
"""

from typing import Any

from ai.roles import hunt, solo, sparring
from ai.senses import duel, ghosts, pacman, snake, snake_basic_rows, window
from game.linking import Switch

REWARDS: dict[str, Any] = {
    "pacman": solo.PacManRewards,
    "snake": solo.SnakeRewards,
    "ghosts": hunt.GhostRewards,
    "duel": sparring.DuelRewards,
}


_PACMAN = solo.pacman_move, solo.pacman_is_over
_SNAKE = solo.snake_move, solo.snake_is_over
_STEPS: dict[Any, tuple[Any, ...]] = {
    pacman.Scratch: (solo.pacman_sense, *_PACMAN),
    window.PacManScratch: (solo.pacman_sense_grid, *_PACMAN),
    snake.Scratch: (solo.snake_sense, *_SNAKE),
    snake_basic_rows.Scratch: (solo.snake_sense_basic, *_SNAKE),
    window.SnakeScratch: (solo.snake_sense_grid, *_SNAKE),
    ghosts.Scratch: (hunt.sense, hunt.move, hunt.is_over),
    duel.Scratch: (sparring.sense, sparring.move, sparring.is_over),
}

sense, rewarded_move, is_over = (
    Switch({scratch.dtype: steps[step] for scratch, steps in _STEPS.items()}) for step in range(3)
)
