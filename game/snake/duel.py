"""Two snakes on one board, moving at once. `end` is as the player's snake sees it."""

from game import events
from game.compiled import kernel
from game.directions import NONE
from game.records import Array
from game.snake.level import Layout
from game.snake.rules import advance, lay_snake, place_food, start_game, turn
from game.snake.state import FREE, SnakeState

TIME_LAPS = 2  # times the floor: the moves after which the longer snake wins


@kernel
def start_duel(state: SnakeState, layout: Layout, seed: int, bodies: Array) -> None:
    start_game(state, layout, seed, bodies[0])
    lay_snake(state, layout, 1, bodies[1])
    place_food(state, layout)


@kernel
def moves_left(state: SnakeState, layout: Layout) -> int:
    return TIME_LAPS * layout.floor - state.tick


@kernel
def _crashes(state: SnakeState, index: int, cell: int, other_cell: int) -> bool:
    """Given the cells that both heads enter. A tail moves off in time, unless its snake eats."""
    snake, other = state.snakes[index], state.snakes[1 - index]
    if cell == NONE:
        return True
    if cell == other.head and other_cell == snake.head:
        return snake.length <= other.length
    vacated = cell == snake.tail or (cell == other.tail and other_cell != state.food)
    if state.owner[cell] != FREE and not vacated:
        return True
    return cell == other_cell and snake.length <= other.length


@kernel
def _finish(state: SnakeState, lead: int) -> int:
    state.end = events.DRAW if lead == 0 else events.WON if lead > 0 else events.DEAD
    return events.CLEARED if lead > 0 else events.DIED


@kernel
def move(state: SnakeState, layout: Layout, choice: int, rival_choice: int) -> int:
    """Returns events: CLEARED if the player wins, and DIED on a loss or a draw."""
    if state.end != events.PLAYING:
        return 0
    player, rival = state.snakes[0], state.snakes[1]
    state.tick, state.moves, state.hunger = state.tick + 1, state.moves + 1, state.hunger + 1
    cell, rival_cell = turn(player, layout, choice), turn(rival, layout, rival_choice)
    player.crashed = _crashes(state, 0, cell, rival_cell)
    rival.crashed = _crashes(state, 1, rival_cell, cell)
    if player.crashed or rival.crashed:
        return _finish(state, int(rival.crashed) - int(player.crashed))
    happened = events.ATE_FOOD * advance(state, 0, cell)
    happened |= events.RIVAL_ATE * advance(state, 1, rival_cell)
    state.owner[cell] = 1  # the rival's tail may just have left it
    if happened:
        place_food(state, layout)
    if moves_left(state, layout) <= 0:
        return happened | _finish(state, player.length - rival.length)
    return happened


@kernel
def swap_snakes(state: SnakeState, layout: Layout) -> None:
    """The same position from the other seat."""
    first, second = state.snakes[0], state.snakes[1]
    first.head, second.head = second.head, first.head
    first.tail, second.tail = second.tail, first.tail
    first.vacated, second.vacated = second.vacated, first.vacated
    first.heading, second.heading = second.heading, first.heading
    first.length, second.length = second.length, first.length
    first.score, second.score = second.score, first.score
    first.crashed, second.crashed = second.crashed, first.crashed
    for cell in range(layout.width * layout.height):
        state.owner[cell] = 3 - state.owner[cell] if state.owner[cell] != FREE else FREE
    if state.end == events.WON or state.end == events.DEAD:
        state.end = events.WON + events.DEAD - state.end
