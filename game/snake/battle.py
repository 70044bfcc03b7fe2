"""The mode `battle`: a duel under Battlesnake's standard rules.

A snake starves unless it eats, and grows a turn after it has eaten. As in the other duel, `end` is
as the player's snake sees it, and a crash leaves both snakes where they were.
"""

from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE, UP
from neurocade.game.core.records import Array
from neurocade.game.core.rng import random_below
from neurocade.game.snake.level import START_LENGTH, Layout
from neurocade.game.snake.rules import (
    MOST_VISITS,
    cells_apart,
    clear_board,
    finish_duel,
    has_food,
    note_meal,
)
from neurocade.game.snake.state import FREE, Snake, SnakeState

FULL_HEALTH = 100
FOOD_PERCENT = 14  # the chance of another food, in a turn that leaves some
# A snake must grow to live, so no game on a board of up to 19x19 can last this long.
MOST_TURNS = 20_000
LEAST_STANDARD_SIDE = 7  # of a board that has Battlesnake's starting points


@kernel
def set_food(state: SnakeState, cell: int, is_there: bool) -> None:
    bit = 1 << (cell & 7)
    state.foods[cell >> 3] = state.foods[cell >> 3] & ~bit | bit * is_there


@kernel
def find_nearest_food(state: SnakeState, layout: Layout) -> None:
    """Set `food` to the one nearest to the first snake, whatever lies between."""
    state.food, least = NONE, 1 << 30
    for byte in range((layout.width * layout.height + 7) // 8):
        for cell in range(8 * byte, 8 * byte + 8 if state.foods[byte] else 0):
            if has_food(state, cell):
                distance = cells_apart(layout, state.snakes[0].head, cell)
                if distance < least:
                    state.food, least = cell, distance


@kernel
def _can_take_food(state: SnakeState, layout: Layout, cell: int) -> bool:
    """Food appears only on an empty cell that is not next to a head."""
    if not layout.is_floor[cell] or state.owner[cell] != FREE or has_food(state, cell):
        return False
    for beside in layout.neighbour[cell]:
        if beside == state.snakes[0].head or beside == state.snakes[1].head:
            return False
    return True


@kernel
def _add_food(state: SnakeState, layout: Layout) -> None:
    """Put one food on any cell that can take it, each as likely as the next."""
    places = 0
    for cell in range(layout.width * layout.height):
        places += _can_take_food(state, layout, cell)
    skip = random_below(state.rng, places) if places else -1
    for cell in range(layout.width * layout.height):
        if _can_take_food(state, layout, cell):
            if skip == 0:
                set_food(state, cell, True)
                return
            skip -= 1


@kernel
def _starting_point(layout: Layout, on_corners: bool, number: int) -> int:
    """Return one of the four corner points or mid-edge points, which lie one cell in."""
    left, middle, right = 1, (layout.width - 1) // 2, layout.width - 2
    top, centre, bottom = 1, (layout.height - 1) // 2, layout.height - 2
    columns = (left, left, right, right) if on_corners else (left, middle, middle, right)
    rows = (top, bottom, top, bottom) if on_corners else (centre, top, bottom, centre)
    return rows[number] * layout.width + columns[number]


@kernel
def _centre(layout: Layout) -> int:
    return (layout.height - 1) // 2 * layout.width + (layout.width - 1) // 2


@kernel
def _first_food_place(state: SnakeState, layout: Layout, head: int, diagonal: int) -> int:
    """Return the cell on one of a head's four diagonals, or NONE if no first food may lie there.

    It must be farther from the centre than the head on at least one axis, and not in a corner.
    """
    dx, dy = 2 * (diagonal % 2) - 1, 2 * (diagonal // 2) - 1
    x, y, centre = layout.column[head] + dx, layout.row[head] + dy, _centre(layout)
    if not (0 <= x < layout.width and 0 <= y < layout.height):
        return NONE
    is_farther_across = dx * (layout.column[head] - layout.column[centre]) > 0
    is_farther_down = dy * (layout.row[head] - layout.row[centre]) > 0
    is_corner = x in (0, layout.width - 1) and y in (0, layout.height - 1)
    cell = y * layout.width + x
    is_empty = layout.is_floor[cell] and state.owner[cell] == FREE
    return cell if (is_farther_across or is_farther_down) and is_empty and not is_corner else NONE


@kernel
def _add_first_food(state: SnakeState, layout: Layout, head: int) -> None:
    chosen, places = NONE, 0
    for diagonal in range(4):
        cell = _first_food_place(state, layout, head, diagonal)
        places += cell != NONE
        if cell != NONE and random_below(state.rng, places) == 0:
            chosen = cell
    if chosen != NONE:
        set_food(state, chosen, True)


@kernel
def _stack_snake(state: SnakeState, index: int, cell: int) -> None:
    snake = state.snakes[index]
    snake.head = snake.tail = snake.vacated = state.onward[cell] = cell
    snake.length, snake.stacked, snake.health = START_LENGTH, START_LENGTH - 1, FULL_HEALTH
    snake.heading, snake.score, snake.crashed = UP, 0, False
    state.owner[cell] = index + 1


@kernel
def start_battle(state: SnakeState, layout: Layout, seed: int, bodies: Array) -> None:
    """Start afresh. On a small level or one with walls, the snakes take the heads of `bodies`."""
    clear_board(state, layout, seed)
    note_meal(state, layout)
    first, second = bodies[0, START_LENGTH - 1], bodies[1, START_LENGTH - 1]
    is_open = layout.floor == layout.width * layout.height
    if is_open and min(layout.width, layout.height) >= LEAST_STANDARD_SIDE:
        on_corners, number = random_below(state.rng, 2) == 0, random_below(state.rng, 4)
        first = _starting_point(layout, on_corners, number)
        second = _starting_point(layout, on_corners, (number + 1 + random_below(state.rng, 3)) % 4)
    _stack_snake(state, 0, first)
    _stack_snake(state, 1, second)
    for byte in range(len(state.foods)):
        state.foods[byte] = 0
    _add_first_food(state, layout, first)
    _add_first_food(state, layout, second)
    centre = _centre(layout)
    if layout.is_floor[centre] and state.owner[centre] == FREE:
        set_food(state, centre, True)
    find_nearest_food(state, layout)


@kernel
def _turn(state: SnakeState, layout: Layout, snake: Snake, choice: int) -> int:
    """Face any way, or keep the heading for NONE, and settle the health.

    Returns the cell ahead, or NONE for a snake that starves or leaves the board.
    """
    snake.heading = snake.heading if choice == NONE else choice
    cell = int(layout.neighbour[snake.head, snake.heading])
    snake.health = FULL_HEALTH if has_food(state, cell) else snake.health - 1
    snake.vacated = snake.tail
    return cell if snake.health else NONE


@kernel
def _collides(state: SnakeState, index: int, cell: int, other_cell: int) -> bool:
    """Say whether a head hits a body, or loses head on. `other_cell` is NONE if that snake is out.

    Two heads that meet both eat or neither does, so the lengths before eating decide.
    """
    snake, other = state.snakes[index], state.snakes[1 - index]
    owner = state.owner[cell]
    if owner == index + 1 or (owner != FREE and other_cell != NONE):
        in_the_way = state.snakes[owner - 1]
        if cell != in_the_way.tail or in_the_way.stacked:
            return True
    return cell == other_cell and snake.length <= other.length


@kernel
def _move_tail(state: SnakeState, snake: Snake) -> None:
    if snake.stacked:
        snake.stacked -= 1
    else:
        state.owner[snake.tail] = FREE
        snake.tail = state.onward[snake.tail]


@kernel
def _move_head(state: SnakeState, index: int, cell: int) -> bool:
    """Return True if it eats, which stacks a new part on its tail."""
    snake, eats = state.snakes[index], has_food(state, cell)
    state.onward[snake.head] = state.onward[cell] = cell
    snake.head, state.owner[cell], state.entered[cell] = cell, index + 1, state.tick
    state.visits[cell] = min(state.visits[cell] + 1, MOST_VISITS)
    if eats:
        set_food(state, cell, False)
        snake.length, snake.stacked = snake.length + 1, snake.stacked + 1
        snake.score += 1
    return eats


@kernel
def move(state: SnakeState, layout: Layout, choice: int, rival_choice: int) -> int:
    """Play one turn of a game that is not over, and return its events."""
    player, rival = state.snakes[0], state.snakes[1]
    cell = _turn(state, layout, player, choice)
    rival_cell = _turn(state, layout, rival, rival_choice)
    player.crashed = cell == NONE or _collides(state, 0, cell, rival_cell)
    rival.crashed = rival_cell == NONE or _collides(state, 1, rival_cell, cell)
    if player.crashed or rival.crashed:
        return finish_duel(state, int(rival.crashed) - int(player.crashed))
    _move_tail(state, player)
    _move_tail(state, rival)
    happened = events.ATE_FOOD * _move_head(state, 0, cell)
    happened |= events.RIVAL_ATE * _move_head(state, 1, rival_cell)
    if happened:
        note_meal(state, layout)
    find_nearest_food(state, layout)
    if state.food == NONE or random_below(state.rng, 100) < FOOD_PERCENT:
        _add_food(state, layout)
        find_nearest_food(state, layout)
    return happened | finish_duel(state, 0) if state.tick >= MOST_TURNS else happened
