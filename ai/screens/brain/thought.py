"""One decision of any kind of agent, with all that can be told about it."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ai.coaching import Cell
from ai.explanation import Choice, explain
from ai.network_player import NetworkPlayer
from ai.networks import workspace
from game.controller import Controller
from game.difficulty import Lapsing
from game.directions import Direction
from game.shelf import AgentCard

TRACE_SECONDS = 8  # of game time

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
    choice = explain(player.network, senses, legal, _WORK)
    return Thought(view, choice.best, choice)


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
    worst: float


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
            last, values = self.trace[-1] if self.trace else None, thought.choice.values.values()
            now = last.seconds + (tick - last.tick) / ticks_per_second if last else 0
            self.trace.append(Reading(tick, now, max(values), min(values)))
            while self.trace[0].seconds < now - TRACE_SECONDS:
                self.trace.popleft()

    def shades(self) -> dict[Direction, float]:
        """1 for the best move, down to 0 for one as far behind as any has lately been."""
        if not (thought := self.thought) or thought.move is None:
            return {}
        if not thought.choice:
            return {thought.move: 1}
        best = self.trace[-1].best
        widest = max(reading.best - reading.worst for reading in self.trace) or 1
        return {way: 1 - (best - value) / widest for way, value in thought.choice.values.items()}
