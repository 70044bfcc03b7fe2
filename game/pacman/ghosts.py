"""How ghosts move: through the maze, home as eyes, and in and out of the house."""

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.rng import random_below
from neurocade.game.pacman.boards import ELROY_BONUS, EYES_SPEED, HOUSE_SPEED
from neurocade.game.pacman.level import CENTRE, TILE, Layout
from neurocade.game.pacman.motion import advance, past_centre, pixels_due, sign
from neurocade.game.pacman.state import (
    EASY,
    ENTERING,
    EYES,
    HUNTER,
    LEAVING,
    REST_TICKS,
    RESTING,
    ROAMING,
    STILL,
    WAITING,
    GhostActor,
    PacManState,
)
from neurocade.game.pacman.targets import (
    ONLY_WAY,
    choose_turn,
    elroy_stage,
    hunters_way,
    hunting_options,
    nearest_way,
)

RANDOM_TURN_PERCENT = (0, 40, 10, 0, 0)  # by style: junction choices that are random
EASY_PACE = 80  # percent of the arcade's speeds


@kernel
def ghost_speed(state: PacManState, layout: Layout, index: int) -> int:
    """Returns the speed of a ghost that roams."""
    ghost, board = state.ghosts[index], state.board
    if layout.tunnel[ghost.tile]:
        speed = board.tunnel_speed
    elif ghost.blue:
        speed = board.blue_speed
    else:
        speed = board.ghost_speed + ELROY_BONUS * elroy_stage(state, index)
    if state.style == EASY:
        return speed * EASY_PACE // 100
    return 0 if state.style == STILL else speed


@kernel
def set_turn(state: PacManState, layout: Layout, index: int, turn: int) -> None:
    """Fix the turn in this tile and, as the arcade does, choose the next one a tile early."""
    ghost = state.ghosts[index]
    ghost.turn = turn
    if turn != NONE:
        ghost.plan = choose_turn(state, layout, index, layout.neighbour[ghost.tile, turn], turn)


@kernel
def set_off(state: PacManState, layout: Layout, index: int, heading: int) -> None:
    ghost = state.ghosts[index]
    ghost.mode, ghost.heading, ghost.reversing = ROAMING, heading, False
    late = past_centre(ghost) > 0
    turn = heading if late else choose_turn(state, layout, index, ghost.tile, heading)
    set_turn(state, layout, index, turn)


@kernel
def _frightened_turn(state: PacManState, options: int) -> int:
    way = random_below(state.fright_rng, 4)
    while not options >> way & 1:
        way = (way + 3) % 4  # clockwise
    return way


@kernel
def _random_turn(state: PacManState, options: int) -> int:
    way = random_below(state.rng, 4)
    while not options >> way & 1:
        way = random_below(state.rng, 4)
    return way


@kernel
def _junction_turn(state: PacManState, layout: Layout, index: int, wanted: int) -> int:
    """Chance is drawn here, at the centre, so the state never holds an outcome not yet shown."""
    ghost = state.ghosts[index]
    if ghost.blue:
        return _frightened_turn(state, layout.options[ghost.tile, ghost.heading])
    options = hunting_options(layout, ghost.tile, ghost.heading)
    if wanted != NONE and options >> wanted & 1:
        return wanted
    if state.style == HUNTER:
        for flank in (True, False):
            way = hunters_way(state, layout, index, flank)
            if way != NONE:
                return way
    if random_below(state.rng, 100) < RANDOM_TURN_PERCENT[state.style]:
        return _random_turn(state, options)
    return ghost.turn


@kernel
def _roam(state: PacManState, layout: Layout, index: int, wanted: int) -> None:
    ghost = state.ghosts[index]
    if ghost.turn == NONE:  # walled in
        return
    if past_centre(ghost) == 0:
        at_junction = ONLY_WAY[layout.options[ghost.tile, ghost.heading]] == NONE
        if at_junction and ghost.turn != ghost.heading ^ BACK:
            turn = _junction_turn(state, layout, index, wanted)
            if turn != ghost.turn:
                set_turn(state, layout, index, turn)
        ghost.heading = ghost.turn
    if advance(ghost, layout):
        set_turn(state, layout, index, ghost.heading ^ BACK if ghost.reversing else ghost.plan)
        ghost.reversing = False


@kernel
def way_home(layout: Layout, index: int, tile: int, heading: int) -> int:
    """Eyes steer as in the arcade where that is known to work, and else by a shortest path."""
    home = layout.homes[index]
    if home.eyes_steer:
        gate = (layout.column[home.route[0]], layout.row[home.route[0]])
        return nearest_way(layout, tile, layout.options[tile, heading], gate)
    for way in range(4):
        ahead = layout.neighbour[tile, way]
        if ahead != NONE and home.to_gate[ahead] < home.to_gate[tile]:
            return way
    return heading


@kernel
def _fly_home(ghost: GhostActor, layout: Layout, index: int) -> None:
    home = layout.homes[index]
    if past_centre(ghost) == 0:
        if ghost.tile == home.route[0]:
            ghost.mode = ENTERING if home.route_length > 1 else RESTING
            ghost.route_step, ghost.resting = 0, REST_TICKS
            return
        ghost.heading = way_home(layout, index, ghost.tile, ghost.heading)
    advance(ghost, layout)


@kernel
def _follow_route(state: PacManState, layout: Layout, index: int) -> None:
    """Moves a ghost one pixel along the route between gate and seat, in either direction."""
    ghost, home = state.ghosts[index], layout.homes[index]
    tile = home.route[ghost.route_step]
    dx = layout.column[tile] * TILE + CENTRE + home.route_shift - ghost.x
    dy = layout.row[tile] * TILE + CENTRE - ghost.y
    if dx != 0:
        ghost.x, ghost.heading = ghost.x + sign(dx), RIGHT if dx > 0 else LEFT
    elif dy != 0:
        ghost.y, ghost.heading = ghost.y + sign(dy), DOWN if dy > 0 else UP
    if abs(dx) + abs(dy) <= TILE // 2:
        ghost.tile = tile
    if abs(dx) + abs(dy) > 1:
        return
    if ghost.mode == LEAVING and ghost.route_step == 0:
        set_off(state, layout, index, RIGHT if ghost.reversing else LEFT)
    elif ghost.mode == ENTERING and ghost.route_step == home.route_length - 1:
        ghost.mode, ghost.reversing = WAITING, False
    else:
        ghost.route_step += 1 if ghost.mode == ENTERING else -1


@kernel
def move_ghost(state: PacManState, layout: Layout, index: int, wanted: int) -> None:
    """Moves a ghost for one tick. `wanted` is a rival's choice for the next junction, or NONE."""
    ghost = state.ghosts[index]
    if ghost.mode == WAITING:
        return
    if ghost.mode == RESTING:
        ghost.resting -= 1
        if ghost.resting == 0:
            set_off(state, layout, index, ghost.heading)
        return
    speed = HOUSE_SPEED if ghost.mode == LEAVING else EYES_SPEED
    if ghost.mode == ROAMING:
        speed = ghost_speed(state, layout, index)
    for _ in range(pixels_due(ghost, speed)):
        if ghost.mode == ROAMING:
            _roam(state, layout, index, wanted)
        elif ghost.mode == EYES:
            _fly_home(ghost, layout, index)
        elif ghost.mode == LEAVING or ghost.mode == ENTERING:
            _follow_route(state, layout, index)
