"""Pac-Man and Snake as the player. A reward is the sum of named terms, weighted in config.yaml."""

from typing import NamedTuple

from ai.networks import Opponent
from ai.senses import pacman, snake, snake_basic_rows, window
from game import events
from game.compiled import kernel
from game.directions import NONE
from game.pacman import rules as pacman_rules
from game.pacman.level import Layout as Maze
from game.pacman.state import PacManState
from game.records import Array, Record
from game.snake import rules as snake_rules
from game.snake.level import Layout as Field
from game.snake.state import SnakeState


class PacManRewards(NamedTuple):
    dot: float
    energizer: float
    ghost: float
    fruit: float
    board: float
    death: float
    stall: float
    step: float


class SnakeRewards(NamedTuple):
    food: float
    win: float
    death: float
    stall: float
    step: float
    closer: float  # times +1 or -1, as the move nears or leaves the food, walls aside
    revisit: float  # entering a cell again with no food since


@kernel
def pacman_is_over(scratch: Record, state: PacManState, layout: Maze) -> bool:
    return state.end != events.PLAYING or pacman_rules.is_stalled(state, layout)


@kernel
def pacman_sense(scratch: pacman.Scratch, state: PacManState, layout: Maze, out: Array) -> int:
    return pacman.sense(state, layout, scratch, out)


@kernel
def pacman_sense_grid(
    scratch: window.PacManScratch, state: PacManState, layout: Maze, out: Array
) -> int:
    return window.sense_pacman(state, layout, scratch, out)


@kernel
def pacman_move(
    scratch: Record,
    state: PacManState,
    layout: Maze,
    choice: int,
    terms: PacManRewards,
    opponent: Opponent,
) -> tuple[float, int]:
    """Make the move. Returns its reward and its events."""
    happened = pacman_rules.move(state, layout, choice)
    reward = terms.step + terms.stall * pacman_rules.is_stalled(state, layout)
    reward += terms.dot * bool(happened & events.ATE_DOT)
    reward += terms.energizer * bool(happened & events.ATE_ENERGIZER)
    reward += terms.ghost * bool(happened & events.ATE_GHOST)
    reward += terms.fruit * bool(happened & events.ATE_FRUIT)
    reward += terms.board * bool(happened & events.CLEARED)
    return reward + terms.death * bool(happened & events.DIED), happened


@kernel
def snake_is_over(scratch: Record, state: SnakeState, layout: Field) -> bool:
    return state.end != events.PLAYING or snake_rules.is_stalled(state, layout)


@kernel
def snake_sense(scratch: snake.Scratch, state: SnakeState, layout: Field, out: Array) -> int:
    return snake.sense(state, layout, scratch, out)


@kernel
def snake_sense_basic(
    scratch: snake_basic_rows.Scratch, state: SnakeState, layout: Field, out: Array
) -> int:
    return snake_basic_rows.sense(state, layout, scratch, out)


@kernel
def snake_sense_grid(
    scratch: window.SnakeScratch, state: SnakeState, layout: Field, out: Array
) -> int:
    return window.sense_snake(state, layout, scratch, out)


@kernel
def _gap(layout: Field, cell: int, food: int) -> int:
    dx = abs(layout.column[cell] - layout.column[food])
    dy = abs(layout.row[cell] - layout.row[food])
    if layout.wraps:
        dx, dy = min(dx, layout.width - dx), min(dy, layout.height - dy)
    return int(dx + dy)


@kernel
def snake_move(
    scratch: Record,
    state: SnakeState,
    layout: Field,
    choice: int,
    terms: SnakeRewards,
    opponent: Opponent,
) -> tuple[float, int]:
    """Make the move. Returns its reward and its events."""
    own, food = state.snakes[0], state.food
    before = _gap(layout, own.head, food) if food != NONE else 0
    happened = snake_rules.move(state, layout, choice)
    reward = terms.step + terms.stall * snake_rules.is_stalled(state, layout)
    reward += terms.closer * (before - _gap(layout, own.head, food))
    reward += terms.revisit * (state.visits[own.head] > 1)
    reward += terms.food * bool(happened & events.ATE_FOOD)
    reward += terms.win * bool(happened & events.CLEARED)
    return reward + terms.death * bool(happened & events.DIED), happened
