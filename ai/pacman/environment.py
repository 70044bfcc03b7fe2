"""Pac-Man, or the ghost team, as a Gymnasium environment. An action is a direction."""

from dataclasses import replace

import numpy as np

from neurocade.ai.environments.spec import (
    BoardObserver,
    EnvironmentSpec,
    GameStatus,
    PlaneObserver,
    RowObserver,
)
from neurocade.ai.pacman.roles import GhostTerms, legal_moves
from neurocade.ai.pacman.senses import grid
from neurocade.ai.pacman.spec import GHOSTS, PACMAN
from neurocade.ai.spec import find_senses
from neurocade.game.controller import RIVAL
from neurocade.game.core import events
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
    rules.move(states[index], layout, NONE)  # through READY, so that the first step is a move


@kernel
def _status(state: PacManState, layout: Layout) -> GameStatus:
    progress, legal = rules.progress(state, layout), legal_moves(state, layout)
    return GameStatus(state.score, progress, state.lives, rules.is_stalled(state, layout), legal)


def _ghost_terms(state: PacManState, layout: Layout, ticks: list[int]) -> GhostTerms:
    counted = events.DIED, events.ATE_DOT, events.ATE_ENERGIZER, events.ATE_GHOST, events.CLEARED
    catch, dot, energizer, ghost, board = (
        sum(bool(happened & event) for happened in ticks) for event in counted
    )
    return GhostTerms(catch, dot, energizer, ghost, board, step=1)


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
    observers={
        "moves": RowObserver(find_senses("pacman", "moves", version=1)),
        "grid": PlaneObserver(grid.PLANES, grid.fill_planes),
        "board": BoardObserver(find_senses("pacman", "board", version=1)),
    },
    restart=_restart,
    setup=_setup,
    status=_status,
    text=_text,
    moves_a_second=8,
)
_GHOSTS = replace(
    _PACMAN,
    role=GHOSTS,
    observers={"moves": RowObserver(find_senses("pacman", "moves", RIVAL, version=1))},
    rivals=lambda maze: int(maze.layout.ghost_count),
    rival_terms=_ghost_terms,
)
SPEC = replace(_PACMAN, rival=_GHOSTS)
