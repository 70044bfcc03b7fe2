"""Understudy, a network that stands in for whoever had a seat in a recorded game."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.spec import RoleSpec
from neurocade.ai.stepper.policies import NetworkMemory, NetworkPolicy
from neurocade.ai.stepper.position import Position
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record, boxed
from neurocade.game.core.rng import Rng, random_below

WAVER_ONE_IN = 6  # of its close choices


class Cues(Record):
    """What an understudy is told before a play-out, and what it remembers of its choices."""

    actors: int  # a bit for each actor that it steers. The rules steer the others
    wavers: bool
    rng: Rng
    known_tick: int  # at which it makes `known_move`, or NONE
    known_move: int
    choices: int
    leads: float  # the sum, over those choices, of the best move's lead over the next


class UnderstudyMemory(NamedTuple):
    """The network's own memory, and the cues in an array of one."""

    network: NetworkMemory
    cues: Array


@kernel
def _waver(cues: Cues, values: Array, best: int) -> int:
    """Now and then take the next best move, if it is closer than usual and so no crash."""
    second = NONE
    for way in range(4):
        if way != best and values[way] > (-np.inf if second == NONE else values[second]):
            second = way
    if second == NONE:
        return best
    lead = values[best] - values[second]
    is_close = lead * cues.choices < cues.leads
    cues.choices, cues.leads = cues.choices + 1, cues.leads + lead
    return second if is_close and random_below(cues.rng, WAVER_ONE_IN) == 0 else best


@cache
def _chooser(choose_best: Kernel) -> Kernel:
    @kernel
    def choose(position: Position, actor: int, memory: UnderstudyMemory) -> int:
        cues = memory.cues[0]
        if not cues.actors >> actor & 1:
            return NONE
        if position.states[0].tick == cues.known_tick:
            known: int = cues.known_move
            return known
        best: int = choose_best(position, actor, memory.network)
        return _waver(cues, memory.network.values, best) if cues.wavers else best

    return choose


@dataclass(frozen=True, eq=False)
class Understudy(NetworkPolicy):
    """A network that follows cues: whom to steer, a move to repeat, and whether to waver.

    A network always chooses alike, so without wavering, all play-outs against it would be one.
    """

    cues: Cues = field(default_factory=Cues.blank)

    def chooser(self, role: RoleSpec) -> Kernel:
        return _chooser(super().chooser(role))

    def own_memory(self, level: Any) -> Any:
        return UnderstudyMemory(super().own_memory(level), boxed(self.cues))
