"""Pac-Man in the brain view: what each ghost is doing, and the tile that it steers for."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.ai.screens.brain.drawing import HEIGHT, Cell, Sheet, tag
from neurocade.ai.screens.brain.ground import Ground, GroundRace
from neurocade.ai.screens.brain.spec import BrainSpec, RivalNote
from neurocade.game.agents import AgentCard
from neurocade.game.core.directions import BACK, DOWN
from neurocade.game.core.search import graph_of, shortest_route
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.pacman import sprites
from neurocade.game.pacman.catches import GHOST_NAMES
from neurocade.game.pacman.level import CENTRE, DOT, ENERGIZER, TILE, Maze
from neurocade.game.pacman.state import (
    ENTERING,
    EYES,
    GETTING_READY,
    GULPING,
    HUNTER,
    LEAVING,
    RESTING,
    ROAMING,
    RUNNING,
    STILL,
    WAITING,
    PacManState,
)
from neurocade.game.pacman.targets import elroy_stage, target
from neurocade.game.recording.timeline import PERSON
from neurocade.game.ui.graphics.assets import FLOOR, TEXT, Colour, Palette, mix
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.graphics.paint import Canvas, glowing, put

CHASES = (
    "aims at Pac-Man",
    "aims four tiles ahead of him",
    "aims across him from Blinky",
    "aims at him from afar",
)
AT_HOME = {WAITING: "waits in the house", LEAVING: "is leaving the house", RESTING: "is resting"}
GHOST_ARROW_TICKS = 30  # how long a ghost's choice stays at its junction
BRACKET = ((0.42, 0.88), (0.88, 0.88), (0.88, 0.42))  # one corner of the mark on a target
DASH_GAP = 0.6  # tiles, along the line to a target


def _ghost_note(state: PacManState, maze: Maze, index: int, steered: bool) -> RivalNote:
    ghost, home = state.ghosts[index], maze.layout.homes[index]
    if ghost.mode in AT_HOME:
        return RivalNote("", AT_HOME[ghost.mode])
    if ghost.mode == ENTERING:
        return RivalNote("eaten", "is entering the house")
    if ghost.mode == EYES:
        return RivalNote("eaten", "is flying home", maze.cell(home.route[0]))
    if state.style == STILL:
        return RivalNote("still", "stands still")
    if ghost.blue:
        return RivalNote("frightened", "turns at random")
    if steered:
        return RivalNote("", "is steered by the rival")
    if state.style == HUNTER:
        return RivalNote("hunt", "takes a shortest path to him")
    x, y = target(state, maze.layout, index)
    if state.wave % 2 == 0 and elroy_stage(state, index) == 0:
        return RivalNote("scatter", "heads for its corner", (x, y))
    if GHOST_NAMES[index].startswith("Clyde") and (x, y) == (home.corner_x, home.corner_y):
        return RivalNote("shy", "is too near, and backs off", (x, y))
    return RivalNote("chase", CHASES[index % len(CHASES)], (x, y))


@lru_cache(maxsize=32)
def _brackets(side: int, colour: Colour) -> Surface:
    canvas = Canvas.square(side)
    for degrees in range(0, 360, 90):
        corner = [Vector2(point).rotate(degrees) for point in BRACKET]
        canvas.stroke(colour, 0.13, [(point.x, point.y) for point in corner])
    return glowing(canvas.finish(), side / 6, 0.9)


def _draw_dashes(
    surface: Surface, board: BoardRenderer, start: Vector2, end: Vector2, colour: Colour
) -> None:
    """Draw a line of dashes that drift towards its end."""
    gap, length = max(board.tile, board.margin) * DASH_GAP, start.distance_to(end)
    along = board.tile * 0.8 + board.seconds * 2 % 1 * gap
    while along < length - board.tile * 0.8:
        ends = start.move_towards(end, along), start.move_towards(end, along + gap / 2)
        pygame.draw.aaline(surface, colour, *ends, max(1, round(board.margin / 8)))
        along += gap


@lru_cache(maxsize=256)
def _corridor(maze: Maze, start: Cell, end: Cell) -> list[Cell]:
    """List the cells after `start` on the shortest way to `end`. The house's door gives none."""
    tiles, neighbours = maze.tile_at, graph_of(maze).neighbours
    route = shortest_route(tiles[start], neighbours.__getitem__, tiles[end].__eq__)
    return [maze.cell(tile) for tile in route[1:]]


@lru_cache(maxsize=4)
def _held_ground(
    maze: Maze, pacman: int, hunters: tuple[tuple[int, int, int], ...], palette: Palette
) -> Ground:
    """Each hunter is a ghost's number, its tile and its heading. It cannot turn back."""
    ways = list(graph_of(maze).neighbours)
    for _, tile, heading in hunters:
        ways[tile] = [ahead for way, ahead in enumerate(ways[tile]) if way != heading ^ BACK]
    race = GroundRace(
        [*(tile for _, tile, _ in hunters), pacman], ways.__getitem__
    )  # a tie is a catch
    held = race.won_by(len(hunters))
    exits = [
        (palette.ghosts[hunters[winner][0]], [*map(maze.cell, [*race.route_to(ahead), tile])])
        for tile in held
        for ahead in ways[tile]
        if (winner := race.winners.get(ahead, len(hunters))) < len(hunters)
    ]
    return Ground([(palette.pacman, [*map(maze.cell, held)])], exits)


class PacManBrain(BrainSpec):
    """Pac-Man's arrows glide with him, and a ghost's stay at its junction for a while."""

    moves_take_time = True

    def shows_move(self, view: Any, state: PacManState) -> bool:
        is_old = view.actor and state.tick - view.state.tick > GHOST_ARROW_TICKS
        return state.phase in (RUNNING, GULPING) and not is_old

    def arrow_place(self, board: BoardRenderer, view: Any) -> tuple[Vector2, float, float]:
        return Vector2(board.pixel(*view.position)) if view.actor else board.player, 1.25, 1.55

    def trail(self, level: Maze, cells: list[Cell]) -> list[Cell]:
        return cells[:1] + [cell for pair in pairwise(cells) for cell in _corridor(level, *pair)]

    def ground(self, state: PacManState, level: Maze, palette: Palette) -> Ground | None:
        """Pac-Man holds the tiles that he reaches before any dangerous ghost can."""
        hunters = tuple(
            (index, int(ghost.tile), int(ghost.heading))
            for index, ghost in enumerate(state.ghosts[: level.layout.ghost_count])
            if ghost.mode == ROAMING and not ghost.blue
        )
        if not hunters or state.phase not in (GETTING_READY, RUNNING, GULPING):
            return None
        return _held_ground(level, int(state.pacman.tile), hunters, palette)

    def actor_name(self, actor: int) -> str:
        return GHOST_NAMES[actor - 1] if actor else ""

    def planner_method(self, card: AgentCard) -> str:
        return (
            "It simulates many lines of play, follows the best, and searches again every few "
            "moves or when a ghost surprises it."
        )

    def plan_facts(self, view: Any, path: list[Cell]) -> list[tuple[int, str]]:
        food = view.food
        eaten = [int(food[y, x]) for x, y in set(path)]
        return [(eaten.count(DOT), "dots on the way"), (eaten.count(ENERGIZER), "energizers")]

    def warm_up(self, state: PacManState, level: Maze) -> None:
        target(state, level.layout, 0)
        elroy_stage(state, 0)

    def rival_notes(self, state: PacManState, level: Maze, driver: str | None) -> list[RivalNote]:
        """A person steers one ghost, and an agent all."""
        ghosts = range(level.layout.ghost_count)
        steered = 0 if driver is None else FIRST_RIVAL if driver == PERSON else len(ghosts)
        return [_ghost_note(state, level, index, index < steered) for index in ghosts]

    def draw_notes(
        self, surface: Surface, board: BoardRenderer, state: PacManState, notes: list[RivalNote]
    ) -> None:
        """A target off the maze is drawn at the nearest point of its edge."""
        if state.phase not in (GETTING_READY, RUNNING, GULPING):
            return
        size, taken = max(9, round(board.margin * 0.95)), list[Rect]()
        side = max(10, round(board.tile * 1.7))  # it fits round Pac-Man
        for index, note in enumerate(notes):
            ghost, colour = state.ghosts[index], board.palette.ghosts[index]
            at = Vector2(board.pixel((ghost.x - CENTRE) / TILE, (ghost.y - CENTRE) / TILE))
            if note.target:
                centre = board.pixel(*note.target)
                mark = Rect(0, 0, side, side).move_to(center=centre).clamp(board.frame)
                _draw_dashes(surface, board, at, Vector2(mark.center), mix(colour, FLOOR, 0.1))
                put(surface, _brackets(side, colour), center=mark.center)
            if note.mode:
                words = tag(note.mode, size, colour)
                place = words.get_rect(midbottom=at - (0, board.tile * 0.8)).clamp(board.frame)
                while place.collidelist(taken) >= 0:
                    place.y -= place.height
                taken.append(put(surface, words, topleft=place.topleft))

    def list_notes(self, sheet: Sheet, notes: list[RivalNote], top: float) -> None:
        sheet.heading("The ghosts", top)
        row = min(40, (HEIGHT - top - 16) / max(len(notes), 1))
        for index, note in enumerate(notes):
            y, colour = top + 16 + row * (index + 0.5), sheet.palette.ghosts[index]
            side = sheet.px(row * 0.72)
            for sprite in (sprites.ghost_body(side, colour, 0), sprites.ghost_eyes(side, DOWN)):
                put(sheet.surface, sprite, center=sheet.at(16, y))
            end = sheet.write(GHOST_NAMES[index], 15, colour, True, midleft=(40, y)).right
            sheet.write(note.words, 15, TEXT, midleft=(end + 5, y))


SPEC = PacManBrain()
