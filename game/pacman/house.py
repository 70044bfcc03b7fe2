"""When ghosts leave the house: personal dot counters, the global one, and the timer."""

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.pacman.boards import scaled
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import (
    CLYDE,
    INKY,
    LEAVING,
    PINKY,
    STILL,
    WAITING,
    Board,
    PacManState,
)

GLOBAL_DOTS = (0, 7, 17, 32)  # by ghost


@kernel
def next_to_leave(state: PacManState, layout: Layout) -> int:
    for index in range(layout.ghost_count):
        if state.ghosts[index].mode == WAITING:
            return index
    return NONE


@kernel
def _release(state: PacManState, index: int) -> None:
    if state.style != STILL:
        state.ghosts[index].mode = LEAVING
    if index == CLYDE:
        state.elroy_suspended = False


@kernel
def has_clyde_inside(layout: Layout) -> bool:
    return layout.ghost_count > CLYDE and layout.homes[CLYDE].housed


@kernel
def count_dot(state: PacManState, layout: Layout) -> None:
    state.idle_ticks = 0
    if state.global_dots == NONE:
        index = next_to_leave(state, layout)
        if index != NONE:
            state.ghosts[index].dots += 1
        return
    state.global_dots += 1
    for index in range(PINKY, min(CLYDE, layout.ghost_count)):
        due = state.global_dots == scaled(layout, GLOBAL_DOTS[index])
        if due and state.ghosts[index].mode == WAITING:
            _release(state, index)
    due = state.global_dots == scaled(layout, GLOBAL_DOTS[CLYDE])
    if due and (not has_clyde_inside(layout) or state.ghosts[CLYDE].mode == WAITING):
        state.global_dots = NONE


@kernel
def _dots_to_wait(board: Board, index: int) -> int:
    """Ghosts after Clyde follow him closely, or a board would end before the last came out."""
    if index < CLYDE:
        return board.inky_dots if index == INKY else 0
    return board.clyde_dots if index == CLYDE else board.clyde_dots // 4


@kernel
def tick_house(state: PacManState, layout: Layout) -> None:
    state.idle_ticks += 1
    timed_out = state.idle_ticks >= state.board.release_ticks
    if timed_out:
        state.idle_ticks = 0
    index = next_to_leave(state, layout)
    if index == NONE:
        return
    limit = _dots_to_wait(state.board, index)
    counted_out = state.global_dots == NONE and state.ghosts[index].dots >= limit
    if index < PINKY or counted_out or timed_out:
        _release(state, index)
