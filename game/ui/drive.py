"""A match against the wall clock, and who holds its controls."""

import random
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from game.controller import Controller
from game.course import Course
from game.directions import Direction
from game.match import Match
from game.shelf import AgentCard
from game.ui.games import CABINETS

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
TICK_BUDGET = 0.006  # seconds a frame for an agent's ticks; past it, game time falls behind
SLOW_SECONDS, SLOWEST = 1.5, 0.2
PLAYER_SEEDS = 1_000_000  # agents are trained and chosen on those above


def fresh_seed() -> int:
    return random.SystemRandom().randrange(PLAYER_SEEDS)


class Agent(NamedTuple):
    card: AgentCard
    controller: Controller


class Drive:
    def __init__(self, course: Course, seed: int, state: Any = None) -> None:
        cabinet = CABINETS[course.game]
        self.person = cabinet.steering()
        self.match = Match(course, seed, self.person, state)
        self.driver: AgentCard | None = None  # None while the person drives
        self.helpers: list[str] = []  # the agents that have driven
        self.person_drove = False
        self.waiting = cabinet.waits_for_key
        self.speed: float = 1
        self.slow_motion = 0.0  # seconds left
        self.fraction = 1.0  # of the way from the previous tick to the state's

    def hand_to(self, agent: Agent) -> None:
        self.match.hand_over(agent.controller)
        self.driver, self.waiting, self.slow_motion = agent.card, False, 0

    def take_back(self) -> None:
        self.match.hand_over(self.person)
        self.driver, self.speed = None, 1
        self.ease_in()

    def ease_in(self) -> None:
        """A moment of slow motion, for a person to find their place."""
        if self.driver is None and not self.waiting:
            self.slow_motion = SLOW_SECONDS

    def press(self, direction: Direction) -> None:
        if self.driver:
            self.take_back()
        self.waiting = False
        self.person.press(direction)

    def change_speed(self, steps: int) -> None:
        if self.driver:
            self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        """Run the ticks that are due, calling `react` after each eventful one. Returns events."""
        if self.waiting:
            return 0
        match, everything = self.match, 0
        pace = SLOWEST + (1 - SLOWEST) * (1 - self.slow_motion / SLOW_SECONDS) ** 2
        self.slow_motion = max(0, self.slow_motion - seconds)
        self.fraction += seconds * self.speed * pace * match.course.ticks_per_second(match.state)
        deadline = time.perf_counter() + TICK_BUDGET
        while self.fraction > 1 and not match.over:
            self.fraction -= 1
            if self.driver and self.driver.name not in self.helpers:
                self.helpers.append(self.driver.name)
            self.person_drove |= not self.driver
            if happened := match.tick():
                everything |= happened
                react(match.state, happened)
            if match.waiting:  # game time stops until the agent has answered
                self.fraction = 1
            if self.driver and time.perf_counter() > deadline:
                break
        self.fraction = min(self.fraction, 1)
        return everything
