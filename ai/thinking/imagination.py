"""Lines of play that a network imagines, on a copy of the game with random numbers of its own."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.stepper.policies import NetworkPolicy
from neurocade.ai.stepper.position import SIDES, Position, Turns, reward_of
from neurocade.ai.stepper.steps import StepKernels, clear_turns, stepper_for
from neurocade.ai.thinking.spec import RoleOutlook
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, boxed, copy_of_records
from neurocade.game.spec import find_game

# The columns of a line's `steps`, which has a row for each of the thinker's choices.
REWARD, X, Y, PLAYER_MOVES, HUNGER = range(5)
COLUMNS = 5
GOES_ON, ENDS_WELL, ENDS_BADLY, STALLS = range(4)  # how a line stands at its last step


class PlayedLine:
    """One way in which play may go on. It can be followed as long as the real game keeps to it."""

    def __init__(self, start: Position, seed: int, move: int) -> None:
        self.start, self.seed, self.move = start, seed, move
        self.end = _copy(start)
        self.steps: Array = np.zeros((0, COLUMNS))
        self.ending = GOES_ON
        self.is_in_trouble = False

    @property
    def has_stalled(self) -> bool:
        return self.ending == STALLS

    @property
    def ends_badly(self) -> bool:
        return self.ending in (ENDS_BADLY, STALLS)

    def costs_within(self, steps: int) -> bool:
        """Whether any of its first steps has a reward below zero."""
        return steps > 0 and bool(self.steps[:steps, REWARD].min() < 0)

    def worth(self, discount: float) -> float:
        """Return the sum of its rewards, each discounted by how far ahead it lies."""
        return float(self.steps[:, REWARD] @ discount ** np.arange(len(self.steps)))

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Where the thinker is after each step."""
        return [(x, y) for x, y in self.steps[:, [X, Y]].astype(int).tolist()]


def _copy(position: Position) -> Position:
    states, layouts, turns = position
    return Position(copy_of_records(states), layouts, copy_of_records(turns))


class _Kernels(NamedTuple):
    open_line: Kernel
    play_line: Kernel
    keeps_to: Kernel


@cache
def _kernels(outlook: RoleOutlook, stepper: StepKernels, choose: Kernel) -> _Kernels:
    step, actor_of, is_over = stepper.step, stepper.actor, stepper.is_over
    reseed, place = outlook.reseed, outlook.place
    is_asking = find_game(outlook.role.game).is_asking
    side, fears, hopes = SIDES[outlook.role.trains_in], outlook.fears, outlook.hopes
    endings = fears | hopes | outlook.endings

    @kernel
    def open_line(position: Position, actor: int, seed: int) -> None:
        """Make this actor's choice the next. A player between two moves keeps its heading."""
        reseed(position.states[0], seed)
        if len(position.turns):
            clear_turns(position)
            turns = position.turns[0]
            turns.is_due[side], turns.actors[side] = 1, actor
            if side and not is_asking(position.states[0]):
                turns.answered, turns.answers[0] = 1, NONE

    @kernel
    def play_line(
        position: Position,
        memory: Any,
        other: Any,
        weights: Any,
        first_move: int,
        shown: int,
        last_move: int,
        meal_horizon: int,
        steps: Array,
    ) -> tuple[int, int]:
        """Play until the player's `last_move`. Returns the rows of `steps` filled, and the ending.

        With a `meal_horizon`, there has been no meal yet, and play goes on that long past the next.
        """
        state, layout = position.states[0], position.layouts[0]
        for count in range(len(steps)):
            if state.moves >= last_move and not meal_horizon:
                return count, GOES_ON
            is_first = count == 0 and first_move != NONE
            move = first_move if is_first else choose(position, actor_of(position), memory)
            row, hunger = steps[count], state.hunger
            row[X], row[Y] = place(state, layout, shown)
            terms, happened = step(position, move, weights, other)
            row[REWARD] = reward_of(terms, weights)
            row[PLAYER_MOVES], row[HUNGER] = state.moves, state.hunger
            if happened & endings or is_over(position):
                if not happened & endings and state.end == events.PLAYING:
                    return count + 1, ENDS_WELL if hopes else STALLS
                is_bad = happened & hopes == 0 if hopes else happened & fears != 0
                return count + 1, ENDS_BADLY if is_bad else ENDS_WELL
            row[X], row[Y] = place(state, layout, shown)  # a line's end may have moved everybody
            if meal_horizon and state.hunger <= hunger:
                last_move, meal_horizon = state.moves + meal_horizon, 0
        return len(steps), STALLS if meal_horizon else GOES_ON

    @kernel
    def keeps_to(
        start: Position, other: Any, weights: Any, move: int, spare: Array, seen: Array
    ) -> int:
        """Make a line's first move. Returns who chooses next if it has led to `seen`, else -1."""
        step(start, move, weights, other)
        spare[0] = start.states[0]
        reseed(spare[0], 0)
        reseed(seen[0], 0)
        imagined, real = spare.view(np.uint64), seen.view(np.uint64)
        differences = np.uint64(0)
        for word in range(len(real)):
            differences |= imagined[word] ^ real[word]
        return -1 if differences else actor_of(start)

    return _Kernels(open_line, play_line, keeps_to)


class Imagination:
    """Plays lines out on one level, with a network in the thinker's seat. It serves one thread.

    `other` is the network that it imagines in the other seat, if it imagines any. A line has at
    most `most_steps` steps.
    """

    def __init__(
        self,
        outlook: RoleOutlook,
        own: NetworkPolicy,
        other: NetworkPolicy | None,
        level: Any,
        most_steps: int,
    ) -> None:
        role = outlook.role
        self.outlook, self.level, self._layouts = outlook, level, boxed(level.layout)
        choose_other = other.chooser(other.senses.role) if other else None
        stepper = stepper_for(role, role.trains_in, choose_other, False)
        self._kernels = _kernels(outlook, stepper, own.chooser(role))
        self._memory = own.own_memory(level)
        self._other = other.own_memory(level) if other else None
        self._weights = role.weights(**outlook.rewards)
        self._steps = np.zeros((most_steps, COLUMNS))
        self._turns = np.zeros(int(stepper.needs_turns), Turns.dtype)

    def actor_in(self, view: Any) -> int:
        """A view of a duel has its own snake first, so only a team's member keeps its number."""
        return int(view.actor) if self.outlook.role.team else 0

    def line(self, view: Any, move: int, seed: int, horizon: int) -> PlayedLine:
        """Make a move in a state view, and let the network play on for `horizon` moves.

        No seed may be 0.
        """
        line = self._open(view, move, seed)
        meal_horizon = horizon if self.outlook.looks_past_meal else 0
        self._play(line, view, move, int(view.state.moves) + horizon, meal_horizon)
        return line

    def sample(self, view: Any, move: int, seed: int, moves: int) -> PlayedLine:
        """A short line, which stops after so many moves even if it has not eaten."""
        line = self._open(view, move, seed)
        self._play(line, view, move, int(view.state.moves) + moves, 0)
        return line

    def follow(self, line: PlayedLine, view: Any, move: int, horizon: int) -> bool:
        """If the line's first move has led to this view, drop that step, and play the end on.

        `move` is the network's own here, which the line makes too.
        """
        if len(line.steps) < 2:
            return False
        seen = copy_of_records(boxed(view.state))
        spare = np.empty_like(seen)
        actor = self._kernels.keeps_to(
            line.start, self._other, self._weights, line.move, spare, seen
        )
        if actor != self.actor_in(view):
            return False
        line.steps, line.move = line.steps[1:], move
        if line.ending == GOES_ON:
            self._play(line, view, NONE, *self._reach(line, view, horizon))
        return True

    def _open(self, view: Any, move: int, seed: int) -> PlayedLine:
        start = _copy(Position(boxed(view.state), self._layouts, self._turns))
        self._kernels.open_line(start, self.actor_in(view), seed)
        return PlayedLine(start, seed, move)

    def _reach(self, line: PlayedLine, view: Any, horizon: int) -> tuple[int, int]:
        """The player's move up to which a line must go, and the horizon past a meal to come."""
        now = int(view.state.moves)
        if not self.outlook.looks_past_meal:
            return now + horizon, 0
        steps = line.steps
        has_eaten = steps[:, HUNGER] < steps[:, PLAYER_MOVES] - now + int(view.state.hunger)
        if not has_eaten[-1]:
            return now, horizon
        return int(steps[has_eaten.argmax(), PLAYER_MOVES]) + horizon, 0

    def _play(
        self, line: PlayedLine, view: Any, move: int, last_move: int, meal_horizon: int
    ) -> None:
        room = self._steps[: max(1, len(self._steps) - len(line.steps))]
        players = line.end, self._memory, self._other, self._weights
        count, line.ending = self._kernels.play_line(
            *players, move, self.actor_in(view), last_move, meal_horizon, room
        )
        line.steps = np.concatenate([line.steps, room[:count]])
        has_hoped_in_vain = line.ending == GOES_ON and self.outlook.hopes != 0
        line.is_in_trouble = line.ends_badly or has_hoped_in_vain
