"""All that has happened in one game, and the state at any tick of it."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game import events
from game.controller import PLAYER, Seat
from game.course import Course
from game.directions import NONE
from game.recording.actions import TICK_SHIFT, action, follow, follow_compiled
from game.records import Array, copy_of

MOST_KEYFRAMES = 256  # past this, every other one goes
FIRST_SPACING, SHORT_WAY = 64, 1024  # ticks
LANDMARKS = events.DIED | events.CLEARED
EVERY_EVENT = -1
LONGEST_STEP = 12  # ticks; Pac-Man crosses a tile in fewer
PERSON = ""  # in place of an agent's name


class Stint(NamedTuple):
    """From this tick on, this driver holds the seat."""

    tick: int
    seat: Seat
    driver: str


class Landmark(NamedTuple):
    tick: int
    event: int  # DIED or CLEARED


class Moment(NamedTuple):
    state: Any
    wanted: Array  # as it was for the tick that led to the state

    @property
    def tick(self) -> int:
        return int(self.state.tick)

    def copy(self) -> "Moment":
        return Moment(copy_of(self.state), self.wanted.copy())


class Timeline:
    def __init__(self, course: Course, seed: int, start: Any) -> None:
        self.course, self.seed = course, seed
        self.start = self.end = int(start.tick)
        self.actions = array("q")
        self.stints: list[Stint] = []
        self.landmarks: list[Landmark] = []
        self.coaches: list[str] = []  # the agents whose advice a person has seen
        self.rewound = False  # it was taken up again at an earlier tick, or from a recording
        self._wanted = np.full(course.actors, NONE)
        self._keyframes = [Moment(start, self._wanted).copy()]  # evenly spaced from the start
        self._spacing = FIRST_SPACING
        self._nearby: list[Moment] = []  # on the way to the tick that was last asked for

    def log(self, wanted: Array, state: Any, happened: int) -> None:
        """Add the tick that has just led to `state`."""
        if wanted.tobytes() != self._wanted.tobytes():
            for actor in (wanted != self._wanted).nonzero()[0].tolist():
                self.actions.append(action(self.end, actor, int(wanted[actor])))
            self._wanted[:] = wanted
        self._reach(self.end + 1, state, happened)

    def log_driver(self, seat: Seat, driver: str) -> None:
        """Who drives the next tick."""
        if self.driver_at(self.end, seat) != driver:
            self.stints.append(Stint(self.end, seat, driver))

    def replay(self, actions: Array, end: int) -> Any:
        """Fill a new timeline from checked actions. Returns the last state, which may be early."""
        self.actions.frombytes(np.ascontiguousarray(actions, np.int64).view(np.uint8).data)
        while self._spacing * MOST_KEYFRAMES <= end:
            self._spacing *= 2
        moment = Moment(copy_of(self._keyframes[0].state), self._wanted)
        while self.end < end and moment.state.end == events.PLAYING:
            happened = self._follow(moment, min(end, self._next_keyframe()), LANDMARKS)
            self._reach(moment.tick, moment.state, happened)
        return moment.state

    def cut(self, tick: int) -> None:
        """Forget all that came after a tick."""
        self._wanted = self.moment_at(tick).wanted
        del self.actions[bisect_left(self.actions, tick << TICK_SHIFT) :]
        del self._keyframes[(tick - self.start) // self._spacing + 1 :]
        self.stints = [stint for stint in self.stints if stint.tick < tick]
        self.landmarks = [landmark for landmark in self.landmarks if landmark.tick <= tick]
        self.end, self.rewound, self._nearby = tick, True, []

    def clamp(self, tick: int) -> int:
        return min(max(tick, self.start), self.end)

    def state_at(self, tick: int) -> Any:
        """A copy, after that many ticks. Ticks outside the game give its first or last state."""
        return self.moment_at(tick).state

    def moment_at(self, tick: int) -> Moment:
        """Halves a long way again and again, keeping the stops, so that the next step is short."""
        tick = self.clamp(tick)
        keyframe = self._keyframes[(tick - self.start) // self._spacing]
        self._nearby = [stop for stop in self._nearby if keyframe.tick < stop.tick <= tick]
        moment = (self._nearby or [keyframe])[-1].copy()
        while tick - moment.tick > SHORT_WAY:
            self._follow(moment, (moment.tick + tick) // 2, 0)
            self._nearby.append(moment.copy())
        del self._nearby[: -self._spacing.bit_length()]
        self._follow(moment, tick, 0)
        return moment

    def play(self, moment: Moment, until: int, react: Callable[[Any, int], None]) -> int:
        """Move a moment on, calling `react` after each eventful tick. Returns all the events."""
        everything = 0
        while moment.tick < self.clamp(until) and moment.state.end == events.PLAYING:
            if happened := self._follow(moment, self.clamp(until), EVERY_EVENT):
                everything |= happened
                react(moment.state, happened)
        return everything

    def step(self, tick: int, way: int) -> int:
        """The next tick forwards (1) or back (-1) at which an agent would choose, or a near one."""
        for near in range(tick + way, tick + way * (LONGEST_STEP + 1), way):
            if near != self.clamp(near) or self.course.is_asking(self.state_at(near)):
                break
        return self.clamp(near)

    def driver_at(self, tick: int, seat: Seat = PLAYER) -> str | None:
        """Of the tick that follows. None if the seat was empty."""
        for place in reversed(range(bisect_right(self.stints, tick, key=lambda s: s.tick))):
            if self.stints[place].seat == seat:
                return self.stints[place].driver
        return None

    def _follow(self, moment: Moment, until: int, stops: int) -> int:
        first, last = (bisect_left(self.actions, t << TICK_SHIFT) for t in (moment.tick, until))
        actions = np.frombuffer(self.actions[first:last], np.int64)
        loop = follow if self._spacing == FIRST_SPACING else follow_compiled
        return loop(moment.state, self.course.level.layout, moment.wanted, actions, until, stops)

    def _next_keyframe(self) -> int:
        return self.start + len(self._keyframes) * self._spacing

    def _reach(self, tick: int, state: Any, happened: int) -> None:
        self.end = tick
        if happened & LANDMARKS:
            self.landmarks.append(Landmark(tick, happened & LANDMARKS))
        if tick == self._next_keyframe():
            self._keyframes.append(Moment(state, self._wanted).copy())
            if len(self._keyframes) > MOST_KEYFRAMES:
                self._keyframes, self._spacing = self._keyframes[::2], 2 * self._spacing


def drivers_of(stints: list[Stint], seat: Seat) -> list[str]:
    """Each once, in the order in which they first drove."""
    return list(dict.fromkeys(stint.driver for stint in stints if stint.seat == seat))
