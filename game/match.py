"""One game in progress, for the window and for headless runs alike."""

import hashlib
from typing import Any, NamedTuple

import numpy as np

from neurocade.game.agents import Sitting, introduce, show_ending
from neurocade.game.controller import PLAYER, RIVAL, THINKING, Controller, Seat, is_person
from neurocade.game.core import events
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.records import Array
from neurocade.game.recording.timeline import PERSON, Timeline, drivers_of
from neurocade.game.spec import Course

UNNAMED = "an agent"
FIRST_RIVAL = 1  # the actor that a person in the rival seat steers: the red ghost, or a snake


def controller_seed(game_seed: int, seat: Seat) -> int:
    """Derive a seat's seed from the game's. It is no key to the game's own generator."""
    return int.from_bytes(hashlib.sha256(f"{seat} {game_seed}".encode()).digest()[:7])


class Decision(NamedTuple):
    """What an agent saw, and the move that it chose."""

    view: Any
    move: Direction | None


class Match:
    """One game in progress: its state, who sits in each seat, and its timeline."""

    def __init__(
        self,
        course: Course,
        seed: int,
        player: Controller,
        state: Any = None,
        rival: Controller | None = None,
    ) -> None:
        """Start a new game or, with `state`, carry on from that position."""
        self.course, self.seed = course.with_rival() if rival else course, seed
        self.state = self.course.new_state(seed) if state is None else state
        self.timeline = Timeline(self.course, seed, self.state)
        self.assisted = False  # an agent has driven the player for at least one tick
        self.waiting = False  # the last call of `tick` did nothing, as an agent is still thinking
        self.last_asked: Seat = PLAYER  # so, whose fault it is if `tick` raises
        self._sitting = Sitting()
        self.seats: dict[Seat, Controller] = {}
        self.drivers: dict[Seat, str] = {}  # their names, for the timeline
        self._unlogged = True  # the seats or the tick have changed since the last tick
        self._behind: int | None = None  # the tick, from a rewind until play goes on
        self.decisions: dict[Seat, Decision] = {}  # the latest of each agent now seated
        self._wanted = np.full(course.actors, NONE)
        self._choice: int | None = None  # of an agent in the player's seat
        self._answers: dict[tuple[int, int], int] = {}  # of one in the rival's, by question
        self.hand_over(player)
        if rival:
            self.hand_over(rival, RIVAL)

    def hand_over(self, controller: Controller, seat: Seat = PLAYER, name: str = "") -> None:
        """Swap a seat's controller between two ticks. The state is untouched.

        `name` is what recordings call an agent.
        """
        self.seats[seat], self._unlogged = controller, True
        self.drivers[seat] = PERSON if is_person(controller) else name or UNNAMED
        self.decisions.pop(seat, None)
        if seat == PLAYER:
            self.person_drives, self._choice = is_person(controller), None
        else:
            self._answers = {}
        if reset := getattr(controller, "reset", None):
            reset(controller_seed(self.seed, seat))
        introduce(self.seats, self._sitting)

    def rewind(self, tick: int) -> None:
        """Go to any tick of the timeline. `state` is a new object, and controllers start afresh.

        What came later is forgotten only when play goes on, so until then this goes forward too.
        """
        tick = self.timeline.clamp(tick)
        self.state, self.waiting = self.timeline.state_at(tick), False
        self._behind, self._sitting = tick if tick < self.timeline.end else None, Sitting()
        for seat, controller in self.seats.items():
            self.hand_over(controller, seat, self.drivers[seat])

    def take_up(self, timeline: Timeline) -> None:
        """Carry on from the end of an earlier game's timeline, with whoever is seated here."""
        self.timeline, self.course, self.seed = timeline, timeline.course, timeline.seed
        self.assisted = any(drivers_of(timeline.stints, PLAYER))
        self.rewind(timeline.end)

    @property
    def rewound(self) -> bool:
        return self.timeline.rewound or self._behind is not None

    @property
    def player(self) -> Controller:
        return self.seats[PLAYER]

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

    def actions(self) -> Array:
        """The changes of direction so far, as the timeline holds them."""
        return np.array(self.timeline.actions, np.int64)

    def tick(self) -> int:
        """Ask whoever is due, and advance one tick unless one is thinking. Returns the events."""
        self.waiting = not self.over and not self._ask_agents()
        if self.over or self.waiting:
            return 0
        self._gather_directions()
        if self._unlogged:
            self._log_drivers()
        happened = self.course.tick(self.state, self._wanted)
        self.timeline.log(self._wanted, self.state, happened)
        if self.course.is_asking(self.state):
            self._choice = None
        if self.over:
            show_ending(self.seats, self.course, self.state)
        return happened

    def move(self) -> int:
        """Tick until an agent in the player's seat would be asked again."""
        happened = self.tick()
        while not self.over and (self.waiting or not self.course.is_asking(self.state)):
            happened |= self.tick()
        return happened

    def play_out(self) -> int:
        """Play to the end, headless. Returns WON, DEAD, DRAW or STALLED."""
        while not self.over:
            if self.stalled:
                return events.STALLED
            self.move()
        return int(self.state.end)

    def _log_drivers(self) -> None:
        if self._behind is not None:
            self.timeline.cut(self._behind)
        for seat, driver in self.drivers.items():
            self.timeline.log_driver(seat, driver)
        self._unlogged, self._behind = False, None

    def _ask_agents(self) -> bool:
        """Ask the agents that are due, and tell whether all have answered. Answers are kept."""
        if self._choice is None and not self.person_drives:
            self._choice = self._ask(PLAYER, 0)
        if RIVAL in self.seats and not is_person(self.seats[RIVAL]):
            questions = self.course.rival_questions(self.state)
            self._answers = {q: self._answers[q] for q in questions if q in self._answers}
            for question in questions:
                if question not in self._answers:
                    if (answer := self._ask(RIVAL, question[0])) is None:
                        return False
                    self._answers[question] = answer
        return self.person_drives or self._choice is not None

    def _gather_directions(self) -> None:
        """Set each actor's direction. People are read last, so that a wait uses up no key."""
        self._wanted[:] = NONE
        if self._choice is not None:
            self._wanted[0], self.assisted = self.course.steer(self.state, self._choice), True
        for (actor, _), answer in self._answers.items():
            self._wanted[actor] = answer
        for seat, controller in self.seats.items():
            if is_person(controller):
                actor = 0 if seat == PLAYER else FIRST_RIVAL
                self._wanted[actor] = self._ask(seat, actor)

    def _ask(self, seat: Seat, actor: int) -> int | None:
        """Ask a seat for an actor's move. The answer is None while it thinks."""
        self.last_asked, view = seat, self.course.view(self.state, actor)
        answer = self.seats[seat].act(view)
        if answer is THINKING:
            return None
        move = None if answer is None else Direction(answer)  # kernels check no bounds
        if not is_person(self.seats[seat]):
            self.decisions[seat] = Decision(view, move)
        return NONE if move is None else int(move)
