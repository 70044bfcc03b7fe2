"""One decision of any kind of agent, with all that can be told about it."""

from collections import deque
from dataclasses import dataclass, replace
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.explanation import Choice, explain
from neurocade.ai.agents.networks import workspace
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain.turning_point import Cell
from neurocade.game.agents import AgentCard
from neurocade.game.controller import Controller
from neurocade.game.core.directions import Direction
from neurocade.game.difficulty import Lapsing

TRACE_SECONDS = 8  # of game time
LEADS = 3  # a move this many usual leads behind the best is off the scale

_WORK = workspace()  # the frame thread's


@dataclass(frozen=True, eq=False)
class Thought:
    view: Any
    move: Direction | None
    choice: Choice | None = None  # a network's
    path: list[Cell] | None = None  # a planner's
    loop: list[Cell] | None = None  # the Snake planner's


def network_thought(player: NetworkPlayer, view: Any) -> Thought:
    """A network has no memory, so this is its answer whenever it is given this view."""
    senses, legal = player.senses.read(view.state, view.level, view.actor)
    with np.errstate(over="ignore", invalid="ignore"):
        choice = explain(player.network, senses, legal, _WORK)
    numbers = [*choice.values.values(), *(reason.weight for reason in choice.reasons)]
    finite = np.isfinite(numbers).all() and np.isfinite(choice.signals).all()
    return Thought(view, choice.best, choice if finite else None)  # huge weights can overflow


def thought_behind(controller: Controller, view: Any, move: Direction | None) -> Thought:
    """For the controller's latest answer."""
    if isinstance(controller, NetworkPlayer):
        return replace(network_thought(controller, view), move=move)  # it may be a lapse
    path, loop = getattr(controller, "path", None), getattr(controller, "loop", None)
    return Thought(view, move, path=path, loop=loop)


class Reading(NamedTuple):
    tick: int
    seconds: float
    best: float
    runner_up: float


class Mind:
    """An agent's latest thought, and the values of its last few seconds."""

    def __init__(self, card: AgentCard, controller: Controller) -> None:
        self.card, self.seated = card, controller
        self.controller, self.lapses = controller, 0.0
        if isinstance(controller, Lapsing):
            self.controller, self.lapses = controller.agent, controller.lapses
        self.thought: Thought | None = None
        self.trace: deque[Reading] = deque()

    def take(self, thought: Thought, ticks_per_second: float) -> None:
        self.thought, tick = thought, int(thought.view.state.tick)
        while self.trace and self.trace[-1].tick >= tick:  # rewound
            self.trace.pop()
        if thought.choice:
            last, values = (
                self.trace[-1] if self.trace else None,
                sorted(thought.choice.values.values()),
            )
            now = last.seconds + (tick - last.tick) / ticks_per_second if last else 0
            self.trace.append(Reading(tick, now, values[-1], values[-2:][0]))
            while self.trace[0].seconds < now - TRACE_SECONDS:
                self.trace.popleft()

    @property
    def reach(self) -> float:
        """How far below the best the scale goes. One fatal move must not flatten all the rest."""
        leads = [lead for each in self.trace if (lead := each.best - each.runner_up)]
        return LEADS * median(leads) if leads else 1

    @property
    def scale(self) -> tuple[float, float]:
        bests = [reading.best for reading in self.trace]
        return min(bests) - self.reach, max(bests)

    def shades(self) -> dict[Direction, float]:
        """From 1 for the best move down to 0."""
        if not (thought := self.thought) or thought.move is None:
            return {}
        if not thought.choice:
            return {thought.move: 1}
        values, reach = thought.choice.values, self.reach
        best = values[thought.choice.best]
        return {way: max(0, 1 - (best - value) / reach) for way, value in values.items()}
