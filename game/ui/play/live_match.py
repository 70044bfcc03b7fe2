"""A match that runs in real time, and who holds its controls."""

import time
from collections.abc import Callable
from typing import Any, cast

from neurocade.game.agents import Agent, AgentCard, PluginError
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.directions import Direction
from neurocade.game.match import Match
from neurocade.game.recording.timeline import PERSON, Timeline, drivers_of
from neurocade.game.spec import Course
from neurocade.game.ui.spec import Steering, game_ui

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
TICK_BUDGET = 0.006  # seconds a frame for the ticks of a sped-up game, which then falls behind
SLOW_SECONDS, SLOWEST = 1.5, 0.2
A_PERSON = "a person"


def changed_speed(speed: float, steps: int) -> float:
    return SPEEDS[min(max(SPEEDS.index(speed) + steps, 0), len(SPEEDS) - 1)]


class LiveMatch:
    """A Match that advances with the clock, and whose seats pass between people and agents."""

    def __init__(self, course: Course, seed: int, versus: bool = False) -> None:
        """People start in the player's seat and, if `versus`, in the rival's."""
        ui = game_ui(course.game)
        self.people: dict[Seat, Steering] = {PLAYER: ui.steering(PLAYER)}
        if versus:
            self.people[RIVAL] = ui.steering(RIVAL)
        self.match = Match(course, seed, self.people[PLAYER], None, self.people.get(RIVAL))
        self.drivers: dict[Seat, AgentCard | None] = dict.fromkeys(self.people)  # None: a person
        self.helpers: list[str] = []  # the agents that have driven the player, or coached
        self.rivals: list[str] = []  # whoever has driven the rival
        self.person_drove = False
        self.ranked = True  # it may enter the high scores
        self.waiting = ui.waits_for_key
        self.speed: float = 1
        self.slow_motion = 0.0  # seconds left
        self.fraction = 1.0  # of the way from the previous tick to the state's
        self.fault: tuple[Seat, PluginError] | None = None  # its seat is a person's again
        self.thinking = 0.0  # seconds for which an agent has kept the game waiting
        self.ticked: Callable[[int], None] = lambda happened: None
        self.is_over: Callable[[], bool] = lambda: self.match.over  # a scene may end it sooner

    @property
    def course(self) -> Course:
        return self.match.course

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def person(self) -> Steering:
        return self.people[PLAYER]

    @property
    def driver(self) -> AgentCard | None:
        return self.drivers[PLAYER]

    @property
    def versus(self) -> bool:
        return RIVAL in self.people

    @property
    def rival_now(self) -> list[str]:
        """Who drives the rival, if there is one."""
        seated = [driver for seat, driver in self.drivers.items() if seat == RIVAL]
        return [driver.name if driver else A_PERSON for driver in seated]

    @property
    def attended(self) -> bool:
        """A person holds one of the seats."""
        return not all(self.drivers.values())

    def agent_in(self, seat: Seat) -> Agent | None:
        """The agent that drives this seat, unless a person does or there is no such seat."""
        return cast(Agent, self.match.seats[seat]) if self.drivers.get(seat) else None

    def is_unaided(self, seat: Seat = PLAYER) -> bool:
        """A person has held this seat throughout, with no coach, rewind or change of rival."""
        timeline = self.match.timeline
        drivers = {each: drivers_of(timeline.stints, each) for each in self.people}
        is_steady = drivers[seat] == [PERSON] and all(len(names) == 1 for names in drivers.values())
        return is_steady and not (timeline.coaches or self.match.rewound)

    def hand_to(self, agent: Agent, seat: Seat = PLAYER) -> None:
        self.match.hand_over(agent, seat, agent.name)
        self.drivers[seat] = agent.card
        if not self.attended:
            self.waiting, self.slow_motion = False, 0

    def take_back(self, seat: Seat = PLAYER) -> None:
        self.match.hand_over(self.people[seat], seat)
        self.drivers[seat], self.speed = None, 1
        self.ease_in()

    def take_up(self, timeline: Timeline) -> None:
        """Carry on from the end of an earlier game, whose drivers count as this one's."""
        self.match.take_up(timeline)
        players = drivers_of(timeline.stints, PLAYER)
        self.helpers = list(dict.fromkeys([*filter(None, players), *timeline.coaches]))
        self.person_drove = PERSON in players
        self.rivals = [name or A_PERSON for name in drivers_of(timeline.stints, RIVAL)]
        self.ranked, self.waiting = not timeline.rewound, False

    def note_coach(self, name: str) -> None:
        for names in (self.helpers, self.match.timeline.coaches):
            if name not in names:
                names.append(name)

    def ease_in(self) -> None:
        """A moment of slow motion, for a person to find their place."""
        if self.attended and not (self.waiting or self.is_over()):
            self.slow_motion = SLOW_SECONDS

    def press(self, direction: Direction, seat: Seat = PLAYER) -> None:
        if self.drivers[seat]:
            self.take_back(seat)
        self.waiting = False
        self.people[seat].press(direction)

    def change_speed(self, steps: int) -> None:
        if not self.attended:
            self.speed = changed_speed(self.speed, steps)

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        """Run the ticks that are due, calling `react` after each eventful one. Returns events."""
        if self.waiting:
            return 0
        match, everything = self.match, 0
        pace = SLOWEST + (1 - SLOWEST) * (1 - self.slow_motion / SLOW_SECONDS) ** 2
        self.slow_motion = max(0, self.slow_motion - seconds)
        due = self.fraction
        due += seconds * self.speed * pace * match.course.ticks_per_second(match.state)
        deadline = time.perf_counter() + TICK_BUDGET
        while due > 1 and not self.is_over():
            everything |= self.tick(react)
            due = 1 if match.waiting else due - 1  # game time stops until an agent has answered
            if self.speed > 1 and time.perf_counter() > deadline:
                break
        self.fraction = min(due, 1)
        self.thinking = self.thinking + seconds if match.waiting else 0
        return everything

    def tick(self, react: Callable[[Any, int], None]) -> int:
        """One tick, whatever the clock says, unless an agent is still thinking."""
        match = self.match
        try:
            happened = match.tick()
        except PluginError as error:
            self.take_back(match.last_asked)
            self.fault, match.waiting = (match.last_asked, error), True
            return 0
        if not match.waiting:
            self.thinking = 0
            self._note_drivers()
            if happened:
                react(match.state, happened)
            self.ticked(happened)
        return happened

    def _note_drivers(self) -> None:
        self.person_drove |= not self.driver
        self.ranked &= not self.match.rewound
        if self.driver and self.driver.name not in self.helpers:
            self.helpers.append(self.driver.name)
        self.rivals += [name for name in self.rival_now if name not in self.rivals]
