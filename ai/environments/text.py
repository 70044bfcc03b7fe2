"""A game as lines of text."""

from typing import Any

import numpy as np

from neurocade.game.pacman.level import DOT, ENERGIZER
from neurocade.game.pacman.maze_text import DOOR, FRUIT, WALL
from neurocade.game.pacman.view import PacManStateView
from neurocade.game.snake.view import SnakeStateView


def _pacman_lines(view: PacManStateView) -> list[str]:
    maze, state = view.level, view.state
    marks = np.array([[m if m in (WALL, DOOR) else " " for m in row] for row in maze.rows])
    marks[view.food == DOT], marks[view.food == ENERGIZER] = ".", "o"
    if state.fruit_ticks > 0:
        marks[maze.cell(maze.layout.fruit.tile)[::-1]] = FRUIT
    for ghost in view.ghosts:
        marks[ghost.position[::-1]] = '"' if ghost.eyes else "b" if ghost.blue else "G"
    marks[view.position[::-1]] = "P"
    facts = f"Score {state.score}  Lives {state.lives}  Board {state.board.number}"
    return [*map("".join, marks), facts]


def _snake_lines(view: SnakeStateView) -> list[str]:
    marks = np.array([list(row) for row in view.level.rows])
    if view.food:
        marks[view.food[::-1]] = "*"
    for body, head, rest in ((view.body, "P", "o"), (view.rival_body, "R", "x")):
        for place, (x, y) in enumerate(body):
            marks[y, x] = rest if place else head
    return [*map("".join, marks), f"Score {view.state.snakes[0].score}"]


def board_text(view: Any) -> str:
    return "\n".join(_pacman_lines(view) if view.game == "pacman" else _snake_lines(view)) + "\n"
