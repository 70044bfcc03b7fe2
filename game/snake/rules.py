"""A game of Snake. One tick is one move; the window decides how long that takes."""

from game import events
from game.compiled import kernel
from game.dice import roll, seed_dice
from game.directions import BACK, NONE
from game.records import Array
from game.snake.level import Layout
from game.snake.state import FREE, SnakeState

RULES_VERSION = 1
STALL_LAPS = 2  # times the floor, in moves without food
MOST_VISITS = 255


@kernel
def _place_food(state: SnakeState, layout: Layout) -> None:
    """On a free cell, each as likely as the next."""
    free = layout.floor - state.snakes[0].length
    skip = roll(state.dice, free) if free > 0 else -1
    state.food, state.hunger = NONE, 0
    for cell in range(layout.width * layout.height):
        state.visits[cell] = 0
        if layout.is_floor[cell] and state.owner[cell] == FREE:
            if skip == 0:
                state.food = cell
            skip -= 1


@kernel
def start_game(state: SnakeState, layout: Layout, seed: int, body: Array) -> None:
    """Start afresh with the snake on `body`: two or more touching cells, tail first."""
    seed_dice(state.dice, seed)
    state.tick = state.moves = 0
    state.end = events.PLAYING
    for cell in range(layout.width * layout.height):
        state.owner[cell] = state.onward[cell] = state.entered[cell] = 0
    snake, length = state.snakes[0], len(body)
    snake.tail = snake.vacated = body[0]
    snake.head, snake.length, snake.score = body[length - 1], length, 0
    for place in range(length):
        state.owner[body[place]] = 1
        state.onward[body[place]] = body[min(place + 1, length - 1)]
        state.entered[body[place]] = place + 1 - length
    for way in range(4):
        if layout.neighbour[body[length - 2], way] == snake.head:
            snake.heading = way
    _place_food(state, layout)


@kernel
def is_fatal(state: SnakeState, cell: int) -> bool:
    """For a head entering this cell on the next move. The tail moves off in time."""
    return cell == NONE or (state.owner[cell] != FREE and cell != state.snakes[0].tail)


@kernel
def moves_until_free(state: SnakeState, cell: int) -> int:
    """For a body cell, if the snake does not grow meanwhile: 1 for the tail."""
    return int(state.entered[cell] - state.entered[state.snakes[0].tail] + 1)


@kernel
def move(state: SnakeState, layout: Layout, choice: int) -> int:
    """NONE, or a turn into the neck, keeps the heading. Returns events."""
    if state.end != events.PLAYING:
        return 0
    snake = state.snakes[0]
    state.tick, state.moves, state.hunger = state.tick + 1, state.moves + 1, state.hunger + 1
    if choice != NONE and choice != snake.heading ^ BACK:
        snake.heading = choice
    cell = layout.neighbour[snake.head, snake.heading]
    snake.vacated = snake.tail
    if is_fatal(state, cell):
        state.end = events.DEAD
        return events.DIED
    state.onward[snake.head] = cell
    if cell != state.food:
        state.owner[snake.tail] = FREE
        snake.tail = state.onward[snake.tail]
    snake.head, state.owner[cell], state.entered[cell] = cell, 1, state.tick
    if state.visits[cell] < MOST_VISITS:
        state.visits[cell] += 1
    if cell != state.food:
        return 0
    snake.length, snake.score = snake.length + 1, snake.score + 1
    _place_food(state, layout)
    if snake.length < layout.floor:
        return events.ATE_FOOD
    state.end = events.WON
    return events.ATE_FOOD | events.CLEARED


@kernel
def tick(state: SnakeState, layout: Layout, wanted: Array) -> int:
    """`wanted` has a direction or NONE for each actor."""
    return move(state, layout, wanted[0])


@kernel
def is_stalled(state: SnakeState, layout: Layout) -> bool:
    return state.hunger >= STALL_LAPS * layout.floor


@kernel
def progress(state: SnakeState, layout: Layout) -> float:
    return state.snakes[0].length / layout.floor
