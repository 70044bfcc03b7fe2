"""Snake as a Gymnasium environment, alone or in a duel. An action is a turn, as the snake faces."""

from dataclasses import replace

import numpy as np

from neurocade.ai.environments.spec import (
    BoardObserver,
    EnvironmentSpec,
    GameStatus,
    Observer,
    PlaneObserver,
    RowObserver,
    VectorObserver,
)
from neurocade.ai.snake.roles import DuelTerms, duel_terms_after
from neurocade.ai.snake.senses import basic, grid
from neurocade.ai.snake.spec import DUEL, SNAKE
from neurocade.ai.spec import RoleSpec, find_senses
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array
from neurocade.game.snake import rules
from neurocade.game.snake.level import Layout
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView

EVERY_TURN = 0b111  # fatal moves are legal


@kernel
def _restart(opening: SnakeState, states: Array, index: int, layout: Layout, seed: int) -> None:
    state = states[index]  # a whole state is too large to copy
    state.rules_version, state.is_orchard = opening.rules_version, opening.is_orchard
    state.pace, state.pace_rise, state.time_left = (
        opening.pace,
        opening.pace_rise,
        opening.time_left,
    )
    rules.start_game(state, layout, seed, layout.start)


@kernel
def _status(state: SnakeState, layout: Layout) -> GameStatus:
    snake, stalled = state.snakes[0], rules.is_stalled(state, layout)
    lives = 0 if snake.crashed else 1
    return GameStatus(snake.score, rules.progress(state, layout), lives, stalled, EVERY_TURN)


def _second_snakes_terms(state: SnakeState, layout: Layout, ticks: list[int]) -> DuelTerms:
    """A step is one tick, whose events are as the first snake saw them."""
    own, other = (
        any(tick & event for tick in ticks) for event in (events.RIVAL_ATE, events.ATE_FOOD)
    )
    return duel_terms_after(state, layout, own * events.ATE_FOOD | other * events.RIVAL_ATE, 0)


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
        "board": BoardObserver(find_senses("snake", "board", version=1)),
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
    rival_terms=_second_snakes_terms,
)
SPEC = replace(_ALONE, rival=_DUEL)
