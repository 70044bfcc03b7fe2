"""Coins as a Gymnasium environment."""

from neurocade.ai.environments.spec import EnvironmentSpec, GameStatus
from neurocade.game.core.compiled import kernel
from tests.third_game.ai.spec import COINS, EVERY_WAY
from tests.third_game.game.spec import CoinsState, start_game


def blank_state(course):
    state = CoinsState.blank()
    state.goal = course.goal
    return state


@kernel
def restart(blank, states, index, layout, seed):
    states[index] = blank
    start_game(states[index], layout, seed)


@kernel
def status(state, layout, actor):
    return GameStatus(state.score, state.score / state.goal, 1, EVERY_WAY)


def text(view):
    symbols = {view.position: "P", view.level.cell(view.state.coin): "$"}
    columns, rows = range(view.level.width), range(view.level.height)
    return ["".join(symbols.get((x, y), ".") for x in columns) for y in rows]


SPEC = EnvironmentSpec(
    role=COINS,
    setup=blank_state,
    restart=restart,
    status=status,
    text=text,
)
