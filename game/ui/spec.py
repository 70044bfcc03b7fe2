"""Everything in which the window tells the two games apart."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pygame import Rect

from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, read_difficulty
from neurocade.game.pacman.drawing import PacManBoard
from neurocade.game.pacman.state import RUNNING
from neurocade.game.snake.drawing import SnakeBoard
from neurocade.game.spec import Course, course_from
from neurocade.game.ui.graphics.assets import Colour, Palette
from neurocade.game.ui.graphics.board import Board
from neurocade.game.ui.steering import GhostSteering, PacManSteering, SnakeSteering, Steering
from neurocade.game.ui.verdict import SNAKES, Verdict, duel_verdict, pacman_verdict

PLAYER_SEEDS = 1_000_000  # agents are trained and chosen on those above


class Side(NamedTuple):
    name: str
    colour: Colour


@dataclass(frozen=True)
class GameUi:
    title: str
    board: Callable[[Any, Rect, Palette], Board]
    steering: Callable[[], Steering]
    rival_steering: Callable[[], Steering]
    settings: Callable[[Any], str]  # a course's settings in words; high scores are kept by them
    waits_for_key: bool
    side: Callable[[Seat, Palette, bool], Side]  # what a seat steers, and whether by a person
    goal: str  # against a rival
    verdict: Callable[[Any, Any], Verdict]  # from the last state and the level
    hum: Callable[[Any], str] = lambda state: ""  # a sound that lasts while a state does


def _pacman_settings(course: Any) -> str:
    goal = ", one board to clear" if course.boards_to_win == 1 else ""
    return f"{course.ghosts} ghosts, from board {course.board}, {course.lives} lives{goal}"


def _siren(state: Any) -> str:
    return "fright" if state.fright_ticks > 0 and state.phase == RUNNING else ""


def _snake_settings(course: Any) -> str:
    return f"{course.speed} speed, {'wrapping' if course.level.layout.wraps else 'walled'}"


def _pacman_side(seat: Seat, palette: Palette, by_person: bool) -> Side:
    if seat == PLAYER:
        return Side("Pac-Man", palette.pacman)
    return Side("Red ghost" if by_person else "Ghosts", palette.ghosts[0])


def _snake_side(seat: Seat, palette: Palette, by_person: bool) -> Side:
    return Side(SNAKES[seat], (palette.snake if seat == PLAYER else palette.rival_snake)[0])


CABINETS = {
    "pacman": GameUi(
        title="Pac-Man",
        board=PacManBoard,
        steering=PacManSteering,
        rival_steering=GhostSteering,
        settings=_pacman_settings,
        waits_for_key=False,
        side=_pacman_side,
        goal="Pac-Man wins by clearing one board. The ghosts win if his lives run out first.",
        verdict=pacman_verdict,
        hum=_siren,
    ),
    "snake": GameUi(
        title="Snake",
        board=SnakeBoard,
        steering=SnakeSteering,
        rival_steering=SnakeSteering,
        settings=_snake_settings,
        waits_for_key=True,
        side=_snake_side,
        goal="The first to crash loses. Head on, or when time runs out, the longer snake wins.",
        verdict=duel_verdict,
    ),
}


def window_course(config: Config, game: str) -> Course:
    """In the window, Pac-Man goes on for ever."""
    return course_from(config.updated({"pacman.boards_to_win": 0}, "the window"), game)


def versus_course(config: Config, game: str, rival: str) -> Course:
    """With a difficulty or a second person, Pac-Man's win ends the game."""
    if rival in DIFFICULTIES:
        return read_difficulty(config, game, rival).course(config, game)
    boards = {"pacman.boards_to_win": int(rival == SECOND_PERSON)}
    return course_from(config.updated(boards, "the window"), game).with_rival()


def board_for(course: Course, area: Rect, palette: Palette) -> Board:
    return CABINETS[course.game].board(course.level, area, palette)


def fresh_seed() -> int:
    return random.SystemRandom().randrange(PLAYER_SEEDS)
