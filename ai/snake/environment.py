"""Snake as a Gymnasium environment, alone or in a duel. An action is a turn, as the snake faces."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from neurocade.ai.environments.spec import (
    EnvironmentSpec,
    GameStatus,
    Observer,
    PlaneObserver,
    RowObserver,
    VectorObserver,
)
from neurocade.ai.snake.senses import basic, grid
from neurocade.ai.snake.spec import DUEL, SNAKE
from neurocade.ai.spec import RoleSpec, find_senses
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.snake import duel, rules
from neurocade.game.snake.level import START_LENGTH, Layout
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.state import ACTORS, SnakeState
from neurocade.game.snake.view import SnakeStateView

EVERY_TURN = 0b111  # fatal moves are legal


@kernel
def _restart(opening: SnakeState, states: Array, index: int, layout: Layout, seed: int) -> None:
    states[index].rules_version = opening.rules_version
    rules.start_game(states[index], layout, seed, layout.start)


class _DuelSetup(Record):
    rules_version: int
    bodies: Annotated[Array, int, (ACTORS, START_LENGTH)]


def _duel_setup(course: SnakeCourse) -> _DuelSetup:
    setup = _DuelSetup.blank()
    setup.rules_version, setup.bodies = course.rules_version, duel.duel_starts(course.level)
    return setup


@kernel
def _restart_duel(setup: _DuelSetup, states: Array, index: int, layout: Layout, seed: int) -> None:
    states[index].rules_version = setup.rules_version
    duel.start_duel(states[index], layout, seed, setup.bodies)


@kernel
def _status(state: SnakeState, layout: Layout) -> GameStatus:
    progress = rules.progress(state, layout)
    return GameStatus(state.snakes[0].score, progress, rules.is_stalled(state, layout), EVERY_TURN)


@kernel
def _direction(state: SnakeState, turn: int) -> int:
    return basic.turned(state.snakes[0].heading, turn)


def _text(view: SnakeStateView) -> list[str]:
    symbols = np.array([list(row) for row in view.level.rows])
    if view.food:
        symbols[view.food[::-1]] = "*"
    for body, head, rest in ((view.body, "P", "o"), (view.rival_body, "R", "x")):
        for place, (x, y) in enumerate(body):
            symbols[y, x] = rest if place else head
    return [*map("".join, symbols), f"Score {view.state.snakes[0].score}"]


def _observers(role: RoleSpec, planes: tuple[str, ...]) -> dict[str, Observer]:
    return {
        "moves": RowObserver(find_senses("snake", "moves", role.seat, version=1), lowest=-1),
        "grid": PlaneObserver(planes, grid.fill_planes),
        "basic": VectorObserver(basic.LABELS, basic.fill_values),
    }


_ALONE = EnvironmentSpec(
    role=SNAKE,
    observers=_observers(SNAKE, grid.PLANES),
    restart=_restart,
    status=_status,
    direction=_direction,
    text=_text,
    moves_a_second=9,
)
_DUEL = replace(
    _ALONE,
    role=DUEL,
    observers=_observers(DUEL, grid.DUEL_PLANES),
    restart=_restart_duel,
    setup=_duel_setup,
)
SPEC = replace(_ALONE, duel=_DUEL)
