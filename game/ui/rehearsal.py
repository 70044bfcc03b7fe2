"""Getting compiled code ready away from the frame thread."""

from typing import Protocol

import numpy as np

from game.controller import PLAYER, Controller, RandomController, Seat
from game.course import Course
from game.directions import NONE
from game.match import Match
from game.recording.actions import follow_compiled

MOVES, RIVAL_MOVES = 3, 30  # a ghost must reach a junction before its team is asked


class Compiler(Protocol):
    """Fills the compile cache in other processes."""

    @property
    def busy(self) -> bool: ...

    def is_ready(self, game: str, agent: str | None = None, seat: Seat = PLAYER) -> bool:
        """Whether the game's rules, and the agent if named, are cached. Asking sets it to work."""


class NoCompiler:
    """Leaves the compiling to whichever thread first needs the code."""

    busy = False

    def is_ready(self, game: str, agent: str | None = None, seat: Seat = PLAYER) -> bool:
        return True


def rehearse(course: Course, controller: Controller | None = None, seat: Seat = PLAYER) -> None:
    """A few throwaway moves, so that all the compiled code of a real game is there beforehand."""
    match = Match(course, 0, RandomController())
    match.hand_over(controller or RandomController(), seat)
    if warm_up := getattr(controller, "warm_up", None):
        warm_up(course.view(match.state))
    for _ in range(MOVES if seat == PLAYER else RIVAL_MOVES):
        match.move()
    course.is_stalled(match.state)
    course.progress(match.state)
    match.timeline.state_at(1)


def rehearse_replay(course: Course) -> None:
    """Only long games reach the compiled loop of a timeline."""
    state, wanted = course.new_state(0), np.full(course.actors, NONE)
    follow_compiled(state, course.level.layout, wanted, np.zeros(0, np.int64), 1, 0)
