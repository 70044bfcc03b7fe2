"""All that has happened in one game, and the state at any tick of it.

An action says: from this tick on, this actor wants this direction. It is one number, so that
actions sort by tick and then by actor. Its low byte is 16 * actor + direction + 1.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, copy_of
from neurocade.game.spec import Course, find_game

TICK_SHIFT, ACTOR_SHIFT, NIBBLE = 8, 4, 15
ASKING = 1 << 32  # among the events that stop play: the player is to choose


def action(tick: int, actor: int, direction: int) -> int:
    return tick << TICK_SHIFT | actor << ACTOR_SHIFT | direction + 1


@cache
def _follower(tick: Kernel, is_asking: Kernel, is_compiled: bool) -> Kernel:
    is_asking = is_asking if is_compiled else getattr(is_asking, "py_func", is_asking)

    def follow(state: Any, layout: Any, wanted: Array, actions: Array, end: int, stops: int) -> int:
        done = 0
        for now in range(state.tick, end):
            while done < len(actions) and actions[done] >> TICK_SHIFT == now:
                wanted[actions[done] >> ACTOR_SHIFT & NIBBLE] = (actions[done] & NIBBLE) - 1
                done += 1
            happened: int = tick(state, layout, wanted)
            if happened & stops or state.end != events.PLAYING:
                return happened
            if stops & ASKING and is_asking(state):
                return happened
        return 0

    return kernel(follow) if is_compiled else follow


def follow_actions(
    course: Course, moment: "Moment", actions: Array, end: int, stops: int, is_compiled: bool
) -> int:
    """Play checked `actions`, changing `moment`, up to a tick or the end of the game.

    It stops early after a tick with any of the events in `stops`, and returns that tick's events.
    The uncompiled loop is quick enough for a short game, and spares a wait for the compiler.
    """
    game = find_game(course.game)
    follow = _follower(game.tick, game.is_asking, is_compiled)
    while True:
        layout = course.level_at(moment.state).layout
        happened = int(follow(moment.state, layout, moment.wanted, actions, end, stops))
        entered = course.enter_next_level(moment.state)
        if not entered or (happened | entered) & stops:
            return happened | entered
        actions = actions[np.searchsorted(actions, moment.tick << TICK_SHIFT) :]


MOST_KEYFRAMES = 256  # past this, every other one goes
FIRST_SPACING, SHORT_WAY = 64, 1024  # ticks
LANDMARKS = events.DIED | events.CLEARED
EVERY_EVENT = ASKING - 1
LONGEST_STEP = 12  # ticks; no game takes longer over a move
PERSON = ""  # in place of an agent's name


class Stint(NamedTuple):
    """From this tick on, this driver holds the seat."""

    tick: int
    seat: Seat
    driver: str


class Landmark(NamedTuple):
    """A death or a cleared board, to mark on the timeline."""

    tick: int
    event: int  # DIED or CLEARED


class Moment(NamedTuple):
    """A state, and the directions held: all that it takes to play the actions on from there."""

    state: Any
    wanted: Array  # as it was for the tick that led to the state

    @property
    def tick(self) -> int:
        return int(self.state.tick)

    def copy(self) -> "Moment":
        return Moment(copy_of(self.state), self.wanted.copy())


class Timeline:
    """The actions and drivers of one game, with keyframes from which to reach any tick."""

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
        """Note who drives the next tick."""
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
        """Copy the state after so many ticks. One outside the game gives its first or last."""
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

    def play_move(self, moment: Moment, is_compiled: bool) -> int:
        """Move a moment on, up to the player's next choice or a landmark, whose events it returns.

        It stops sooner in a long pause.
        """
        until = self.clamp(moment.tick + FIRST_SPACING)
        return self._follow(moment, until, ASKING | LANDMARKS, is_compiled)

    def step(self, tick: int, way: int) -> int:
        """Find the next tick forwards (1) or back (-1) at which an agent chooses, or one near."""
        for near in range(tick + way, tick + way * (LONGEST_STEP + 1), way):
            if near != self.clamp(near) or self.course.is_asking(self.state_at(near)):
                break
        return self.clamp(near)

    def driver_at(self, tick: int, seat: Seat = PLAYER) -> str | None:
        """Name the driver of the tick that follows, or return None if the seat was empty."""
        for place in reversed(range(bisect_right(self.stints, tick, key=lambda s: s.tick))):
            if self.stints[place].seat == seat:
                return self.stints[place].driver
        return None

    def _follow(self, moment: Moment, until: int, stops: int, is_compiled: bool = False) -> int:
        first, last = (bisect_left(self.actions, t << TICK_SHIFT) for t in (moment.tick, until))
        actions = np.frombuffer(self.actions[first:last], np.int64)
        is_long = self._spacing > FIRST_SPACING
        return follow_actions(self.course, moment, actions, until, stops, is_compiled or is_long)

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
    """List a seat's drivers once each, in the order in which they first drove."""
    return list(dict.fromkeys(stint.driver for stint in stints if stint.seat == seat))


class _Stretch(NamedTuple):
    tick: int
    seconds: float
    rate: float  # ticks a second, from here on


class Clock:
    """Converts between ticks and seconds in the window, where a game may speed up."""

    def __init__(self, timeline: Timeline) -> None:
        def rate_at(tick: int) -> float:
            return timeline.course.ticks_per_second(timeline.state_at(tick))

        ticks, last_rate = range(timeline.end + 1), rate_at(timeline.end)
        self._stretches = [_Stretch(timeline.start, 0, rate_at(timeline.start))]
        while (stretch := self._stretches[-1]).rate < last_rate:  # a rate never falls
            tick = bisect_right(ticks, stretch.rate, stretch.tick, key=rate_at)
            self._stretches.append(_Stretch(tick, self.seconds_at(tick), rate_at(tick)))
        self.length = self.seconds_at(timeline.end)

    def seconds_at(self, tick: float) -> float:
        since = self._stretches[bisect_right(self._stretches, tick, 1, key=lambda s: s.tick) - 1]
        return since.seconds + (tick - since.tick) / since.rate

    def tick_at(self, seconds: float) -> float:
        place = bisect_right(self._stretches, seconds, 1, key=lambda s: s.seconds)
        since = self._stretches[place - 1]
        return since.tick + (seconds - since.seconds) * since.rate


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
