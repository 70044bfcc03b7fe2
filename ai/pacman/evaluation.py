"""What Pac-Man adds to `eval` and `tournament`: its measures and its scripted players."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from neurocade.ai.evaluation import scripted
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import SCORE, STEPS, Measure, progress, share
from neurocade.ai.evaluation.spec import AIMLESS, IDLE, SCRIPTED, SLOW, EvaluationSpec, RivalStyles
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import Config
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.records import Array
from neurocade.game.core.search import FAR, LevelGraph, graph_of, shortest_route
from neurocade.game.pacman.catches import hunt_of
from neurocade.game.pacman.level import ENERGIZER
from neurocade.game.pacman.rules import food_at
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import GHOST_STYLES, LEAVING, ROAMING, RUNNING, SECOND, PacManState
from neurocade.game.spec import Course

GUESS_TILES = 2  # what a ghost covers in a reaction time
LOOK_TILES = 7  # how far the scripted player checks that a way stays clear
MARGIN_TILES = 1  # by which it wants to be first to a tile
GLANCE_TICKS = 8  # it thinks again at each tile, and this often within one


def _measures(course: PacManCourse) -> list[Measure]:
    boards = progress("progress (boards)", ".2f", most=course.boards_to_win or math.inf)
    first_board = share("first_board", "first board cleared", lambda e: e.progress >= 1)
    return [boards, SCORE, STEPS, first_board]


class TwitchingTrial(Trial):
    """Whole games. How often does it turn back just after it last did?"""

    name = "twitching"

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        a_board = Measure(
            "twitches_a_board",
            "twitches a board",
            lambda e: e.notes["twitches"] / max(e.progress, 1),
            ".1f",
        )
        self.measures.append(a_board)

    def play(self, participant: Agent, seed: int, state: Any) -> Episode:
        episode = super().play(participant, seed, state)
        return replace(episode, notes={"twitches": int(state.twitches)})


class ScriptedPacMan(scripted.ScriptedPlayer):
    """Makes for the nearest dot, by a way that no ghost can close within a few tiles."""

    ticks_a_second = SECOND

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._tile, self._way = NONE, Direction.LEFT

    def act(self, view: Any) -> Direction:
        seen, state = self._seen(view), view.state
        tile = int(state.pacman.tile)
        if tile != self._tile or (state.tick % GLANCE_TICKS == 0 and state.phase == RUNNING):
            self._tile, self._way = tile, self._choose(view, seen)
        return self._way

    def _choose(self, view: Any, seen: Any) -> Direction:
        maze, layout, here = graph_of(view.level), view.level.layout, int(view.state.pacman.tile)
        eaten = np.unpackbits(view.state.eaten, count=layout.tiles, bitorder="little")
        food = layout.food[: layout.tiles] * (1 - eaten)
        danger = np.full(layout.tiles, FAR)  # tiles from the nearest ghost
        for ghost in seen.ghosts[: layout.ghost_count]:
            harmless = ghost.blue and seen.fright_ticks > SECOND
            if ghost.mode in (LEAVING, ROAMING) and not harmless:
                guess = maze.straight_on(int(ghost.tile), ghost.heading, GUESS_TILES)[-1]
                danger = np.minimum(danger, maze.distances(guess))
        heading, dots = view.heading, food > 0

        def preference(way: Direction) -> tuple[int, ...]:
            ahead = maze.neighbours[here][way]
            clear = _clear_tiles(maze, here, ahead, danger, food)
            to_dot = maze.distances(ahead)[dots].min(initial=FAR)
            return clear, danger[ahead] * (clear < LOOK_TILES), -to_dot, way != heading.opposite

        return max(self._shuffled(view), key=preference)


def _clear_tiles(maze: LevelGraph, here: int, ahead: int, danger: Array, food: Array) -> int:
    """How far Pac-Man gets by this way before any ghost. An energizer is as good as an escape."""
    front, passed = {ahead}, {NONE, here}
    for steps in range(LOOK_TILES):
        front = {tile for tile in front if danger[tile] > steps + 1 + MARGIN_TILES}
        if not front:
            return steps
        if any(food[tile] == ENERGIZER for tile in front):
            break
        passed |= front
        front = {onward for tile in front for onward in maze.neighbours[tile]} - passed
    return LOOK_TILES


class BeginnerPacMan(scripted.ScriptedBeginner):
    """Ignores the ghosts, and keeps to one dot until it is eaten."""

    def _look(self, view: Any) -> tuple[int, int, list[Direction]]:
        return int(view.state.pacman.tile), self._nearest_dot(view), list(view.legal)

    def _nearest_dot(self, view: Any) -> int:
        state, layout = view.state, view.level.layout
        if self._goal != NONE and food_at(state, layout, self._goal):
            return self._goal
        here, neighbours = int(state.pacman.tile), self._graph.neighbours.__getitem__
        route = shortest_route(here, neighbours, lambda tile: food_at(state, layout, tile))
        return route[-1] if route else here


class IdleGhost(scripted.ScriptedPlayer):
    """Stands in for a person who is the red ghost, and touches no key."""

    ticks_a_second = SECOND

    def act(self, view: Any) -> Direction:
        return Direction(view.heading)


class ChasingGhost(scripted.ScriptedPlayer):
    """Steers the red ghost by the shortest way to where it last saw Pac-Man heading."""

    ticks_a_second = SECOND

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._tile, self._way = NONE, Direction.LEFT

    def act(self, view: Any) -> Direction:
        seen, tile = self._seen(view), int(view.state.ghosts[0].tile)
        if tile != self._tile:
            self._tile, self._way = tile, self._choose(view, seen.pacman)
        return self._way

    def _choose(self, view: Any, pacman: Any) -> Direction:
        maze = graph_of(view.level)
        guess = maze.straight_on(int(pacman.tile), pacman.heading, GUESS_TILES)[-1]
        distances, ahead = maze.distances(guess), maze.neighbours[view.state.ghosts[0].tile]
        return min(self._shuffled(view), key=lambda way: distances[ahead[way]], default=self._way)


class AimlessGhost(ChasingGhost):
    """Steers the red ghost by any way at all."""

    def _choose(self, view: Any, pacman: Any) -> Direction:
        return next(iter(self._shuffled(view)), self._way)


def _to_last_life(state: PacManState) -> None:
    state.lives, state.extra_life_given = 1, True


SPEC = EvaluationSpec(
    measures=_measures,
    trials=(TwitchingTrial,),
    stand_ins={
        PLAYER: {SCRIPTED: ScriptedPacMan, SLOW: partial(ScriptedPacMan, scripted.SLOW_SECONDS)},
        RIVAL: {
            SCRIPTED: ChasingGhost,
            SLOW: partial(ChasingGhost, scripted.SLOW_SECONDS),
            IDLE: IdleGhost,
            AIMLESS: AimlessGhost,
        },
    },
    hunt=hunt_of,
    beginner=BeginnerPacMan,
    to_last_life=_to_last_life,
    styles=RivalStyles(
        GHOST_STYLES, "ghost style", "ghosts", lambda course, style: replace(course, ghosts=style)
    ),
    progress_unit="boards",
)
