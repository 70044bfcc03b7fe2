"""One game in progress, for the window and for headless runs alike."""

import hashlib
from typing import Any

import numpy as np

from game import events
from game.controller import Controller
from game.course import Course
from game.directions import NONE, Direction


def _controller_seed(game_seed: int) -> int:
    """Fixed by the game's seed, so that games repeat, but no key to the game's own generator."""
    return int.from_bytes(hashlib.sha256(f"controller {game_seed}".encode()).digest()[:7])


class Match:
    def __init__(self, course: Course, seed: int, player: Controller, state: Any = None) -> None:
        """A new game, or with `state`, one that carries on from that position."""
        self.course, self.seed = course, seed
        self.state = course.new_state(seed) if state is None else state
        self.assisted = False  # an agent has driven for at least one tick
        self._wanted = np.full(course.actors, NONE)
        self.hand_over(player)

    def hand_over(self, player: Controller) -> None:
        """Swap the controller between two ticks. The state is untouched."""
        self.player = player
        self.person_drives = bool(getattr(player, "is_person", False))
        self._choice: int | None = None
        if reset := getattr(player, "reset", None):
            reset(_controller_seed(self.seed))

    @property
    def over(self) -> bool:
        return bool(self.state.end != events.PLAYING)

    @property
    def stalled(self) -> bool:
        return self.course.is_stalled(self.state)

    @property
    def score(self) -> int:
        return self.course.score(self.state)

    @property
    def progress(self) -> float:
        return self.course.progress(self.state)

    def tick(self) -> int:
        """Ask the player if it is due, and advance one tick. Returns the events."""
        if self.over:
            return 0
        if self.person_drives:
            self._wanted[0] = self._ask()
        else:
            if self._choice is None or self.course.is_asking(self.state):
                self._choice = self._ask()
            self._wanted[0] = self.course.steer(self.state, self._choice)
            self.assisted = True
        return self.course.tick(self.state, self._wanted)

    def move(self) -> int:
        """Tick until an agent would be asked again."""
        happened = self.tick()
        while not self.over and not self.course.is_asking(self.state):
            happened |= self.tick()
        return happened

    def play_out(self) -> int:
        """Play to the end, headless. Returns WON, DEAD or STALLED."""
        while not self.over:
            if self.stalled:
                return events.STALLED
            self.move()
        return int(self.state.end)

    def _ask(self) -> int:
        answer = self.player.act(self.course.view(self.state))
        return NONE if answer is None else int(Direction(answer))  # kernels check no bounds
