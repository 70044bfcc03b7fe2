"""Pac-Man, or the ghost team, as a Gymnasium environment. An action is a direction."""

from dataclasses import replace

import numpy as np

from neurocade.ai.environments.spec import EnvironmentSpec, GameStatus
from neurocade.ai.pacman.roles import ghost_moves, legal_moves
from neurocade.ai.pacman.spec import GHOSTS, PACMAN
from neurocade.ai.spec import find_observation
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import DOT, ENERGIZER, Layout
from neurocade.game.pacman.maze_text import DOOR, FRUIT, WALL
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import PacManState
from neurocade.game.pacman.view import PacManStateView


class _GameSetup(Record):
    opening: PacManState  # blank but for the settings, as `start_game` expects
    board: int


def _setup(course: PacManCourse) -> _GameSetup:
    setup = _GameSetup.blank()
    setup.opening, setup.board = course.blank_state(), course.board
    return setup


@kernel
def _restart(setup: _GameSetup, states: Array, index: int, layout: Layout, seed: int) -> None:
    states[index] = setup.opening
    rules.start_game(states[index], layout, seed, setup.board)


@kernel
def _restart_running(
    setup: _GameSetup, states: Array, index: int, layout: Layout, seed: int
) -> None:
    """Play through READY too, so that Pac-Man's first step is a move."""
    _restart(setup, states, index, layout, seed)
    rules.move(states[index], layout, NONE)


@kernel
def _status(state: PacManState, layout: Layout, actor: int) -> GameStatus:
    """The score, the progress and the lives are Pac-Man's, also for a ghost."""
    legal = ghost_moves(state, layout, actor) if actor else legal_moves(state, layout, actor)
    return GameStatus(state.score, rules.progress(state, layout), state.lives, legal)


def _text(view: PacManStateView) -> list[str]:
    maze, state = view.level, view.state
    symbols = np.array([[m if m in (WALL, DOOR) else " " for m in row] for row in maze.rows])
    symbols[view.food == DOT], symbols[view.food == ENERGIZER] = ".", "o"
    if state.fruit_ticks > 0:
        symbols[maze.cell(maze.layout.fruit.tile)[::-1]] = FRUIT
    for ghost in view.ghosts:
        symbols[ghost.position[::-1]] = '"' if ghost.eyes else "b" if ghost.blue else "G"
    symbols[view.position[::-1]] = "P"
    facts = f"Score {state.score}  Lives {state.lives}  Board {state.board.number}"
    return [*map("".join, symbols), facts]


_PACMAN = EnvironmentSpec(
    role=PACMAN,
    restart=_restart_running,
    setup=_setup,
    status=_status,
    text=_text,
    moves_a_second=8,
    whole_position=find_observation(PACMAN, "board"),
    largest_generated=(32, 32),
)
SPEC = replace(_PACMAN, rival=replace(_PACMAN, role=GHOSTS, restart=_restart))
