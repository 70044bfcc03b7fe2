"""Positions of the mode `battle`, set up by hand."""

import numpy as np

from neurocade.game.snake import battle
from neurocade.game.snake.level import open_field
from neurocade.game.snake.rules import clear_board, lay_snake
from neurocade.game.snake.spec import SnakeCourse

BATTLE = SnakeCourse(open_field(11, 11), is_duel=True, mode="battle")


def row(*columns, y=5):
    return [(x, y) for x in columns]


def staged(player, rival, foods=((10, 10),), health=(50, 50)):
    """Bodies are (x, y) lists, tail first. A repeated tail is a stacked part."""
    state, layout = BATTLE.blank_state(), BATTLE.level.layout
    clear_board(state, layout, 0)
    for index, body in enumerate((player, rival)):
        cells = np.array([y * 11 + x for x, y in dict.fromkeys(body)])
        lay_snake(state, layout, index, cells)
        snake = state.snakes[index]
        snake.length, snake.stacked, snake.health = len(body), len(body) - len(cells), health[index]
    for x, y in foods:
        battle.set_food(state, y * 11 + x, True)
    battle.find_nearest_food(state, layout)
    return state
