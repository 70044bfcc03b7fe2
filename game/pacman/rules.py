"""A game of Pac-Man, tick by tick. docs/rules.md lists the departures from the arcade."""

import numpy as np

from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DOWN, LEFT, NONE
from neurocade.game.core.records import Array
from neurocade.game.core.rng import random_below, seed_rng
from neurocade.game.pacman.boards import FRUIT_POINTS, WAVE_TICKS, WAVES, quicken, set_board
from neurocade.game.pacman.ghosts import move_ghost, set_off
from neurocade.game.pacman.house import count_dot, has_clyde_inside, tick_house
from neurocade.game.pacman.level import BARE, DOT, TILE, Layout
from neurocade.game.pacman.motion import is_blocked, pixels_due, place, steer, step_pacman
from neurocade.game.pacman.state import (
    ACTORS,
    ARCADE,
    CLEARING,
    DYING,
    EYES,
    GETTING_READY,
    GULPING,
    PHASE_TICKS,
    RUNNING,
    SECOND,
    WAITING,
    PacManState,
    is_eaten,
)

RULES_VERSION = 1
DOT_POINTS, ENERGIZER_POINTS = 10, 50
CHAIN_POINTS = (200, 400, 800, 1600)  # further ghosts stay at the last
EXTRA_LIFE_SCORE = 10_000
FRUIT_TICKS = 10 * SECOND  # it goes at a random tick of its last second
ASK_TICKS = 8  # standing for this long counts as a move
STALL_MOVES = 600
TWITCH_MOVES = 3  # turning back within this many moves of last doing so is a twitch
RECENT_MOVES = (2 << TWITCH_MOVES) - 1  # a mask for `reversals`
PACE_TICKS, PACE_STEP = 30 * SECOND, 4  # in a timed game, speeds rise this often, by this much
NOBODY_STEERS = np.full(ACTORS, NONE)


@kernel
def _begin_phase(state: PacManState, phase: int) -> None:
    state.phase, state.phase_ticks = phase, PHASE_TICKS[phase]


@kernel
def _start_life(state: PacManState, layout: Layout) -> None:
    _begin_phase(state, GETTING_READY)
    state.wave = state.wave_ticks = state.fright_ticks = state.fruit_ticks = state.idle_ticks = 0
    seed_rng(state.fright_rng, 0 if state.style == ARCADE else random_below(state.rng, 1 << 62))
    place(state.pacman, layout.start, LEFT)
    state.pacman.chewing = state.pacman.standing = 0
    state.last_heading, state.reversals = LEFT, 0
    for index in range(layout.ghost_count):
        ghost, home = state.ghosts[index], layout.homes[index]
        place(ghost, home.start, DOWN)
        ghost.mode, ghost.route_step = WAITING, home.route_length - 1
        ghost.blue = ghost.reversing = False
    for index in range(layout.ghost_count):
        if not layout.homes[index].housed:
            set_off(state, layout, index, LEFT)


@kernel
def _fill_board(state: PacManState, layout: Layout, number: int) -> None:
    set_board(state.board, layout, number)
    quicken(state.board, state.pace)
    for byte in range((layout.tiles + 7) // 8):
        state.eaten[byte] = 0
    state.food_left, state.global_dots, state.elroy_suspended = layout.food_count, NONE, False
    for index in range(layout.ghost_count):
        state.ghosts[index].dots = 0


@kernel
def start_game(state: PacManState, layout: Layout, seed: int, board: int) -> None:
    """`state` is blank, but for the course's settings."""
    seed_rng(state.rng, seed)
    _fill_board(state, layout, board)
    _start_life(state, layout)


@kernel
def enter_maze(state: PacManState, layout: Layout) -> None:
    """Carry a tour on, in another maze than the one just cleared."""
    state.end = events.PLAYING
    _fill_board(state, layout, state.board.number)
    _start_life(state, layout)


@kernel
def _reverse_ghosts(state: PacManState, layout: Layout) -> None:
    for index in range(layout.ghost_count):
        state.ghosts[index].reversing = True


@kernel
def _tick_clocks(state: PacManState, layout: Layout) -> None:
    if state.fright_ticks > 0:
        state.fright_ticks -= 1
        for index in range(layout.ghost_count if state.fright_ticks == 0 else 0):
            state.ghosts[index].blue = False
    elif state.wave < WAVES:
        state.wave_ticks += 1
        if state.wave_ticks >= WAVE_TICKS[state.board.tier, state.wave]:
            state.wave, state.wave_ticks = state.wave + 1, 0
            _reverse_ghosts(state, layout)
    if state.fruit_ticks > 0:
        goes = state.fruit_ticks <= SECOND and random_below(state.rng, state.fruit_ticks) == 0
        state.fruit_ticks = 0 if goes else state.fruit_ticks - 1


@kernel
def food_at(state: PacManState, layout: Layout, tile: int) -> int:
    """BARE, DOT or ENERGIZER."""
    return BARE if is_eaten(state, tile) else int(layout.food[tile])


@kernel
def _frighten(state: PacManState, layout: Layout) -> None:
    state.fright_ticks, state.chain = state.board.fright_ticks, 0
    _reverse_ghosts(state, layout)
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        ghost.blue = state.fright_ticks > 0 and ghost.mode < EYES


@kernel
def _eat(state: PacManState, layout: Layout) -> int:
    tile, board = state.pacman.tile, state.board
    food = food_at(state, layout, tile)
    if food == BARE:
        return 0
    state.eaten[tile >> 3] |= 1 << (tile & 7)
    state.food_left, state.hunger = state.food_left - 1, 0
    count_dot(state, layout)
    eaten = layout.food_count - state.food_left
    if eaten == board.first_fruit_dots or eaten == board.second_fruit_dots:
        state.fruit_ticks = FRUIT_TICKS
    if food == DOT:
        state.score, state.pacman.chewing = state.score + DOT_POINTS, 1
        return events.ATE_DOT
    state.score, state.pacman.chewing = state.score + ENERGIZER_POINTS, 3
    _frighten(state, layout)
    return events.ATE_ENERGIZER


@kernel
def _eat_fruit(state: PacManState, layout: Layout) -> int:
    pacman, fruit = state.pacman, layout.fruit
    if max(abs(pacman.x - fruit.x), abs(pacman.y - fruit.y)) > TILE // 2:
        return 0
    state.prize, state.fruit_ticks = FRUIT_POINTS[state.board.fruit], 0
    state.score += state.prize
    return events.ATE_FRUIT


@kernel
def is_twitch(reversals: int) -> bool:
    """Whether the latest of these moves is one."""
    return reversals & 1 == 1 and reversals & RECENT_MOVES > 1


@kernel
def _count_move(state: PacManState) -> None:
    state.asking, state.moves, state.hunger = True, state.moves + 1, state.hunger + 1
    turned_back = state.pacman.heading == state.last_heading ^ BACK
    state.last_heading = state.pacman.heading
    state.reversals = (state.reversals << 1 | turned_back) & RECENT_MOVES
    state.twitches += is_twitch(state.reversals)


@kernel
def _move_pacman(state: PacManState, layout: Layout, wanted: int) -> int:
    pacman, board, happened = state.pacman, state.board, 0
    if pacman.chewing > 0:
        pacman.chewing -= 1
        return 0
    speed = board.pacman_fright_speed if state.fright_ticks > 0 else board.pacman_speed
    for _ in range(pixels_due(pacman, speed)):
        if step_pacman(pacman, layout, wanted):
            _count_move(state)
            happened |= _eat(state, layout)
    pacman.standing = pacman.standing + 1 if is_blocked(pacman, layout) else 0
    if pacman.standing > 0 and pacman.standing % ASK_TICKS == 0:
        _count_move(state)
    return happened | _eat_fruit(state, layout) if state.fruit_ticks > 0 else happened


@kernel
def _collide(state: PacManState, layout: Layout) -> int:
    """A dangerous ghost on his tile wins over any blue ones there, whatever their order."""
    caught = 0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if ghost.tile == state.pacman.tile and ghost.mode < EYES:
            if not ghost.blue:
                state.lives, state.asking = state.lives - 1, False
                _begin_phase(state, DYING)
                return events.DIED
            caught |= 1 << index
    if caught == 0:
        return 0
    _gulp(state, layout, caught)
    return events.ATE_GHOST


@kernel
def _gulp(state: PacManState, layout: Layout, caught: int) -> None:
    state.gulped, state.prize = caught, 0
    for index in range(layout.ghost_count):
        if caught >> index & 1:
            state.ghosts[index].mode, state.ghosts[index].blue = EYES, False
            state.prize += CHAIN_POINTS[min(state.chain, len(CHAIN_POINTS) - 1)]
            state.chain += 1
    state.score += state.prize
    _begin_phase(state, GULPING)


@kernel
def _move_ghosts(state: PacManState, layout: Layout, wanted: Array) -> None:
    """In the freeze after a gulp, only earlier eyes travel on."""
    running = state.phase == RUNNING
    for index in range(layout.ghost_count):
        if running or (state.ghosts[index].mode == EYES and not state.gulped >> index & 1):
            move_ghost(state, layout, index, wanted[1 + index])


@kernel
def _end_pause(state: PacManState, layout: Layout) -> int:
    if state.phase == CLEARING:
        state.boards_cleared += 1
        _fill_board(state, layout, state.board.number + 1)
        if state.boards_cleared == state.boards_to_win or state.is_tour:
            state.end = events.WON
    elif state.phase == DYING:
        state.global_dots, state.elroy_suspended = 0, has_clyde_inside(layout)
        if state.lives == 0:
            state.end = events.DEAD
    else:
        state.asking = state.phase == GETTING_READY
        state.phase, state.gulped = RUNNING, 0
        return 0
    if state.end != events.PLAYING:
        return 0
    _start_life(state, layout)
    return events.READY


@kernel
def _refill(state: PacManState, layout: Layout) -> None:
    """The next board's dots and speeds, while everybody runs on."""
    state.boards_cleared += 1
    _fill_board(state, layout, state.board.number + 1)
    if state.boards_cleared == state.boards_to_win:
        state.end = events.WON


@kernel
def _use_time(state: PacManState) -> None:
    state.time_left -= 1
    if state.time_left == 0:
        state.end = events.TIMEOUT
    elif state.time_left % PACE_TICKS == 0:
        state.pace += PACE_STEP
        quicken(state.board, PACE_STEP)


@kernel
def _run(state: PacManState, layout: Layout, player: int, wanted: Array) -> int:
    """Collisions are tested before and after the ghosts move, so nobody slips through anybody."""
    _tick_clocks(state, layout)
    tick_house(state, layout)
    happened = _move_pacman(state, layout, player)
    if state.food_left == 0 and state.is_timed:
        _refill(state, layout)
        happened |= events.CLEARED
    elif state.food_left == 0:
        state.asking = False
        _begin_phase(state, CLEARING)
        return happened | events.CLEARED
    if state.asking:  # otherwise he is on the tile that the last tick tested
        happened |= _collide(state, layout)
    if state.phase == RUNNING:
        _move_ghosts(state, layout, wanted)
        happened |= _collide(state, layout)
    return happened


@kernel
def _tick(state: PacManState, layout: Layout, player: int, wanted: Array) -> int:
    if state.end != events.PLAYING:
        return 0
    state.tick, state.asking = state.tick + 1, False
    if state.phase != RUNNING:
        if state.phase == GULPING:
            _move_ghosts(state, layout, wanted)
        state.phase_ticks -= 1
        return _end_pause(state, layout) if state.phase_ticks == 0 else 0
    happened = _run(state, layout, player, wanted)
    if state.is_timed and state.end == events.PLAYING:
        _use_time(state)
    if state.score >= EXTRA_LIFE_SCORE and not state.extra_life_given:
        state.lives, state.extra_life_given = state.lives + 1, True
        happened |= events.EXTRA_LIFE
    return happened


@kernel
def tick(state: PacManState, layout: Layout, wanted: Array) -> int:
    """One sixtieth of a second. `wanted` has a direction or NONE for each actor. Returns events."""
    return _tick(state, layout, wanted[0], wanted)


@kernel
def move(state: PacManState, layout: Layout, choice: int) -> int:
    """Tick on an agent's choice until it is to be asked again, or the game ends."""
    happened = 0
    while True:
        if state.phase != RUNNING and state.phase != GULPING and state.end == events.PLAYING:
            state.tick, state.phase_ticks = state.tick + state.phase_ticks - 1, 1  # nothing stirs
        happened |= _tick(state, layout, steer(state, layout, choice), NOBODY_STEERS)
        if state.asking or state.end != events.PLAYING:
            return happened


@kernel
def is_asking(state: PacManState) -> bool:
    return state.asking


@kernel
def is_stalled(state: PacManState, layout: Layout) -> bool:
    """Mazes larger than the classic allow more moves, as the next dot may be far away."""
    return state.hunger >= max(STALL_MOVES, layout.tiles)


@kernel
def progress(state: PacManState, layout: Layout) -> float:
    """Boards cleared, plus the share of this one that is eaten."""
    return state.boards_cleared + (layout.food_count - state.food_left) / layout.food_count
