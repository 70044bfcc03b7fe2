"""Getting compiled code ready away from the frame thread."""

import numpy as np

from neurocade.game.agents import Agent, RandomController
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.directions import NONE
from neurocade.game.match import Match
from neurocade.game.recording.timeline import Moment, follow_actions
from neurocade.game.spec import Course

MOVES, RIVAL_MOVES = 3, 30  # a ghost must reach a junction before its team is asked


class Compiler:
    """A subclass compiles in other processes. This leaves it to whichever thread needs the code."""

    @property
    def busy(self) -> bool:
        """It is a first start, and a game or its default agent is still to be compiled."""
        return False

    def poll(self) -> None:
        """Let the work go on. This is called once a frame."""

    def is_ready(self, game: str, agent: str | None = None, seat: Seat = PLAYER) -> bool:
        """Tell whether the rules, and the agent if named, are cached. Asking sets it to work."""
        return True

    def can_review(self, game: str, seat: Seat, has_rival: bool) -> bool:
        """Tell whether the review of such a game is cached. Asking sets it to work."""
        return True


def warm_up(course: Course, agent: Agent | None = None, seat: Seat = PLAYER) -> None:
    """Play a few moves, so that all the compiled code of a real game is loaded beforehand."""
    match = Match(course, 0, RandomController())
    match.hand_over(agent or RandomController(), seat)
    for _ in range(MOVES if seat == PLAYER else RIVAL_MOVES):
        match.move()
    if agent and seat in match.decisions:
        agent.warm_up(match.decisions[seat].view)
    course.is_stalled(match.state)
    course.progress(match.state)
    match.timeline.state_at(1)


def warm_up_replay(course: Course) -> None:
    """Only long games reach the compiled loop of a timeline."""
    state, wanted = course.new_state(0), np.full(course.actors, NONE)
    follow_actions(course, Moment(state, wanted), np.zeros(0, np.int64), 1, 0, is_compiled=True)
