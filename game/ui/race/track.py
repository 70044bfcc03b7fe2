"""A race's games, kept in step on one clock."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from neurocade.game.agents import Agent
from neurocade.game.core import events
from neurocade.game.spec import Course
from neurocade.game.ui.play.live_match import TICK_BUDGET, LiveMatch, changed_speed

YOU = "You"


class Lane:
    """One runner's game."""

    def __init__(self, course: Course, seed: int, agent: Agent | None, number: int) -> None:
        """With no agent, the person runs in it."""
        self.live, self.number = LiveMatch(course, seed), number
        self.name = agent.card.name if agent else YOU
        self.ticks = 0
        if agent:
            self.live.hand_to(agent)
        self.is_person = agent is None

    @property
    def score(self) -> int:
        return self.live.match.score

    @property
    def status(self) -> str:
        """The status tells why it has stopped, and is empty while it runs."""
        if self.live.fault:
            return "Plug-in failed"
        if not self.live.match.over:
            return ""
        return "Finished" if self.live.match.state.end == events.WON else "Out"


class Standing(NamedTuple):
    """A lane's place in the race."""

    place: int  # from 1; equals share one
    number: int  # of the lane, from 0
    lane: Lane


class Track:
    """The lanes on one clock. All get the same ticks, so a slow agent slows them all."""

    def __init__(
        self, course: Course, seed: int, agents: Sequence[Agent | None], seconds: int
    ) -> None:
        self.seed = seed
        self.lanes = [Lane(course, seed, agent, number) for number, agent in enumerate(agents)]
        self._rate = course.ticks_per_second(self.lanes[0].live.match.state)
        self._ticks, self._last_tick = 0, round(seconds * self._rate)
        self.speed: float = 1
        self._fraction = 1.0  # of the way from the previous tick to the states'

    @property
    def seconds_left(self) -> float:
        return (self._last_tick - self._ticks) / self._rate

    @property
    def running(self) -> list[Lane]:
        return [lane for lane in self.lanes if not lane.status]

    @property
    def over(self) -> bool:
        return self._ticks == self._last_tick or not self.running

    @property
    def person(self) -> Lane | None:
        """This is the person's lane, while they are still in the race."""
        return next((lane for lane in self.running if lane.is_person), None)

    def standings(self) -> list[Standing]:
        """The score decides, and of two full boards the quicker. A failed plug-in comes last."""
        merits = [
            (not lane.live.fault, lane.score, -lane.ticks if lane.status == "Finished" else 0)
            for lane in self.lanes
        ]
        places = [1 + sum(other > merit for other in merits) for merit in merits]
        return sorted(map(Standing, places, range(len(places)), self.lanes))

    def change_speed(self, steps: int) -> None:
        if not self.person:
            self.speed = changed_speed(self.speed, steps)

    def advance(self, seconds: float, reacts: Sequence[Callable[[Any, int], None]]) -> int:
        """Run the ticks that are due, with a `react` for each lane. Returns the person's events."""
        due, heard = self._fraction + seconds * self.speed * self._rate, 0
        deadline = time.perf_counter() + TICK_BUDGET
        while due > 1 and not self.over:
            for lane in self.running:
                if lane.ticks == self._ticks:
                    heard |= lane.live.tick(reacts[lane.number]) * lane.is_person
                    lane.ticks += not lane.live.match.waiting
            if any(lane.ticks == self._ticks for lane in self.running):
                break  # somebody is still thinking
            self._ticks, due = self._ticks + 1, due - 1
            if time.perf_counter() > deadline:
                break
        self._fraction = min(due, 1)
        for lane in self.lanes:
            lane.live.fraction = self._fraction_of(lane)
        return heard

    def _fraction_of(self, lane: Lane) -> float:
        """A lane that is a tick ahead of one that thinks waits at the start of that tick."""
        if lane.ticks > self._ticks:
            return 0
        return self._fraction if lane.ticks == self._ticks else 1
