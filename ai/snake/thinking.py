"""What a snake looks for when it thinks ahead, alone and in a duel."""

import numpy as np

from neurocade.ai.snake.spec import DUEL, SNAKE
from neurocade.ai.thinking.spec import RoleOutlook
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.snake.level import Layout
from neurocade.game.snake.state import SnakeState


@kernel
def _reseed(state: SnakeState, seed: int) -> None:
    state.rng.word = np.uint64(seed)


@kernel
def _place(state: SnakeState, layout: Layout, actor: int) -> tuple[int, int]:
    head = state.snakes[actor].head
    return layout.column[head], layout.row[head]


SPEC = (
    RoleOutlook(
        role=SNAKE,
        rewards={"food": 1, "win": 100, "death": -100, "stall": -50, "split": -2},
        wary_steps=4,  # a split may leave a hole, which stalls the game long afterwards
        discount=0.999,  # a stall is hundreds of moves away
        fears=events.DIED,
        endings=events.CLEARED,
        looks_past_meal=True,
        reseed=_reseed,
        place=_place,
    ),
    RoleOutlook(
        role=DUEL,
        rewards={"food": 0.5, "rival_food": -0.5, "win": 3, "loss": -5, "draw": -3},
        discount=0.9,
        fears=events.DIED,
        endings=events.CLEARED,
        reach=0.3,
        imagined=("duel-dqn", "duel-neat"),
        reseed=_reseed,
        place=_place,
    ),
)
