"""Follows an agent's decisions, and asks it about games that it does not drive."""

import math
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from neurocade.game.agents import Agent, AgentCard, Explanation, Values
from neurocade.game.controller import THINKING
from neurocade.game.core.directions import Direction
from neurocade.game.spec import Course
from neurocade.game.ui.widgets.scene import AppContext

TRACE_SECONDS = 8  # of game time
LEADS = 3  # a move this many usual leads behind the best is off the scale

Amend = Callable[[Explanation], Explanation]  # sees an answer, and returns what to show of it


def shares_of(values: Values) -> Values:
    """Scale values from 0 for the lowest to 1 for the highest. An infinite one is at an end."""
    finite = [value for value in values.values() if math.isfinite(value)] or [0]
    high, span = max(finite), max(finite) - min(finite) or 1
    return {way: min(1, max(0, 1 - (high - value) / span)) for way, value in values.items()}


class TracePoint(NamedTuple):
    """The two highest values of one decision, and when it was made."""

    tick: int
    seconds: float
    best: float
    runner_up: float


class AgentMonitor:
    """An agent's latest decision, and the values of its last few seconds."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.card = agent, agent.card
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
        """How brightly to draw each move, from 1 for the best down to 0."""
        if not (explanation := self.explanation) or explanation.move is None:
            return {}
        if not explanation.choice:
            return {explanation.move: 1.0} | shares_of(explanation.values or {})
        values, reach = explanation.choice.values, self.reach
        best = values[explanation.choice.best]
        return {way: max(0, 1 - (best - value) / reach) for way, value in values.items()}


class Adviser:
    """Asks an agent what it would do in a game that it does not drive.

    A search may take longer than a frame, so a copy of the agent does that in another thread.
    """

    def __init__(
        self,
        app: AppContext,
        course: Course,
        agent: Agent,
        rival: AgentCard | None,
    ) -> None:
        """`rival` is the card of whoever has the other seat."""
        self._app, self._course = app, course
        self.monitor, self._copy = AgentMonitor(agent), agent.copy()
        self._copy.meet(rival)
        self._turn = threading.Lock()  # to use the copy
        self._asked: Any = None
        self._consulting = self.failed = False

    def ask(self, view: Any, amend: Amend) -> None:
        """Ask about a state view. While it is busy, it ignores new questions."""
        if self._consulting or self.failed or view is self._asked:
            return
        self._asked = view
        if foreseen := self._copy.foresee(view):
            self._take(amend, foreseen)
        else:
            self._consulting, work = True, partial(self._consult, view)
            self._app.jobs.start((self, "advice"), work, partial(self._take, amend), self._fail)

    def _consult(self, view: Any) -> Explanation:
        with self._turn:
            move = self._copy.act(view)
            return self._copy.explain(view, None if move is THINKING else move)

    def _fail(self, problem: str) -> None:
        self.failed = True
        self._app.warn(problem)

    def dismiss(self) -> None:
        """Close the copy, as soon as it has answered any question that it is thinking about."""

        def close() -> None:
            with self._turn:
                self._copy.close()

        jobs = self._app.jobs
        jobs.forget(self)
        jobs.start((self, "close"), close, lambda _: None, self._app.warn)

    def _take(self, amend: Amend, explanation: Explanation) -> None:
        self._consulting = False
        rate = self._course.ticks_per_second(explanation.view.state)
        self.monitor.take(amend(explanation), rate)
