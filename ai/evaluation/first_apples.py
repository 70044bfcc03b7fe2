"""Snake: does it go for the food, or wander?"""

from dataclasses import replace
from typing import Any

from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.measures import Measure, share
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.core.config import Config
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import copy_of
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import body_cells
from neurocade.game.spec import Course


def shortest_path(neighbours: list[list[int]], state: SnakeState, body_blocks: bool) -> int:
    """Moves to the food, or 0 if there is no way. A body cell opens once the tail has left it."""
    body = body_cells(state).tolist()
    opens = {cell: len(body) - place for place, cell in enumerate(body)} if body_blocks else {}
    seen, front, moves, food = {NONE, body[0]}, {body[0]}, 0, int(state.food)
    while front and food not in front:
        moves += 1
        beside = {ahead for cell in front for ahead in neighbours[cell]} - seen
        front = {cell for cell in beside if opens.get(cell, 0) <= moves}
        seen |= front
    return moves if front else 0


class FirstApples(Trial):
    name, games = "first-apples", ("snake",)

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        level = course.level
        self._neighbours = level.layout.neighbour[: level.width * level.height].tolist()
        self._apples = apples = self.settings.first_apples
        self.measures = [
            Measure("detour", "moves over shortest paths", lambda e: e.notes["detour"], ".3f"),
            Measure(
                "bare_detour", "the same, body ignored", lambda e: e.notes["bare_detour"], ".3f"
            ),
            share("ate", f"ate {apples} apples", lambda e: e.score >= apples),
            share("stalled", "whole game stalled", lambda e: e.end == "stalled"),
        ]

    def play(self, participant: Participant, seed: int, state: Any) -> Episode:
        """An apple that is never eaten counts too, and for no fewer moves than its path."""
        paths: list[tuple[int, int]] = []  # as each apple appears: round the body, and through it

        def watch(now: SnakeState) -> bool:
            eaten = self.course.score(now)
            if eaten == len(paths) < self._apples:
                bare = shortest_path(self._neighbours, now, False)
                paths.append((shortest_path(self._neighbours, now, True) or bare, bare))
            return eaten >= self._apples

        opening = copy_of(state)
        moves = play_episode(self.course, seed, participant.player(), opening, until=watch).steps
        if self.course.score(opening) < len(paths):
            moves += max(0, paths[-1][0] - int(opening.hunger))
        shortest, bare = map(sum, zip(*paths, strict=True))
        notes = {"detour": moves / shortest, "bare_detour": moves / bare}
        return replace(super().play(participant, seed, state), notes=notes)
