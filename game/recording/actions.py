"""An action says: from this tick on, this actor wants this direction. It is one number.

Actions sort by tick and then by actor. The low byte is 16 * actor + direction + 1.
"""

from typing import Any

from game import events
from game.compiled import kernel
from game.linking import Switch
from game.pacman import rules as pacman
from game.pacman.state import PacManState
from game.records import Array
from game.snake import duel
from game.snake import rules as snake
from game.snake.level import Layout
from game.snake.state import SnakeState

TICK_SHIFT, ACTOR_SHIFT, NIBBLE = 8, 4, 15


def action(tick: int, actor: int, direction: int) -> int:
    return tick << TICK_SHIFT | actor << ACTOR_SHIFT | direction + 1


@kernel
def _snake_tick(state: SnakeState, layout: Layout, wanted: Array) -> int:
    if state.snakes[1].length > 0:
        return duel.move(state, layout, wanted[0], wanted[1])
    return snake.tick(state, layout, wanted)


_tick = Switch({PacManState.dtype: pacman.tick, SnakeState.dtype: _snake_tick})


def follow(state: Any, layout: Any, wanted: Array, actions: Array, until: int, stops: int) -> int:
    """Play checked `actions`, changing `state` and `wanted`, up to a tick or the game's end.

    Stops early after a tick with any of the events in `stops`, and returns that tick's events.
    """
    done = 0
    for now in range(state.tick, until):
        while done < len(actions) and actions[done] >> TICK_SHIFT == now:
            wanted[actions[done] >> ACTOR_SHIFT & NIBBLE] = (actions[done] & NIBBLE) - 1
            done += 1
        happened: int = _tick(state, layout, wanted)
        if happened & stops or state.end != events.PLAYING:
            return happened
    return 0


follow_compiled = kernel(follow)  # Python will do for short games, and spares a wait for this
