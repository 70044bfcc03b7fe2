"""What each ghost is doing, and the tile that it steers for if it has one."""

from typing import NamedTuple

from ai.coaching import Cell
from game.controller import RIVAL, is_person
from game.match import FIRST_RIVAL, Match
from game.pacman.level import Maze
from game.pacman.state import ENTERING, EYES, HUNTER, LEAVING, RESTING, STILL, WAITING, PacManState
from game.pacman.targets import elroy_stage, target

NAMES = ("Blinky", "Pinky", "Inky", "Clyde")
CHASES = (
    "aims at Pac-Man",
    "aims four tiles ahead of him",
    "aims across him from Blinky",
    "aims at him from afar",
)
AT_HOME = {WAITING: "waits in the house", LEAVING: "is leaving the house", RESTING: "is resting"}


class Aim(NamedTuple):
    mode: str  # one word, or "" in the house
    words: str
    tile: Cell | None = None  # it may lie off the maze


def ghost_name(index: int) -> str:
    return NAMES[index % len(NAMES)] + " II" * (index >= len(NAMES))


def steered_ghosts(match: Match) -> range:
    if match.course.game != "pacman" or RIVAL not in match.seats:
        return range(0)
    person = is_person(match.seats[RIVAL])
    return range(FIRST_RIVAL if person else match.course.level.layout.ghost_count)


def ghost_aims(state: PacManState, maze: Maze, steered: range) -> list[Aim]:
    return [_aim(state, maze, index, index in steered) for index in range(maze.layout.ghost_count)]


def rehearse_aims(state: PacManState, maze: Maze) -> None:
    target(state, maze.layout, 0)
    elroy_stage(state, 0)


def _aim(state: PacManState, maze: Maze, index: int, steered: bool) -> Aim:
    ghost, home = state.ghosts[index], maze.layout.homes[index]
    if ghost.mode in AT_HOME:
        return Aim("", AT_HOME[ghost.mode])
    if ghost.mode == ENTERING:
        return Aim("eaten", "is entering the house")
    if ghost.mode == EYES:
        return Aim("eaten", "is flying home", maze.cell(home.route[0]))
    if state.style == STILL:
        return Aim("still", "stands still")
    if ghost.blue:
        return Aim("frightened", "turns at random")
    if steered:
        return Aim("steered", "is steered by the rival")
    if state.style == HUNTER:
        return Aim("hunt", "takes a shortest path to him")
    x, y = target(state, maze.layout, index)
    if state.wave % 2 == 0 and elroy_stage(state, index) == 0:
        return Aim("scatter", "heads for its corner", (x, y))
    if NAMES[index % len(NAMES)] == "Clyde" and (x, y) == (home.corner_x, home.corner_y):
        return Aim("shy", "is too near, and backs off", (x, y))
    return Aim("chase", CHASES[index % len(CHASES)], (x, y))
