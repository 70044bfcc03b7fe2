"""What an agent would do in a game that it does not drive."""

from collections.abc import Callable
from functools import partial
from typing import Any

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain.thought import Mind, Thought, network_thought, thought_behind
from neurocade.ai.screens.brain.turning_point import twin
from neurocade.game.controller import THINKING, Controller
from neurocade.game.spec import Course
from neurocade.game.ui.play.live_match import LoadedAgent
from neurocade.game.ui.widgets.scene import AppContext


def _consult(controller: Controller, view: Any) -> Thought:
    move = controller.act(view)
    return thought_behind(controller, view, None if move is THINKING else move)


class Adviser:
    """A search may take longer than a frame, so a twin of the agent does that in another thread."""

    def __init__(
        self,
        app: AppContext,
        course: Course,
        agent: LoadedAgent,
        heard: Callable[[Thought], None] | None = None,
    ) -> None:
        self._app, self._course, self._heard = app, course, heard
        self.mind, self._twin = Mind(*agent), twin(agent.controller)
        self._asked: Any = None
        self._consulting = self.failed = False

    def ask(self, state: Any) -> None:
        """About a state that will not change. While it is busy, it lets questions pass."""
        if self._consulting or self.failed or state is self._asked:
            return
        self._asked, view = state, self._course.view(state)
        if isinstance(self._twin, NetworkPlayer):
            self._take(network_thought(self._twin, view))
        else:
            self._consulting, work = True, partial(_consult, self._twin, view)
            self._app.jobs.start((self, "advice"), work, self._take, self.fail)

    def fail(self, problem: str) -> None:
        self.failed = True
        self._app.warn(problem)

    def dismiss(self) -> None:
        self._app.jobs.forget(self)

    def _take(self, thought: Thought) -> None:
        self._consulting = False
        self.mind.take(thought, self._course.ticks_per_second(thought.view.state))
        if self._heard:
            self._heard(thought)
