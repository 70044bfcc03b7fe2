"""Draws a game of Pac-Man."""

import math
from collections.abc import Callable

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.core import events
from neurocade.game.core.directions import DOWN, LEFT, RIGHT, UP
from neurocade.game.core.records import Array
from neurocade.game.pacman import sprites
from neurocade.game.pacman.boards import FLASH_TICKS, FRUIT_OF_BOARD, FRUITS, LAST_BOARD
from neurocade.game.pacman.level import CENTRE, DOT, ENERGIZER, TILE, Maze, Spot
from neurocade.game.pacman.maze_text import DOOR, flood
from neurocade.game.pacman.state import (
    CLEARING,
    DYING,
    EYES,
    GETTING_READY,
    GULPING,
    PHASE_TICKS,
    SECOND,
    WAITING,
    Actor,
    PacManState,
)
from neurocade.game.ui.graphics.assets import FLOOR, WHITE, Colour, Palette
from neurocade.game.ui.graphics.board import BoardRenderer, Fact, Walls, time_fact
from neurocade.game.ui.graphics.lettering import neon
from neurocade.game.ui.graphics.paint import Point, lit_picture, picture, plate, put

ACTOR_SIZE = 1.5  # tiles
WALL_HALF = 0.2
MOUTHS = (2, 12, 24, 36, 46, 36, 24, 12)  # degrees, by pixel travelled
SHOCK, FOLDED = 0.2, 0.8  # shares of the death: the ghosts vanish; Pac-Man has gone
MOST_ICONS = 5


def _place(actor: Actor | Spot) -> Point:
    return (int(actor.x) - CENTRE) / TILE, (int(actor.y) - CENTRE) / TILE


def _board_shown(state: PacManState) -> int:
    """The rules set up the next board before they end a game as won."""
    return int(state.board.number) - bool(state.end == events.WON)


def _solid(maze: Maze) -> Array:
    """Find the walls, and the sealed pockets that nobody is in."""
    layout, solid = maze.layout, np.ones((maze.height, maze.width), bool)
    for spot in (layout.start, *(home.start for home in layout.homes[: layout.ghost_count])):
        x, y = maze.cell(spot.tile)
        if solid[y, x]:
            columns, rows = np.transpose(list(flood(list(maze.rows), (x, y), doors=True)))
            solid[rows, columns] = False
    columns, rows = np.transpose(list(maze.walkable))
    solid[rows, columns] = False
    return solid


class _Glide:
    """The rules move actors by whole, uneven pixels. This shows them gliding between ticks."""

    def __init__(self) -> None:
        self._tick, self._time = -SECOND, 0.0
        self._now = self._step = self._shown = Vector2()

    def place(self, actor: Actor, tick: int, fraction: float) -> Point:
        if ticks := tick - self._tick:
            now = Vector2(_place(actor))
            self._step = (now - self._now) / ticks
            if not 0 < ticks <= 4 or self._step.length() > 3 / TILE:  # a tunnel, or a new life
                self._step, self._shown = Vector2(), now
            self._tick, self._now = tick, now
        passed, self._time = max(0, tick + fraction - self._time), tick + fraction
        target = self._now - self._step * (1 - fraction)
        self._shown = self._shown.lerp(target, 1 - 0.4**passed)
        return self._shown.x, self._shown.y


class MazeRenderer(BoardRenderer):
    """Draws a maze, and the game in it."""

    def __init__(
        self,
        maze: Maze,
        area: Rect,
        palette: Palette,
        maze_at: Callable[[PacManState], Maze] | None = None,
    ) -> None:
        """With `maze_at`, it follows a game from maze to maze."""
        super().__init__(maze.width, maze.height, area, palette)
        self._maze_at = maze_at
        self._show(maze)

    def _show(self, maze: Maze) -> None:
        self.fit(maze.width, maze.height)
        self.maze, layout = maze, maze.layout
        self._side = max(4, round(self.tile * ACTOR_SIZE))
        self._walls = Walls(_solid(maze), self.tile, self.margin, WALL_HALF)
        self._food = layout.food[: layout.tiles]
        self._glides = [_Glide() for _ in range(1 + layout.ghost_count)]
        self._empties: dict[tuple[Colour, Colour], Surface] = {}
        self._start_picture(self.palette.walls[0])

    def draw_level(self, surface: Surface) -> None:
        layout = self.maze.layout
        self._draw_maze(surface, self._food, self.palette.walls[0])
        for index, home in enumerate(layout.homes[: layout.ghost_count]):
            body = sprites.ghost_body(self._side, self.palette.ghosts[index], 0, self._mark(index))
            for sprite in (body, sprites.ghost_eyes(self._side, DOWN)):
                put(surface, sprite, center=self.pixel(*_place(home.start)))
        hero = sprites.pacman(self._side, self.palette.pacman, LEFT, 36)
        put(surface, hero, center=self.pixel(*_place(layout.start)))

    def draw_game(self, surface: Surface, state: PacManState, fraction: float) -> None:
        if self._maze_at and (maze := self._maze_at(state)) is not self.maze:
            self._show(maze)
        eaten = np.unpackbits(state.eaten, count=len(self._food), bitorder="little")
        eaten |= bool(state.end == events.WON)
        colours = self.palette.walls[(_board_shown(state) - 1) % len(self.palette.walls)]
        if state.phase == CLEARING and state.phase_ticks // 15 % 2 and self.palette.flashes:
            colours = (WHITE, colours[0])
        self._draw_maze(surface, self._food * (1 - eaten), colours)
        fruit_spot = _place(self.maze.layout.fruit)
        if state.fruit_ticks > 0 and state.phase != CLEARING:
            fruit = lit_picture(FRUITS[state.board.fruit], self._side, self.palette.food)
            bob = 0.06 * math.sin(self.seconds * 5)
            put(surface, fruit, center=self.pixel(fruit_spot[0], fruit_spot[1] + bob))
        dying = 1 - state.phase_ticks / PHASE_TICKS[DYING] if state.phase == DYING else 0
        surface.set_clip(self.frame)
        self.rival = None
        self._draw_pacman(surface, state, fraction, dying)
        if dying < SHOCK and state.phase != CLEARING:
            for index in reversed(range(self.maze.layout.ghost_count)):
                self._draw_ghost(surface, state, index, fraction)
        surface.set_clip(None)
        if state.phase == GETTING_READY:
            self._draw_ready(surface, fruit_spot)

    def react(self, state: PacManState, happened: int) -> None:
        at, palette = _place(state.pacman), self.palette
        if happened & events.ATE_ENERGIZER:
            self.burst(at, palette.dot, 18, 2.6)
        if happened & events.ATE_GHOST:
            self.burst(at, palette.accent, 22, 2.4)
            self.pop_up((at[0], at[1] - 1.2), str(state.prize), palette.accent)
        elif happened & events.ATE_FRUIT:
            self.burst(at, palette.food, 16, 2)
            self.pop_up(at, str(state.prize), palette.gold)
        if happened & events.CLEARED and state.is_timed:
            self.burst(at, palette.gold, 40, 5)
            self.pop_up((at[0], at[1] - 1.6), "REFILL", palette.gold)
        if happened & events.EXTRA_LIFE:
            self.pop_up((at[0], at[1] - 1.6), "EXTRA LIFE", palette.person)

    def trail_of(self, state: PacManState, fraction: float) -> tuple[Array, int]:
        return np.array([_place(state.pacman)]), int(state.pacman.heading)

    def draw_shadow(
        self, surface: Surface, trail: Array, heading: int, colour: Colour, opacity: float
    ) -> None:
        sprite = sprites.pacman_shadow(self._side, colour, heading, opacity)
        put(surface, sprite, center=self.pixel(*trail[0]))

    def facts(self, state: PacManState, icon_size: int) -> list[Fact]:
        lives, number = int(state.lives), _board_shown(state)
        life = sprites.pacman(round(icon_size * 0.85), self.palette.pacman, RIGHT, 36)
        boards = range(max(1, number - MOST_ICONS + 1), number + 1)
        names = [FRUITS[FRUIT_OF_BOARD[min(board, LAST_BOARD) - 1]] for board in boards]
        fruit = tuple(picture(name, icon_size, self.palette.food) for name in names)
        few = 0 < lives <= MOST_ICONS
        if state.is_timed:
            goal = time_fact(state.time_left / SECOND)
        elif state.boards_cleared + 1 == state.boards_to_win:
            goal = Fact("Dots left", str(state.food_left))
        else:
            goal = Fact("Board", str(number), fruit)
        return [Fact("Lives", icons=(life,) * lives) if few else Fact("Lives", str(lives)), goal]

    def _empty(self, colours: tuple[Colour, Colour]) -> Surface:
        if colours not in self._empties:
            empty = plate(self.frame.size, self.margin, FLOOR, FLOOR).copy()
            self._draw_doors(empty)
            self._walls.shine_on(empty, *colours)
            self._empties[colours] = empty
        return self._empties[colours]

    def _draw_doors(self, empty: Surface) -> None:
        rows = self.maze.rows
        for (x, y), tile in self.maze.tile_at.items():
            if rows[y][x] == DOOR:
                ways = self.maze.layout.neighbour[tile]
                size = round(self.tile * (2 - 2 * WALL_HALF)), max(1, self.tile // 8)
                flat = max(ways[UP], ways[DOWN]) >= max(ways[LEFT], ways[RIGHT])
                bar = Rect((0, 0), size if flat else size[::-1])
                empty.fill(self.palette.ghosts[1], bar.move_to(center=self._cell(tile).center))

    def _cell(self, tile: int) -> Rect:
        """Give a tile's place on the picture of the maze."""
        x, y = self.maze.cell(tile)
        return Rect(self.margin + x * self.tile, self.margin + y * self.tile, self.tile, self.tile)

    def _start_picture(self, colours: tuple[Colour, Colour]) -> None:
        self._colours, self._picture = colours, self._empty(colours).copy()
        self._dots_shown = np.zeros(len(self._food), bool)

    def _draw_maze(self, surface: Surface, food: Array, colours: tuple[Colour, Colour]) -> None:
        """Dots are kept in a picture of the maze, and only the changed ones are painted."""
        if colours != self._colours:
            self._start_picture(colours)
        dots, dot = food == DOT, sprites.dot(max(1, round(self.tile / 4)), self.palette.dot)
        for tile in np.flatnonzero(dots != self._dots_shown).tolist():
            cell = self._cell(tile)
            if dots[tile]:
                put(self._picture, dot, center=cell.center)
            else:
                self._picture.blit(self._empty(colours), cell, cell, pygame.BLEND_RGBA_MIN)
        self._dots_shown = dots
        put(surface, self._picture, center=self.frame.center)
        swell = 0.12 * (math.sin(self.seconds * 7) if self.palette.flashes else 1)
        size = max(2, round(self.tile * (0.72 + swell)))
        energizer = sprites.dot(size + size % 2, self.palette.dot)
        for tile in np.flatnonzero(food == ENERGIZER).tolist():
            put(surface, energizer, center=self.pixel(*self.maze.cell(tile)))

    def _draw_pacman(
        self, surface: Surface, state: PacManState, fraction: float, dying: float
    ) -> None:
        pacman = state.pacman
        at, heading = self._glides[0].place(pacman, state.tick, fraction), int(pacman.heading)
        self.player = Vector2(self.pixel(*at))
        mouth = MOUTHS[(pacman.x if heading & 1 else pacman.y) * 2 // 3 % len(MOUTHS)]
        if pacman.standing or state.phase in (GETTING_READY, GULPING):
            mouth = 36
        if dying >= FOLDED:
            self._draw_last_sparkle(surface, (dying - FOLDED) / (1 - FOLDED))
            return
        if dying >= SHOCK:
            heading, mouth = UP, 6 * round(5 + 24 * (dying - SHOCK) / (FOLDED - SHOCK))
        sprite = sprites.pacman(self._side, self.palette.pacman, heading, mouth)
        self.put_wrapped(surface, sprite, at)

    def _draw_last_sparkle(self, surface: Surface, age: float) -> None:
        spark = sprites.dot(max(1, round(self.tile * 0.3 * (1 - age))), self.palette.pacman)
        for degrees in range(0, 360, 36) if age < 1 else ():
            flight = Vector2(self.tile * (0.2 + 1.3 * math.sqrt(age)), 0).rotate(degrees)
            put(surface, spark, center=self.player + flight)

    def _draw_ghost(
        self, surface: Surface, state: PacManState, index: int, fraction: float
    ) -> None:
        ghost = state.ghosts[index]
        x, y = self._glides[1 + index].place(ghost, state.tick, fraction)
        if state.phase == GULPING and state.gulped >> index & 1:
            return
        colour, face = self.palette.ghosts[index], sprites.ghost_eyes(self._side, ghost.heading)
        if ghost.mode == WAITING:
            y += 0.14 * math.sin(self.seconds * 6 + index * 2)
        if ghost.blue:
            beat = state.fright_ticks // FLASH_TICKS
            flashing = beat < 2 * state.board.flashes and (beat % 2 or not self.palette.flashes)
            colour = WHITE if flashing else self.palette.fright
            face = sprites.scared_face(self._side, self.palette.ghosts[0] if flashing else WHITE)
        if ghost.mode < EYES:
            frame = int(self.seconds * 14) % sprites.SKIRT_FRAMES
            mark = None if ghost.blue else self._mark(index)
            self.put_wrapped(surface, sprites.ghost_body(self._side, colour, frame, mark), (x, y))
        self.put_wrapped(surface, face, (x, y))
        if index == 0:
            self.rival = Vector2(self.pixel(x, y))

    def _mark(self, index: int) -> int | None:
        return index if self.palette.has_marks else None

    def _draw_ready(self, surface: Surface, at: Point) -> None:
        """Write READY! at the fruit's spot, unless that would hide Pac-Man."""
        height = round(min(max(self.tile * 0.8, self.margin * 1.3), self.margin * 2.2))
        words = neon("READY!", height, self.palette.pacman)
        place = Rect(0, 0, words.width, height * 1.75).move_to(center=self.pixel(*at))
        hero = Rect(0, 0, self._side, self._side).move_to(center=self.player)
        if place.colliderect(hero):
            below = hero.top - place.height < self.rect.top
            place = place.move_to(top=hero.bottom) if below else place.move_to(bottom=hero.top)
        place = place.clamp(self.frame)
        put(surface, plate(place.size, height, FLOOR, FLOOR, 0.85), center=place.center)
        put(surface, words, center=place.center)
