"""A game of Snake. One tick is one move; the window decides how long that takes."""

import numpy as np

from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array
from neurocade.game.core.rng import random_below, seed_rng
from neurocade.game.snake.level import MAX_CELLS, Layout
from neurocade.game.snake.state import FREE, ORCHARD_APPLES, Snake, SnakeState

RULES_VERSION = 1
STALL_LAPS = 2  # times the floor, in moves without food
MOST_VISITS = 255
SECOND = 1_000_000  # in `time_left`
STRIDE = 32  # cells that are counted at once
TOP_PACE = 180  # tenths of a move a second


@kernel
def has_food(state: SnakeState, cell: int) -> bool:
    if state.is_battle:
        return cell != NONE and bool(state.foods[cell >> 3] >> (cell & 7) & 1)
    for slot in range(ORCHARD_APPLES if state.is_orchard else 0):
        if state.apples[slot] == cell:
            return cell != NONE
    return cell == state.food


@kernel
def _gap(start: int, end: int, side: int, wraps: bool) -> int:
    gap = abs(end - start)
    return min(gap, side - gap) if wraps else gap


@kernel
def cells_apart(layout: Layout, cell: int, other: int) -> int:
    """Count the rows and columns from one cell to another, whatever lies between."""
    across = _gap(layout.column[cell], layout.column[other], layout.width, layout.wraps)
    return across + _gap(layout.row[cell], layout.row[other], layout.height, layout.wraps)


@kernel
def _find_nearest_apple(state: SnakeState, layout: Layout) -> None:
    """Set `food` to the nearest apple. It stays as it is in a tie."""
    head, last, least = state.snakes[0].head, state.food, 1 << 30
    state.food = NONE
    for apple in state.apples:
        if apple != NONE:
            distance = cells_apart(layout, head, apple)
            if distance < least or (distance == least and apple == last):
                state.food, least = apple, distance


@kernel
def _free_cells(state: SnakeState, layout: Layout, first: int, last: int) -> int:
    """Count the floor with no snake from one cell up to another, many cells at a time."""
    count = 0
    for cell in range(np.uint64(first), np.uint64(last)):
        count += layout.is_floor[cell] & (state.owner[cell] == FREE)
    return count


@kernel
def _bare_cell(state: SnakeState, layout: Layout, bare: int) -> int:
    """Pick one of the `bare` cells with no snake and no food, all equally likely, or NONE."""
    if bare <= 0:
        return NONE
    skip, first = random_below(state.rng, bare), 0
    while skip >= STRIDE and not state.is_orchard:  # only an orchard has food to pass over
        skip, first = skip - _free_cells(state, layout, first, first + STRIDE), first + STRIDE
    for cell in range(first, layout.width * layout.height):
        if layout.is_floor[cell] and state.owner[cell] == FREE and not has_food(state, cell):
            if skip == 0:
                return cell
            skip -= 1
    return NONE


@kernel
def _replace_apples(state: SnakeState, layout: Layout, free: int) -> None:
    for slot in range(ORCHARD_APPLES):
        if state.apples[slot] != NONE and state.owner[state.apples[slot]] != FREE:
            state.apples[slot] = NONE
        free -= state.apples[slot] != NONE
    for slot in range(ORCHARD_APPLES):
        if state.apples[slot] == NONE:
            state.apples[slot], free = _bare_cell(state, layout, free), free - 1
    _find_nearest_apple(state, layout)


@kernel
def note_meal(state: SnakeState, layout: Layout) -> None:
    """Reset all that is counted since the last food."""
    state.hunger = 0
    for cell in range(layout.width * layout.height):
        state.visits[cell] = 0


@kernel
def place_food(state: SnakeState, layout: Layout) -> None:
    """Replace what has been eaten."""
    free = layout.floor - state.snakes[0].length - state.snakes[1].length
    state.food = NONE
    note_meal(state, layout)
    if state.is_orchard:
        _replace_apples(state, layout, free)
    else:
        state.food = _bare_cell(state, layout, free)


@kernel
def lay_snake(state: SnakeState, layout: Layout, index: int, body: Array) -> None:
    """Lay a snake on two or more touching cells, tail first."""
    snake, length = state.snakes[index], len(body)
    snake.tail = snake.vacated = body[0]
    snake.head, snake.length, snake.score, snake.crashed = body[length - 1], length, 0, False
    for place in range(length):
        state.owner[body[place]] = index + 1
        state.onward[body[place]] = body[min(place + 1, length - 1)]
        state.entered[body[place]] = place + 1 - length
    for way in range(4):
        if layout.neighbour[body[length - 2], way] == snake.head:
            snake.heading = way


@kernel
def clear_board(state: SnakeState, layout: Layout, seed: int) -> None:
    seed_rng(state.rng, seed)
    state.tick = state.moves = state.snakes[1].length = 0
    state.end = events.PLAYING
    for cell in range(layout.width * layout.height):
        state.owner[cell] = state.onward[cell] = state.entered[cell] = 0
    for slot in range(ORCHARD_APPLES):
        state.apples[slot] = NONE


@kernel
def start_game(state: SnakeState, layout: Layout, seed: int, body: Array) -> None:
    """Start afresh, with one snake on `body`."""
    clear_board(state, layout, seed)
    lay_snake(state, layout, 0, body)
    place_food(state, layout)


@kernel
def is_fatal(state: SnakeState, cell: int) -> bool:
    """Say whether the first snake would crash here next move. Its tail moves off in time."""
    # It has no branches, as the processor could not predict them.
    is_taken = state.owner[np.uint64(max(cell, 0))] != FREE
    leaving = state.snakes[0].tail + MAX_CELLS * state.snakes[0].stacked  # no cell, if stacked
    return bool((cell == NONE) | (is_taken & (cell != leaving)))


@kernel
def moves_until_free(state: SnakeState, cell: int) -> int:
    """Count the moves until the snake leaves a cell, if it does not grow: 1 for the tail."""
    return int(state.entered[cell] - state.entered[state.snakes[0].tail] + 1)


@kernel
def turn(snake: Snake, layout: Layout, choice: int) -> int:
    """NONE, or a turn into the neck, keeps the heading. Returns the cell ahead."""
    if choice != NONE and choice != snake.heading ^ BACK:
        snake.heading = choice
    snake.vacated = snake.tail
    return int(layout.neighbour[snake.head, snake.heading])


@kernel
def advance(state: SnakeState, index: int, cell: int) -> bool:
    """Move a snake's head to a cell that is not fatal. True if it eats."""
    snake, eats = state.snakes[index], has_food(state, cell)
    state.onward[snake.head] = cell
    if not eats:
        state.owner[snake.tail] = FREE
        snake.tail = state.onward[snake.tail]
    snake.head, state.owner[cell], state.entered[cell] = cell, index + 1, state.tick
    if state.visits[cell] < MOST_VISITS:
        state.visits[cell] += 1
    snake.length, snake.score = snake.length + eats, snake.score + eats
    return eats


@kernel
def _use_time(state: SnakeState, food_eaten: int) -> None:
    """A move takes as long as it does in the window."""
    pace = min(state.pace + state.pace_rise * food_eaten, TOP_PACE)
    state.time_left = max(0, state.time_left - (10 * SECOND + pace - 1) // pace)
    if state.time_left == 0:
        state.end = events.TIMEOUT


@kernel
def move(state: SnakeState, layout: Layout, choice: int) -> int:
    """Make one move of a snake alone, and return its events."""
    if state.end != events.PLAYING:
        return 0
    snake = state.snakes[0]
    state.tick, state.moves, state.hunger = state.tick + 1, state.moves + 1, state.hunger + 1
    if state.pace:
        _use_time(state, snake.score)
    cell = turn(snake, layout, choice)
    if is_fatal(state, cell):
        state.end, snake.crashed = events.DEAD, True
        return events.DIED
    if not advance(state, 0, cell):
        if state.is_orchard:
            _find_nearest_apple(state, layout)
        return 0
    place_food(state, layout)
    if snake.length < layout.floor:
        return events.ATE_FOOD
    state.end = events.WON
    return events.ATE_FOOD | events.CLEARED


@kernel
def tick(state: SnakeState, layout: Layout, wanted: Array) -> int:
    """Advance one tick, given a direction or NONE for each actor."""
    return move(state, layout, wanted[0])


@kernel
def finish_duel(state: SnakeState, lead: int) -> int:
    """End a game of two snakes by the sign of the player's lead, and return the event."""
    state.end = events.DRAW if lead == 0 else events.WON if lead > 0 else events.DEAD
    return events.CLEARED if lead > 0 else events.DIED


@kernel
def is_stalled(state: SnakeState, layout: Layout) -> bool:
    """A battle never stalls: a snake that finds no food starves."""
    return state.hunger >= STALL_LAPS * layout.floor and not state.is_battle


@kernel
def progress(state: SnakeState, layout: Layout) -> float:
    return state.snakes[0].length / layout.floor
