"""Snake as a Gymnasium environment, alone or in a duel. An action is a turn, as the snake faces."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from neurocade.ai.environments.spec import EnvironmentSpec, GameStatus
from neurocade.ai.snake.spec import DUEL, SNAKE
from neurocade.ai.spec import find_observation
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.snake import duel, rules
from neurocade.game.snake.level import START_LENGTH, Layout
from neurocade.game.snake.spec import BATTLE, SnakeCourse
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView, apple_cells

EVERY_TURN = 0b111  # fatal moves are legal


@kernel
def _restart(opening: SnakeState, states: Array, index: int, layout: Layout, seed: int) -> None:
    state = states[index]  # a whole state is too large to copy
    state.is_orchard, state.time_left = opening.is_orchard, opening.time_left
    state.pace, state.pace_rise = opening.pace, opening.pace_rise
    rules.start_game(state, layout, seed, layout.start)


class _DuelSetup(Record):
    is_battle: bool
    bodies: Annotated[Array, int, (2, START_LENGTH)]


def _duel_setup(course: SnakeCourse) -> _DuelSetup:
    setup = _DuelSetup.blank()
    setup.bodies = duel.duel_starts(course.level)
    setup.is_battle = course.mode == BATTLE
    return setup


@kernel
def _restart_duel(setup: _DuelSetup, states: Array, index: int, layout: Layout, seed: int) -> None:
    state = states[index]
    state.is_battle = setup.is_battle
    duel.start_duel(state, layout, seed, setup.bodies)


@kernel
def _status(state: SnakeState, layout: Layout, actor: int) -> GameStatus:
    snake = state.snakes[actor]
    lives = 0 if snake.crashed else 1
    return GameStatus(snake.score, snake.length / layout.floor, lives, EVERY_TURN)


def _text(view: SnakeStateView) -> list[str]:
    symbols = np.array([list(row) for row in view.level.rows])
    symbols.flat[apple_cells(view.state)] = "*"
    for body, head, rest in ((view.body, "P", "o"), (view.rival_body, "R", "x")):
        for place, (x, y) in enumerate(body):
            symbols[y, x] = rest if place else head
    return [*map("".join, symbols), f"Score {view.state.snakes[0].score}"]


_ALONE = EnvironmentSpec(role=SNAKE, restart=_restart, status=_status, text=_text, moves_a_second=9)
_DUEL = replace(
    _ALONE,
    role=DUEL,
    restart=_restart_duel,
    setup=_duel_setup,
    whole_position=find_observation(DUEL, "board", version=2),
    largest_generated=(26, 22),
)
SPEC = replace(_ALONE, rival=_DUEL)
