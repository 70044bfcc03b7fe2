"""A snake in a duel against another network."""

from typing import NamedTuple

from ai.networks import Opponent, value_moves
from ai.senses import duel as senses
from game import events
from game.compiled import kernel
from game.records import Array
from game.snake import duel
from game.snake.level import Layout
from game.snake.state import SnakeState


class DuelRewards(NamedTuple):
    food: float
    rival_food: float
    win: float
    loss: float
    draw: float
    step: float


@kernel
def is_over(scratch: senses.Scratch, state: SnakeState, layout: Layout) -> bool:
    return state.end != events.PLAYING


@kernel
def sense(scratch: senses.Scratch, state: SnakeState, layout: Layout, out: Array) -> int:
    return senses.sense(state, layout, scratch, out)


@kernel
def move(
    scratch: senses.Scratch,
    state: SnakeState,
    layout: Layout,
    choice: int,
    terms: DuelRewards,
    opponent: Opponent,
) -> tuple[float, int]:
    """Both snakes move. Returns the reward and the events."""
    duel.swap_snakes(state, layout)
    legal = senses.sense(state, layout, scratch, opponent.senses)
    duel.swap_snakes(state, layout)
    answer = value_moves(opponent.network, opponent.senses, legal, opponent.work, opponent.values)
    happened = duel.move(state, layout, choice, answer)
    reward = terms.step + terms.food * bool(happened & events.ATE_FOOD)
    reward += terms.rival_food * bool(happened & events.RIVAL_ATE)
    reward += terms.win * (state.end == events.WON) + terms.loss * (state.end == events.DEAD)
    return reward + terms.draw * (state.end == events.DRAW), happened
