"""One game of a search against itself, and what its positions turned out to be worth."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.value_search import ValueSearch, search_of
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.stepper.game import Outcome, SteppedGame
from neurocade.ai.stepper.policies import SeatPolicy
from neurocade.ai.stepper.position import Position
from neurocade.ai.training.curriculum import EpisodeSetup
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array
from neurocade.game.spec import Course

LONGEST_GAME = 3000  # turns
POINTS = {events.WON: 1.0, events.DRAW: 0.5, events.DEAD: 0.0}


class GameLog(NamedTuple):
    """What both seats work with in one game. The arrays are by turn, and then by seat."""

    searches: tuple[Array, Array]
    patience: float
    tries: Array  # a random move to make if it is open, or NONE
    inputs: Array
    values: Array  # as log-odds
    explored: Array


@cache
def _logging_chooser(think: Kernel, describe: Kernel, stir: Kernel) -> Kernel:
    @kernel
    def choose(position: Position, actor: int, log: GameLog) -> int:
        state, layout, search = position.states[0], position.layouts[0], log.searches[actor][0]
        turn = state.tick
        stir(state, layout, log.patience)
        describe(state, layout, actor, search, log.inputs[turn, actor])
        move: int = think(state, layout, actor, search)
        log.values[turn, actor], tried = search.value, int(log.tries[turn, actor])
        log.explored[turn, actor] = tried != NONE and tried != move and search.choices >> tried & 1
        return tried if log.explored[turn, actor] else move

    return choose


@dataclass(frozen=True, eq=False)
class _LoggingPolicy(SeatPolicy):
    search: ValueSearch
    log: GameLog

    def chooser(self, role: RoleSpec) -> Kernel:
        return _logging_chooser(self.search.think, self.search.describe, self.search.stir)

    def memory(self, course: Course, level: Any) -> GameLog:
        return self.log


@kernel
def lambda_returns(chances: Array, explored: Array, last: float, trace: float) -> None:
    """Mix each turn's searched chance with all that came after, in place, ending in `last`.

    What follows a random move says nothing of the position before it, so the mix stops there.
    """
    later = last
    for turn in range(len(chances) - 1, -1, -1):
        if not explored[turn]:
            chances[turn] += trace * (later - chances[turn])
        later = chances[turn]


class ValuedPositions(NamedTuple):
    """Positions from either seat, each with that seat's chance of winning."""

    inputs: Array
    chances: Array


@dataclass(frozen=True)
class SelfPlay:
    """Plays a network against itself."""

    network: Network
    senses: Senses
    nodes: int
    exploration: float
    trace: float
    patience: float

    def play(self, setup: EpisodeSetup, seed: int) -> tuple[ValuedPositions, Outcome]:
        search, generator = search_of(self.senses), np.random.default_rng(seed)
        turns = min(setup.moves, LONGEST_GAME)
        shape = turns + 1, 2  # one seat may be asked for a move that is never played
        is_random = generator.random(shape) < self.exploration
        first, second = (search.prepare(self.network, self.nodes) for _ in range(2))
        log = GameLog(
            searches=(first, second),
            patience=self.patience,
            tries=np.where(is_random, generator.integers(4, size=shape), NONE),
            inputs=np.empty((*shape, len(self.senses.labels)), np.float32),
            values=np.empty(shape),
            explored=np.empty(shape, bool),
        )
        policy = _LoggingPolicy(search, log)
        outcome = SteppedGame(setup.course, setup.state, other=policy).play(policy, moves=turns)
        return self._examples(log, outcome), outcome

    def _examples(self, log: GameLog, outcome: Outcome) -> ValuedPositions:
        """Each seat's search expects the worst, so the mean of the two is fairer than either."""
        turns = outcome.steps
        leads = np.tanh(log.values[:turns] / 2)
        chances = 0.5 + (leads[:, 0] - leads[:, 1]) / 4
        last = POINTS.get(outcome.end, chances[-1])
        lambda_returns(chances, log.explored[:turns, 0] | log.explored[:turns, 1], last, self.trace)
        both = np.stack([chances, 1 - chances], axis=1)
        return ValuedPositions(log.inputs[:turns].reshape(2 * turns, -1), both.ravel())
