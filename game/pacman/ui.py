"""Pac-Man in the window: its steering, and all that the screens say about it."""

from collections.abc import Mapping
from typing import ClassVar

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.directions import RIGHT, Direction
from neurocade.game.pacman.boards import FLASH_TICKS
from neurocade.game.pacman.catches import hunt_of
from neurocade.game.pacman.drawing import MazeRenderer
from neurocade.game.pacman.level import Maze
from neurocade.game.pacman.rules import progress
from neurocade.game.pacman.spec import PacManCourse, PacManSettings
from neurocade.game.pacman.sprites import DEGREES, ghost_body, ghost_eyes
from neurocade.game.pacman.state import EYES, RUNNING, PacManState
from neurocade.game.pacman.view import PacManStateView
from neurocade.game.recording.hunt import CATCH_POINTS, TRAP_POINTS, Hunt
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import CLASSIC
from neurocade.game.ui.graphics.assets import Palette
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.graphics.paint import picture, put
from neurocade.game.ui.spec import GameUi, SettingChoice, Side, Steering, Winner

TAP_TILES = 2  # how far Pac-Man remembers a key after it is released
GHOST_TAP_TILES = 8  # a ghost cannot turn back, so its junctions are planned further ahead
GHOST_NOTES = {
    "still": "They never move. Learn the maze in peace.",
    "easy": "They are slower, and often turn the wrong way.",
    "normal": "The arcade's ghosts, with a few surprises.",
    "arcade": "The arcade's ghosts exactly: patterns work.",
    "hunter": "They take the shortest way, and cut off your exits.",
}
PULSE_RISE = 12  # semitones, from a full maze to an empty one
SPEEDS = {"normal": "Normal", "slow": "Slower"}
SPEED_NOTE = "Slower games have their own scores. Rated games and challenges stay at normal speed."
BOARDS = range(1, 22)  # later ones are all alike


class _HeldKeySteering(Steering):
    """The newest key that is still down counts. With none down, the last one is remembered."""

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._held: Direction | None = None
        self._just_pressed = False  # even the briefest tap is acted on once

    def press(self, direction: Direction) -> None:
        self.wanted, self._held, self._just_pressed = direction, direction, True

    def hold(self, direction: Direction | None) -> None:
        self._held = direction

    def _follow_keys(self) -> bool:
        """Update `wanted`. Returns whether it comes from a key that is down, or was just tapped."""
        just_pressed, self._just_pressed = self._just_pressed, False
        if self._held is not None and not just_pressed:
            self.wanted = self._held
        return just_pressed or self._held is not None


class PacManSteering(_HeldKeySteering):
    """A released key still counts for TAP_TILES."""

    _wanted_at = 0  # in moves

    def act(self, view: PacManStateView) -> Direction | None:
        if self._follow_keys():
            self._wanted_at = view.state.moves
        elif view.state.moves - self._wanted_at > TAP_TILES:
            self.wanted = None
        return self.wanted


class GhostSteering(_HeldKeySteering):
    """A tapped turn waits for its junction. With none, the ghost goes straight on if it can."""

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._passed: set[tuple[int, int]] = set()  # since the key was released

    def act(self, view: PacManStateView) -> Direction | None:
        if self._follow_keys():
            self._passed = set()
        if self.wanted is not None and self._held is None:
            self._passed.add(view.position)
            if view.heading == self.wanted or len(self._passed) > GHOST_TAP_TILES:
                self.wanted = None
        return self.wanted if self.wanted in view.legal else view.heading

    def draw_marker(self, surface: Surface, board: BoardRenderer) -> None:
        """Draw a ring round the ghost, and the turn that it will take when it can."""
        at, tile, colour = board.rival, board.tile, board.palette.person
        if not at:
            return
        pygame.draw.aacircle(surface, colour, at, tile * 1.1, max(1, tile // 12))
        if self.wanted is not None:
            arrow = picture("chevron", tile * 3 // 4, colour, DEGREES[self.wanted])
            put(surface, arrow, center=at + Vector2(self.wanted.step) * tile * 1.55)


class PacManUi(GameUi):
    """Pac-Man's GameUi."""

    help = "Eat every dot. A big one turns the ghosts blue, and for a moment you can eat them too."
    versus_title = "Against the ghosts"
    versus_goal = "Pac-Man wins by clearing one board. The ghosts win if his lives run out first."
    rival_title = "Be the ghost"
    hunt_goal = (
        "Stop Pac-Man, and do over half of the work. "
        f"A catch is {CATCH_POINTS} points, and a trap {TRAP_POINTS}."
    )
    turn_settings: ClassVar = {"lives": 99, "boards_to_win": 0}
    turns_goal = f"Score as Pac-Man, or {CATCH_POINTS} for a catch. You swap sides at each catch."
    heads: ClassVar = {RIVAL: "ghost", PLAYER: "muncher"}
    race_agents = ("hyperneat", "random")
    featured_agents = ("neat", "dqn")
    par_agents = ("hyperneat", "dqn", "champion")
    has_editor = reads_most_levels = True

    def board(self, course: PacManCourse, area: Rect, palette: Palette) -> BoardRenderer:
        return MazeRenderer(course.level, area, palette, course.level_at)

    def icon(self, palette: Palette) -> Surface:
        icon = ghost_body(48, palette.accent, 0).copy()
        put(icon, ghost_eyes(48, RIGHT), center=icon.get_rect().center)
        return icon

    def steering(self, seat: Seat) -> Steering:
        return PacManSteering() if seat == PLAYER else GhostSteering()

    def side(self, seat: Seat, palette: Palette, by_person: bool = False) -> Side:
        if seat == PLAYER:
            return Side("Pac-Man", palette.pacman)
        return Side("Red ghost" if by_person else "Ghosts", palette.ghosts[0])

    def score_key(self, course: PacManCourse) -> str:
        goal = ", one board to clear" if course.boards_to_win == 1 else ""
        key = f"{course.ghosts} ghosts, from board {course.board}, {course.lives} lives{goal}"
        key = key if course.speed == "normal" else f"{course.speed} speed, {key}"
        return key if course.mode == CLASSIC else f"{course.mode}, {key}"

    def setting_choices(self, settings: PacManSettings) -> list[SettingChoice]:
        styles = {style: style.capitalize() for style in GHOST_NOTES}
        boards = {board: str(board) for board in BOARDS}
        return [
            SettingChoice("Ghosts", "ghosts", styles, GHOST_NOTES[settings.ghosts]),
            SettingChoice("First board", "board", boards, "Later boards are faster."),
            SettingChoice("Speed", "speed", SPEEDS, SPEED_NOTE, is_aid=True),
        ]

    def versus_banner(self, state: PacManState) -> str:
        is_new = state.boards_to_win == 1 and not state.moves
        return "Pac-Man wins by clearing this board" if is_new else ""

    def hunt(self, timeline: Timeline, until: int) -> Hunt:
        return hunt_of(timeline, until)

    def winner(
        self, state: PacManState, level: Maze, names: Mapping[Seat, str] | None = None
    ) -> Winner:
        if cleared := int(state.boards_cleared):
            boards = "the board" if cleared == 1 else f"{cleared} boards"
            return Winner(PLAYER, "Pac-Man wins", f"Pac-Man cleared {boards}.")
        dots = "1 dot" if state.food_left == 1 else f"{state.food_left} dots"
        return Winner(RIVAL, "The ghosts win", f"Pac-Man was caught with {dots} left to clear.")

    def race_note(self, state: PacManState) -> str:
        return {0: "", 1: "1 life"}.get(int(state.lives), f"{state.lives} lives")

    def ambient_sound(self, state: PacManState, level: Maze) -> tuple[str, int] | None:
        if state.phase != RUNNING or state.end != events.PLAYING:
            return None
        if 0 < state.fright_ticks < 2 * state.board.flashes * FLASH_TICKS:
            return "fright_ending", 0
        if any(ghost.mode == EYES for ghost in state.ghosts[: level.layout.ghost_count]):
            return "eyes", 0
        if state.fright_ticks > 0:
            return "fright", 0
        return "pulse", round(PULSE_RISE * (progress(state, level.layout) % 1))


SPEC = PacManUi()
