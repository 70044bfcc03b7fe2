"""What Snake adds to `eval` and `tournament`: its measures, two trials and scripted players."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import pydantic

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation import scripted
from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.measures import SCORE, STALLED, STEPS, WON, Measure, progress, share
from neurocade.ai.evaluation.spec import SCRIPTED, SLOW, EvaluationSpec
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import copy_of
from neurocade.game.core.search import LevelGraph, graph_of, within_reach
from neurocade.game.snake.level import START_LENGTH
from neurocade.game.snake.rules import is_fatal
from neurocade.game.snake.spec import SPEEDS
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import body_cells
from neurocade.game.spec import Course


class SnakeTrialSettings(Settings):
    """Snake's keys in the `trials` section of config.yaml."""

    first_apples: int = pydantic.Field(ge=1)
    handover_from: str
    handover_length: int = pydantic.Field(ge=START_LENGTH)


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


class FirstApplesTrial(Trial):
    """Does it go for the food, or wander?"""

    name = "first-apples"

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        self._neighbours = graph_of(course.level).neighbours
        self._apples = apples = self.settings.first_apples
        ratio = partial(Measure, style=".3f", lower_is_better=True)
        self.measures = [
            ratio("detour", "moves over shortest paths", lambda e: e.notes["detour"]),
            ratio("bare_detour", "the same, body ignored", lambda e: e.notes["bare_detour"]),
            share("ate", f"ate {apples} apples", lambda e: e.score >= apples),
            replace(STALLED, label="whole game stalled"),
        ]

    def play(self, participant: Agent, seed: int, state: Any) -> Episode:
        """An apple that is never eaten counts too, and for no fewer moves than its path."""
        paths: list[tuple[int, int]] = []  # as each apple appears: round the body, and through it

        def watch(now: SnakeState) -> bool:
            eaten = self.course.score(now)
            if eaten == len(paths) < self._apples:
                bare = shortest_path(self._neighbours, now, False)
                paths.append((shortest_path(self._neighbours, now, True) or bare, bare))
            return bool(eaten >= self._apples)

        opening = copy_of(state)
        moves = play_episode(self.course, seed, participant.copy(), opening, until=watch).steps
        if self.course.score(opening) < len(paths):
            moves += max(0, paths[-1][0] - int(opening.hunger))
        shortest, bare = map(sum, zip(*paths, strict=True))
        notes = {"detour": moves / shortest, "bare_detour": moves / bare}
        return replace(super().play(participant, seed, state), notes=notes)


class HandoverTrial(Trial):
    """One agent plays to a given length, and the participant has to win from there."""

    name = "handover"

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        self._length, floor = self.settings.handover_length, course.level.layout.floor
        if self._length >= floor:
            hint = f"Set trials.handover_length below {floor}."
            raise NeurocadeError(f"{course.level.name} is full before the handover. {hint}")
        self._opener = AgentRegistry(runs_python=False).load("snake", self.settings.handover_from)

    def _is_due(self, state: Any) -> bool:
        return bool(state.snakes[0].length >= self._length)

    def position(self, seed: int) -> Any:
        """Taken as it is, even if it is already lost."""
        state = self.course.new_state(seed)
        play_episode(self.course, seed, self._opener.copy(), state, until=self._is_due)
        return state if self._is_due(state) else None


class ScriptedSnake(scripted.ScriptedPlayer):
    """Makes for the food, and keeps out of pockets and away from the rival's head."""

    ticks_a_second = SPEEDS["normal"]

    def act(self, view: Any) -> Direction:
        seen, field = self._seen(view), graph_of(view.level)
        own, rival = body_cells(view.state).tolist(), body_cells(seen, 1).tolist()
        age = len(self._states) - 1
        guess = field.straight_on(rival[0], seen.snakes[1].heading, age)
        blocked = {NONE, *own[:-1], *rival[: len(rival) - age], *guess}
        to_food = field.distances(own[0] if seen.food == NONE else int(seen.food))
        to_rival, heading = field.distances(rival[0]), view.heading

        def preference(way: Direction) -> tuple[int, ...]:
            ahead = field.neighbours[own[0]][way]
            if ahead in blocked:
                return (0,)
            room = _room(field, ahead, {*blocked, own[0]}, len(own))
            clearance = min(int(to_rival[ahead]), age + 2)  # any nearer, the rival could be there
            return room, clearance, -int(to_food[ahead]), way == heading

        return max(self._shuffled(view), key=preference)


def _room(field: LevelGraph, start: int, blocked: set[int], enough: int) -> int:
    """Counts the free cells within reach, up to `enough`."""
    reached = within_reach(start, lambda cell: set(field.neighbours[cell]) - blocked)
    return len(list(islice(reached, enough)))


class BeginnerSnake(scripted.ScriptedBeginner):
    """Avoids a crash on the next move if it can, but not a trap."""

    def _look(self, view: Any) -> tuple[int, int, list[Direction]]:
        head = int(view.state.snakes[0].head)
        ahead = self._graph.neighbours[head]
        ways = [way for way in view.legal if not is_fatal(view.state, ahead[way])]
        return head, int(view.state.food), ways


SPEC = EvaluationSpec(
    measures=lambda course: (progress("progress (filled)", most=1.0), SCORE, STEPS, WON),
    trials=(FirstApplesTrial, HandoverTrial),
    trial_settings=SnakeTrialSettings,
    stand_ins={
        PLAYER: {SCRIPTED: ScriptedSnake, SLOW: partial(ScriptedSnake, scripted.SLOW_SECONDS)},
    },
    beginner=BeginnerSnake,
    players="snakes",
)
