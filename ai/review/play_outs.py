"""Play-outs from the turns of a recorded game, with a shipped network in each seat."""

import random
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.review.understudy import Understudy
from neurocade.ai.spec import role_in
from neurocade.ai.stopping import check_stop
from neurocade.ai.thinking.imagination import ENDS_BADLY, Imagination, PlayedLine
from neurocade.ai.thinking.spec import find_outlook
from neurocade.ai.thinking.thinker import imagined_rival
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.recording.timeline import PERSON, Timeline
from neurocade.game.recording.turns import RecordedTurn
from neurocade.game.spec import Course

PLAY_OUTS = 12  # of each move that is judged
FIRST_LOOK = 3  # a move that fails so many times from the start is not tried further
MOST_STEPS = 600  # of one play-out
EVERY_ACTOR = -1  # as bits


class MoveOdds(NamedTuple):
    """How one move fared in its play-outs."""

    move: Direction
    successes: int  # out of PLAY_OUTS
    cells: list[tuple[int, int]]  # of the best play-out, from the turn's own


def _understudy(agent: Agent) -> Understudy:
    understudy = Understudy(agent.compiled.network, agent.compiled.senses)
    understudy.cues.actors, understudy.cues.known_tick = EVERY_ACTOR, NONE
    return understudy


class PlayOuts:
    """Tries moves for one seat. The strongest shipped network that does not search plays on.

    A play-out succeeds if the seat survives it or, for a seat that hunts, makes a catch in it.
    """

    def __init__(self, course: Course, seat: Seat, has_rival: bool) -> None:
        self.outlook, self._seat = find_outlook(role_in(course, seat)), seat
        registry, role = AgentRegistry(runs_python=False), self.outlook.role
        name = registry.default_agent(role.game, role.seat)
        self._own = _understudy(registry.load(role.game, name, role.seat))
        self._other = _understudy(imagined_rival(self.outlook, None)) if has_rival else None
        self._imagination: Imagination | None = None

    @property
    def hunts(self) -> bool:
        return self.outlook.hopes != 0

    def cast(self, timeline: Timeline, turn: RecordedTurn) -> None:
        """Seat the networks as the drivers sat at this turn.

        A person steers only one of a team. In a duel, both move at once, so the other side's real
        move would have been the same whatever this one chose.
        """
        course, other = timeline.course, self._other
        if other is None:
            return
        if course.is_duel:
            after = course.view(timeline.state_at(turn.tick + 1), int(self._seat == PLAYER))
            other.cues.known_tick, other.cues.known_move = turn.tick, after.heading
        else:
            team = self._own if self._seat == RIVAL else other
            is_person = timeline.driver_at(turn.tick, RIVAL) == PERSON
            team.cues.actors = 1 << FIRST_RIVAL if is_person else EVERY_ACTOR

    def judge(self, view: Any, move: Direction, horizon: int) -> MoveOdds:
        """Play a move out PLAY_OUTS times. Every move of a turn meets the same random numbers."""
        return self._odds(view, move, self._lines(view, move, horizon, range(PLAY_OUTS)))

    def judge_if_promising(self, view: Any, move: Direction, horizon: int) -> MoveOdds | None:
        lines = self._lines(view, move, horizon, range(FIRST_LOOK))
        if not any(map(self._succeeds, lines)):
            return None
        lines += self._lines(view, move, horizon, range(FIRST_LOOK, PLAY_OUTS))
        return self._odds(view, move, lines)

    def _succeeds(self, line: PlayedLine) -> bool:
        """A line that only stalls has survived."""
        return not line.is_in_trouble if self.hunts else line.ending != ENDS_BADLY

    def _odds(self, view: Any, move: Direction, lines: list[PlayedLine]) -> MoveOdds:
        successful = list(filter(self._succeeds, lines))
        best = max(successful or lines, key=lambda line: line.worth(self.outlook.discount))
        return MoveOdds(move, len(successful), [view.position, *best.cells])

    def _lines(self, view: Any, move: Direction, horizon: int, numbers: range) -> list[PlayedLine]:
        check_stop()
        if self._imagination is None or self._imagination.level is not view.level:
            self._imagination = Imagination(
                self.outlook, self._own, self._other, view.level, MOST_STEPS
            )
        lines = []
        for number in numbers:
            seed = random.Random(f"{view.state.tick} {number}").getrandbits(40) + 1
            if self._other:
                self._other.cues.wavers, self._other.cues.rng.word = True, np.uint64(seed)
            lines.append(self._imagination.line(view, move, seed, horizon))
        return lines


def warm_up_review(course: Course, seat: Seat, has_rival: bool) -> None:
    """Compile or load the kernels of a review."""
    view = course.view(course.new_state(0), 0 if seat == PLAYER else FIRST_RIVAL)
    PlayOuts(course, seat, has_rival).judge(view, view.heading, horizon=1)
