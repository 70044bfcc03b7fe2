"""The yardstick: Snake for Gymnasium as one usually writes it, in plain Python.

It has the rules, the `basic` senses and the actions of Neurocade/Snake-v0 on an open board.
"""

from collections import deque
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Box, Discrete

from neurocade.game.core.records import Array

Cell = tuple[int, int]
HEADINGS = ((0, -1), (-1, 0), (0, 1), (1, 0))  # up, left, down, right
TURNS = (0, 3, 1)  # straight, right, left


class PlainSnake(Env[Array, Any]):
    def __init__(self, side: int = 20) -> None:
        self.side = side
        self.observation_space, self.action_space = Box(0, 1, (14,), np.float32), Discrete(3)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Array, Any]:
        super().reset(seed=seed)
        middle = self.side // 2
        self.body = deque((middle - behind, middle) for behind in range(3))  # head first
        self.heading, self.score = 3, 0
        self._place_food()
        return self._observe(), {"score": 0}

    def step(self, action: int) -> tuple[Array, float, bool, bool, Any]:
        self.heading = (self.heading + TURNS[action]) % 4
        head = self._ahead(self.heading, 1)
        self.hunger += 1
        if self._is_danger(head):
            return self._observe(), -5.0, True, False, {"score": self.score}
        self.body.appendleft(head)
        eats, won = head == self.food, False
        if eats:
            self.score, won = self.score + 1, len(self.body) == self.side**2
            if not won:
                self._place_food()
        else:
            self.body.pop()
        stalled = self.hunger >= 2 * self.side**2
        return self._observe(), float(eats), won, stalled, {"score": self.score}

    def _place_food(self) -> None:
        self.food: Cell = self.body[0]
        self.hunger = 0
        while self.food in self.body:
            x, y = self.np_random.integers(self.side, size=2).tolist()
            self.food = x, y

    def _ahead(self, heading: int, cells: int) -> Cell:
        (x, y), (dx, dy) = self.body[0], HEADINGS[heading]
        return x + cells * dx, y + cells * dy

    def _is_danger(self, cell: Cell) -> bool:
        is_inside = 0 <= cell[0] < self.side and 0 <= cell[1] < self.side
        return not is_inside or (cell in self.body and cell != self.body[-1])

    def _observe(self) -> Array:
        (x, y), (food_x, food_y) = self.body[0], self.food
        dangers = [
            self._is_danger(self._ahead((self.heading + turn) % 4, cells))
            for cells in (1, 2)
            for turn in TURNS
        ]
        heading = [self.heading == way for way in range(4)]
        food = [food_x < x, food_x > x, food_y < y, food_y > y]
        return np.array(dangers + heading + food, np.float32)
