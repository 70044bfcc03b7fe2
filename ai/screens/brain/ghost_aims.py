"""What each ghost is doing, and the tile that it steers for if it has one."""

from typing import NamedTuple

from neurocade.ai.screens.brain.turning_point import Cell
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.pacman.level import Maze
from neurocade.game.pacman.state import (
    ENTERING,
    EYES,
    HUNTER,
    LEAVING,
    RESTING,
    STILL,
    WAITING,
    PacManState,
)
from neurocade.game.pacman.targets import elroy_stage, target
from neurocade.game.recording.timeline import PERSON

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


def ghost_aims(state: PacManState, maze: Maze, rival: str | None) -> list[Aim]:
    """`rival` is that seat's driver. A person steers one ghost, and an agent all."""
    ghosts = range(maze.layout.ghost_count)
    steered = 0 if rival is None else FIRST_RIVAL if rival == PERSON else len(ghosts)
    return [_aim(state, maze, index, index < steered) for index in ghosts]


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
