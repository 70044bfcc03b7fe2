"""One game in the stepper, as training and `eval` play it."""

import time
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.spec import role_in
from neurocade.ai.stepper.policies import SeatPolicy
from neurocade.ai.stepper.position import LOG_SIZE, SIDES, Position, Turns, reward_of
from neurocade.ai.stepper.steps import StepKernels, is_plain_python, kernel_if_possible, stepper_for
from neurocade.ai.stopping import check_stop
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, boxed, copy_of
from neurocade.game.match import controller_seed
from neurocade.game.spec import Course

NO_LIMIT = 1 << 62
OTHER_SEAT: dict[Seat, Seat] = {PLAYER: RIVAL, RIVAL: PLAYER}
# Compiled code cannot be interrupted, so it plays a stretch of moves at a time.
FIRST_STRETCH, SHORT_STRETCH_SECONDS = 256, 0.05


class Outcome(NamedTuple):
    """An outcome is how a game stands when play stops."""

    reward: float
    score: int
    steps: int
    progress: float
    end: int  # PLAYING if the limit on moves cut it short


def outcome_of(course: Course, state: Any, reward: float) -> Outcome:
    stalled = state.end == events.PLAYING and course.is_stalled(state)
    end = events.STALLED if stalled else int(state.end)
    return Outcome(reward, course.score(state), int(state.moves), course.progress(state), end)


@cache
def _loop(stepper: StepKernels, choose: Kernel, note: Kernel) -> Kernel:
    step, actor = stepper.step, stepper.actor
    is_over, is_log_full = stepper.is_over, stepper.is_log_full

    if is_plain_python(choose):  # its memory is then Python's too, which no kernel can take
        note = getattr(note, "py_func", note)

    @kernel_if_possible
    def play_moves(
        position: Position, memory: Any, other: Any, weights: Any, moves: int, reward: float
    ) -> tuple[float, int]:
        """Play up to so many steps. Return the reward so far, and the steps taken."""
        for played in range(moves):
            if is_over(position) or is_log_full(position):
                return reward, played
            choice = choose(position, actor(position), memory)
            terms, happened = step(position, choice, weights, other)
            reward += note(position, memory, choice, reward_of(terms, weights), happened)
        return reward, moves

    return play_moves


def enter_next_level(course: Course, position: Position) -> Position | None:
    """Carry a game on, if its course goes on to another level. Returns its position there."""
    state = position.states[0]
    if not (happened := course.enter_next_level(state)):
        return None
    for account in position.turns[0].accounts:
        account.happened |= happened
    return position._replace(layouts=boxed(course.level_at(state).layout))


class SteppedGame:
    """A game in progress, seen from one seat. It starts from a copy of a state.

    `other` plays the other seat. `seed` is the game's, from which the policies' own follow.
    """

    def __init__(
        self,
        course: Course,
        state: Any,
        seat: Seat = PLAYER,
        other: SeatPolicy | None = None,
        seed: int = 0,
        is_logged: bool = False,
    ) -> None:
        self.course, self.state = course, copy_of(state)
        self.seat, self.role = seat, role_in(course, seat)
        self.steps, self.reward = 0, 0.0  # of the seat, so far
        self._other, self._seed, self._is_logged = other, seed, is_logged
        self._has_begun = False
        turns = Turns.blank()
        turns.is_logged = is_logged
        self.position = Position(boxed(self.state), boxed(self.level.layout), boxed(turns))
        choose_other = other.chooser(role_in(course, OTHER_SEAT[seat])) if other else None
        self.stepper = stepper_for(self.role, seat, choose_other, is_logged or course.changes_level)
        self._actions: list[Array] = []

    @property
    def level(self) -> Any:
        return self.course.level_at(self.state)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.course, self.state, self.reward)

    @property
    def is_over(self) -> bool:
        """Whether it has ended or stalled."""
        return bool(self.stepper.is_over(self.position))

    @property
    def actor(self) -> int:
        """The actor of this seat whose choice is next."""
        return int(self.stepper.actor(self.position))

    @property
    def last_asked(self) -> Seat:
        """The seat whose answer play is waiting for, and so whose agent raised any error."""
        is_due = self.position.turns[0].is_due
        is_waiting_for_other = is_due.any() and not is_due[SIDES[self.seat]]
        return OTHER_SEAT[self.seat] if is_waiting_for_other else self.seat

    def actions(self) -> Array:
        """Give a logged game's changes of direction, as a timeline would hold them."""
        self._empty_log()
        return np.concatenate(self._actions)

    def play(self, policy: SeatPolicy, rewards: Any = None, moves: int = NO_LIMIT) -> Outcome:
        """Play on as `advance` does, and tell how the game then stands."""
        self.advance(policy, rewards, moves)
        return self.outcome

    def advance(
        self,
        policy: SeatPolicy,
        rewards: Any = None,
        moves: int = NO_LIMIT,
        stays_on_level: bool = False,
    ) -> None:
        """Play on until the game ends or stalls, or for `moves` more steps of this seat.

        With no moves, this only plays up to the seat's first choice. With `stays_on_level`, a
        tour ends as won where it would go on to another level.
        """
        memory, other = self._memories(policy)
        if not self._has_begun:
            self._begin(policy, other)
        loop = _loop(self.stepper, policy.chooser(self.role), policy.noter(self.role))
        weights, stretch = rewards or self.role.weights(), FIRST_STRETCH
        goes_on = self.course.changes_level and not stays_on_level
        while moves > 0:
            check_stop()
            began, count = time.perf_counter(), min(moves, stretch)
            self.reward, played = loop(self.position, memory, other, weights, count, self.reward)
            self.steps, moves = self.steps + played, moves - played
            if self._is_logged:
                self._empty_log()
            while goes_on and (position := enter_next_level(self.course, self.position)):
                self.position = position
                memory, other = self._memories(policy)
                self.stepper.step(position, NONE, weights, other)
            if moves <= 0 or self.is_over:
                break
            if played == stretch and time.perf_counter() - began < SHORT_STRETCH_SECONDS:
                stretch *= 4

    def _memories(self, policy: SeatPolicy) -> tuple[Any, Any]:
        course, level = self.course, self.level
        other = self._other.memory(course, level) if self._other else None
        return policy.memory(course, level), other

    def _begin(self, policy: SeatPolicy, other: Any) -> None:
        seated = {self.seat: policy, OTHER_SEAT[self.seat]: self._other}
        for seat in (PLAYER, RIVAL):
            if (each := seated[seat]) and each.needs_reset:
                each.reset(self.position.turns, seat, controller_seed(self._seed, seat))
        if self.stepper.needs_turns:
            self.stepper.begin(self.position, other)
        self._has_begun = True

    def _empty_log(self) -> None:
        turns = self.position.turns[0]
        assert turns.logged <= LOG_SIZE, "the log has overflowed"
        self._actions.append(turns.log[: turns.logged].copy())
        turns.logged = 0
