"""An agent in the rival seat of each game of a batch. Its moves are made by a `Match`."""

from typing import Any

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.environments.task import Task
from neurocade.ai.snake.senses.basic import TURNS
from neurocade.game.controller import RIVAL
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.match import Match


class _Action:
    """The player's seat, which does as the environment was told."""

    def __init__(self) -> None:
        self.number = 0

    def act(self, view: Any) -> Direction:
        way = self.number if view.game == "pacman" else (view.heading + TURNS[self.number]) % 4
        return DIRECTIONS[way]


class Rivals:
    def __init__(self, task: Task, agent: str, games: int) -> None:
        self._course, self._action = task.course, _Action()
        registry, game = AgentRegistry(task.config), task.course.game
        self._controllers = [registry.load(game, agent, RIVAL)[1] for _ in range(games)]
        self._matches: dict[int, Match] = {}

    def begin(self, index: int, state: Any, seed: int) -> None:
        rival = self._controllers[index]
        self._matches[index] = Match(self._course, seed, self._action, state, rival)

    def move(self, index: int, action: int) -> int:
        """Returns the events."""
        self._action.number = action
        return self._matches[index].move()

    def close(self) -> None:
        for controller in self._controllers:
            if close := getattr(controller, "close", None):
                close()
