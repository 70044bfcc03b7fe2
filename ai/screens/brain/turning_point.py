"""After a death: the last moment at which an agent would have done otherwise, and lived."""

from collections import deque
from typing import Any, NamedTuple

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.plugins.player import PluginPlayer
from neurocade.game.controller import PLAYER, Controller
from neurocade.game.core import events
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import copy_of
from neurocade.game.difficulty import Lapsing
from neurocade.game.match import Match
from neurocade.game.spec import Course

Cell = tuple[int, int]

LOOK_BACK = 80  # moves
OUTLIVE = 40  # moves past the person's death, so that merely putting it off does not count


class TurningPoint(NamedTuple):
    state: Any
    moves_ago: int
    own_move: Direction | None  # None for standing still
    own_trail: list[Cell]  # from there to the death
    better_move: Direction
    better_trail: list[Cell]
    plan: list[Cell] | None  # a planner's, at that moment


def twin(controller: Controller) -> Controller:
    """The same agent with a memory of its own, for another thread."""
    if isinstance(controller, NetworkPlayer):
        return NetworkPlayer(controller.network, controller.senses)
    if isinstance(controller, Lapsing):
        return Lapsing(twin(controller.agent), controller.lapses)
    if isinstance(controller, PluginPlayer):
        return PluginPlayer(controller.setup)
    return type(controller)()


class Journal:
    """The positions of this life at which an agent would have been asked, oldest first."""

    def __init__(self) -> None:
        self.states: deque[Any] = deque(maxlen=LOOK_BACK)

    def note(self, course: Course, state: Any) -> None:
        while self.states and self.states[-1].tick >= state.tick:  # seen already, or rewound
            self.states.pop()
        if course.is_asking(state) and state.end == events.PLAYING:
            self.states.append(copy_of(state))


def find_turning_point(
    course: Course, seed: int, states: list[Any], agent: Controller, rival: Controller | None = None
) -> TurningPoint | None:
    """`states` is a journal, then the death. The agent plays the real game on from each in turn."""
    views = [course.view(state) for state in states]
    for index in reversed(range(len(states) - 1)):
        moves_ago, (before, after) = len(states) - 1 - index, views[index : index + 2]
        went = after.position != before.position or (
            moves_ago == 1 and after.heading in before.legal
        )
        own_move = after.heading if went else None
        match = Match(course, seed, agent, copy_of(states[index]), rival)
        happened = match.move()
        move, plan = match.decisions[PLAYER].move, getattr(agent, "path", None)
        if move is None or move == own_move or move not in before.legal or happened & events.DIED:
            continue
        if (trail := _survive(match, moves_ago + OUTLIVE)) is not None:
            own_trail = [view.position for view in views[index:]]
            trail = [before.position, *trail]
            return TurningPoint(states[index], moves_ago, own_move, own_trail, move, trail, plan)
    return None


def _survive(match: Match, moves: int) -> list[Cell] | None:
    """The cells that the player walks, or None if it dies."""
    trail = []
    for _ in range(moves):
        trail.append(match.course.view(match.state).position)
        happened = match.move()
        if happened & events.DIED:
            return None
        if match.over or happened & events.CLEARED:
            break
    return trail
