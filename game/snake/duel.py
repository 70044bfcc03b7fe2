"""Two snakes on one board, moving at once. `end` is as the player's snake sees it.

These are the rules of the classic duel. A battle starts and moves through here too.
"""

from functools import lru_cache

import numpy as np

from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.snake import battle, rules
from neurocade.game.snake.level import START_LENGTH, Field, Layout
from neurocade.game.snake.rules import advance, finish_duel, lay_snake, place_food, start_game, turn
from neurocade.game.snake.state import FREE, SnakeState

TIME_LAPS = 2  # times the floor: the moves after which the longer snake wins


@kernel
def start_duel(state: SnakeState, layout: Layout, seed: int, bodies: Array) -> None:
    if state.is_battle:
        battle.start_battle(state, layout, seed, bodies)
        return
    start_game(state, layout, seed, bodies[0])
    lay_snake(state, layout, 1, bodies[1])
    place_food(state, layout)


@kernel
def moves_left(state: SnakeState, layout: Layout) -> int:
    return (battle.MOST_TURNS if state.is_battle else TIME_LAPS * layout.floor) - state.tick


@kernel
def _crashes(state: SnakeState, index: int, cell: int, other_cell: int) -> bool:
    """Judge by the cells that both heads enter. A tail moves off in time unless its snake eats."""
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
def move(state: SnakeState, layout: Layout, choice: int, rival_choice: int) -> int:
    """Returns events: CLEARED if the player wins, and DIED on a loss or a draw."""
    if state.end != events.PLAYING:
        return 0
    player, rival = state.snakes[0], state.snakes[1]
    state.tick, state.moves, state.hunger = state.tick + 1, state.moves + 1, state.hunger + 1
    if state.is_battle:
        return battle.move(state, layout, choice, rival_choice)
    cell, rival_cell = turn(player, layout, choice), turn(rival, layout, rival_choice)
    player.crashed = _crashes(state, 0, cell, rival_cell)
    rival.crashed = _crashes(state, 1, rival_cell, cell)
    if player.crashed or rival.crashed:
        return finish_duel(state, int(rival.crashed) - int(player.crashed))
    happened = events.ATE_FOOD * advance(state, 0, cell)
    happened |= events.RIVAL_ATE * advance(state, 1, rival_cell)
    state.owner[cell] = 1  # the rival's tail may just have left it
    if happened:
        place_food(state, layout)
    if moves_left(state, layout) <= 0:
        return happened | finish_duel(state, player.length - rival.length)
    return happened


@kernel
def tick(state: SnakeState, layout: Layout, wanted: Array) -> int:
    """Play one tick of any game of Snake, whether or not it has a second snake."""
    if state.snakes[1].length > 0:
        return move(state, layout, wanted[0], wanted[1])
    return rules.tick(state, layout, wanted)


@kernel
def swap_snakes(state: SnakeState, layout: Layout) -> None:
    """Turn the state into the same position as the other seat sees it."""
    first, second = state.snakes[0], state.snakes[1]
    first.head, second.head = second.head, first.head
    first.tail, second.tail = second.tail, first.tail
    first.vacated, second.vacated = second.vacated, first.vacated
    first.heading, second.heading = second.heading, first.heading
    first.length, second.length = second.length, first.length
    first.stacked, second.stacked = second.stacked, first.stacked
    first.health, second.health = second.health, first.health
    first.score, second.score = second.score, first.score
    first.crashed, second.crashed = second.crashed, first.crashed
    for cell in range(layout.width * layout.height):
        state.owner[cell] = 3 - state.owner[cell] if state.owner[cell] != FREE else FREE
    if state.end == events.WON or state.end == events.DEAD:
        state.end = events.WON + events.DEAD - state.end
    if state.is_battle:
        battle.find_nearest_food(state, layout)


def _line(field: Field, head: int, heading: int) -> list[int]:
    """Return a straight body, tail first, and the free cell before it; or nothing."""
    neighbour = field.layout.neighbour
    cells = [head, int(neighbour[head, heading])]
    while len(cells) <= START_LENGTH and cells[0] != NONE:
        cells.insert(0, int(neighbour[cells[0], heading ^ BACK]))
    return cells if NONE not in cells and field.layout.is_floor[head] else []


@lru_cache(maxsize=32)
def duel_starts(field: Field) -> Array:
    """Find the two first bodies, tails first: in opposite quarters, each the other's half-turn.

    A level that is not symmetric gets the nearest fit.
    """
    cells = field.width * field.height

    def off_target(cell: int) -> int:
        x, y = field.cell(cell)
        return abs(x - field.width // 4) + abs(y - field.height // 4)

    places = [
        (c, way) for c in sorted(range(cells), key=off_target) for way in (RIGHT, DOWN, LEFT, UP)
    ]
    firsts = [_line(field, cell, way) for cell, way in places]
    seconds = [_line(field, cells - 1 - cell, way ^ BACK) for cell, way in places]
    others = ((first, second) for first in filter(None, firsts) for second in seconds)
    for pairs in (zip(firsts, seconds, strict=True), others):
        for first, second in pairs:
            if first and second and set(first).isdisjoint(second):
                return np.array([first[:-1], second[:-1]])
    raise NeurocadeError(f"{field.name}: there is no room for a second snake. Try another level.")
