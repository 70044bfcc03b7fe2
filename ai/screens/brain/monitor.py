"""Follows an agent's decisions, and asks it about games that it does not drive."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.explanation import Choice, explain
from neurocade.ai.agents.graph.forward import new_sweep
from neurocade.ai.agents.models.player import ModelPlayer
from neurocade.ai.agents.networks import workspace
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.sway import explain_board
from neurocade.ai.plugins.player import PluginPlayer
from neurocade.ai.screens.brain.drawing import Cell
from neurocade.ai.screens.brain.spec import brain_spec
from neurocade.game.agents import AgentCard
from neurocade.game.controller import THINKING, Controller
from neurocade.game.core.directions import Direction
from neurocade.game.difficulty import Lapsing
from neurocade.game.spec import Course
from neurocade.game.ui.play.live_match import LoadedAgent
from neurocade.game.ui.widgets.scene import AppContext

TRACE_SECONDS = 8  # of game time
LEADS = 3  # a move this many usual leads behind the best is off the scale

_WORK, _SWEEP = workspace(), new_sweep()  # the frame thread's


@dataclass(frozen=True, eq=False)
class Explanation:
    """One decision of any kind of agent, with all that can be told about it."""

    view: Any
    move: Direction | None
    choice: Choice | None = None  # a network's
    path: list[Cell] | None = None  # a planner's or a plug-in's
    details: Any = None  # of a planner's plan, as the game's BrainSpec gives them
    values: dict[Direction, float] | None = None  # any other agent's, on its own scale

    def shares(self) -> dict[Direction, float]:
        """`values`, from 0 for the lowest to 1 for the highest. An infinite one is at an end."""
        values = self.values or {}
        finite = [value for value in values.values() if math.isfinite(value)] or [0]
        high, span = max(finite), max(finite) - min(finite) or 1
        return {way: min(1, max(0, 1 - (high - value) / span)) for way, value in values.items()}


def explain_network(player: NetworkPlayer, view: Any) -> Explanation:
    """A network has no memory, so this is its answer whenever it is given this view."""
    senses, legal = player.reader.read(view)
    with np.errstate(over="ignore", invalid="ignore"):
        if player.senses.board:
            choice: Choice = explain_board(player.network, senses, legal, _SWEEP)
        else:
            choice = explain(player.network, senses, legal, _WORK)
    numbers = [*choice.values.values(), *(reason.weight for reason in choice.reasons)]
    finite = np.isfinite(numbers).all() and np.isfinite(choice.signals).all()
    return Explanation(view, choice.best, choice if finite else None)  # huge weights can overflow


def explain_move(controller: Controller, view: Any, move: Direction | None) -> Explanation:
    """For the controller's latest answer."""
    if isinstance(controller, NetworkPlayer):
        return replace(explain_network(controller, view), move=move)  # it may be a lapse
    if isinstance(controller, PluginPlayer):
        return Explanation(view, move, path=controller.path, values=controller.values)
    if isinstance(controller, ModelPlayer):
        return Explanation(view, move, values=controller.values)
    details = brain_spec(view.game).plan_details(controller)
    path, values = getattr(controller, "path", None), getattr(controller, "values", None)
    return Explanation(view, move, path=path, details=details, values=values)


class TracePoint(NamedTuple):
    """The two highest values of one decision, and when it was made."""

    tick: int
    seconds: float
    best: float
    runner_up: float


class AgentMonitor:
    """An agent's latest decision, and the values of its last few seconds."""

    def __init__(self, card: AgentCard, controller: Controller) -> None:
        self.card, self.seated = card, controller
        self.controller, self.lapses = controller, 0.0
        if isinstance(controller, Lapsing):
            self.controller, self.lapses = controller.agent, controller.lapses
        self.explanation: Explanation | None = None
        self.trace: deque[TracePoint] = deque()

    def take(self, explanation: Explanation, ticks_per_second: float) -> None:
        self.explanation, tick = explanation, int(explanation.view.state.tick)
        while self.trace and self.trace[-1].tick >= tick:  # rewound
            self.trace.pop()
        if explanation.choice:
            last = self.trace[-1] if self.trace else None
            values = sorted(explanation.choice.values.values())
            now = last.seconds + (tick - last.tick) / ticks_per_second if last else 0
            self.trace.append(TracePoint(tick, now, values[-1], values[-2:][0]))
            while self.trace[0].seconds < now - TRACE_SECONDS:
                self.trace.popleft()

    @property
    def reach(self) -> float:
        """How far below the best the scale goes. One fatal move must not flatten all the rest."""
        leads = [lead for each in self.trace if (lead := each.best - each.runner_up)]
        return LEADS * median(leads) if leads else 1

    @property
    def scale(self) -> tuple[float, float]:
        """The lowest and the highest value that the bars and the trace show."""
        bests = [point.best for point in self.trace]
        return min(bests) - self.reach, max(bests)

    def shades(self) -> dict[Direction, float]:
        """From 1 for the best move down to 0."""
        if not (explanation := self.explanation) or explanation.move is None:
            return {}
        if not explanation.choice:
            return {explanation.move: 1.0} | explanation.shares()
        values, reach = explanation.choice.values, self.reach
        best = values[explanation.choice.best]
        return {way: max(0, 1 - (best - value) / reach) for way, value in values.items()}


def independent_copy(controller: Controller) -> Controller:
    """The same agent with a memory of its own, for another thread."""
    if isinstance(controller, NetworkPlayer):
        return NetworkPlayer(controller.network, controller.senses)
    if isinstance(controller, Lapsing):
        return Lapsing(independent_copy(controller.agent), controller.lapses)
    if isinstance(controller, ModelPlayer):
        return ModelPlayer(controller.setup)
    if isinstance(controller, PluginPlayer):
        return PluginPlayer(controller.setup)
    return type(controller)()


def _consult(controller: Controller, view: Any) -> Explanation:
    move = controller.act(view)
    return explain_move(controller, view, None if move is THINKING else move)


class Adviser:
    """Asks an agent what it would do in a game that it does not drive.

    A search may take longer than a frame, so a copy of the agent does that in another thread.
    """

    def __init__(
        self,
        app: AppContext,
        course: Course,
        agent: LoadedAgent,
        on_answer: Callable[[Explanation], None] | None = None,
    ) -> None:
        self._app, self._course, self._on_answer = app, course, on_answer
        self.monitor, self._copy = AgentMonitor(*agent), independent_copy(agent.controller)
        self._asked: Any = None
        self._consulting = self.failed = False

    def ask(self, state: Any) -> None:
        """About a state that will not change. While it is busy, it ignores new questions."""
        if self._consulting or self.failed or state is self._asked:
            return
        self._asked, view = state, self._course.view(state)
        if isinstance(self._copy, NetworkPlayer):
            self._take(explain_network(self._copy, view))
        else:
            self._consulting, work = True, partial(_consult, self._copy, view)
            self._app.jobs.start((self, "advice"), work, self._take, self.fail)

    def fail(self, problem: str) -> None:
        self.failed = True
        self._app.warn(problem)

    def dismiss(self) -> None:
        self._app.jobs.forget(self)

    def _take(self, explanation: Explanation) -> None:
        self._consulting = False
        self.monitor.take(explanation, self._course.ticks_per_second(explanation.view.state))
        if self._on_answer:
            self._on_answer(explanation)
