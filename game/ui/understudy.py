"""The agent that stands by for a seat, loaded and rehearsed away from the frame thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.controller import PLAYER, RIVAL, Seat
from game.course import Course
from game.shelf import is_python
from game.ui.drive import Agent
from game.ui.rehearsal import rehearse

if TYPE_CHECKING:
    from game.ui.app import App


class Understudy:
    def __init__(self, app: "App", course: Course, seat: Seat = PLAYER) -> None:
        self._app, self._course, self.seat = app, course, seat
        self.shelf_seat: Seat = RIVAL if getattr(course, "is_duel", False) else seat
        self.agent: Agent | None = None
        self.loading = False

    def load(
        self,
        name: str,
        loaded: Callable[[Agent], object] = lambda agent: None,
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """By name or path; "" is the strongest shipped. If it fails, the last agent stays."""
        app, course, key = self._app, self._course, (self, "agent")

        def read() -> Agent:
            game, seat = course.game, self.shelf_seat
            return Agent(*app.shelf.load(game, name or app.shelf.strongest(game, seat), seat))

        def prepare(agent: Agent) -> None:
            app.jobs.start(
                key,
                lambda: rehearse(course, agent.controller, self.seat),
                lambda _: finish(agent),
                refuse,
                when=lambda: app.compiler.is_ready(course.game, agent.card.name),
            )

        def finish(agent: Agent) -> None:
            self.agent, self.loading = agent, False
            loaded(agent)

        def refuse(problem: str) -> None:
            self.loading = False
            app.warn(problem)
            app.speaker.play("warning")
            failed()

        self.loading = True
        app.jobs.start(key, read, prepare, refuse)

    def load_chosen(self, loaded: Callable[[Agent], object]) -> None:
        """The player's choice, or if that has gone, the strongest."""
        name = self._app.preferences.chosen_agent(self._course.game, self.shelf_seat)
        name = "" if is_python(name) else name  # a stored choice is no leave to run a file
        self.load(name, loaded, lambda: self.load("", loaded) if name else None)

    def dismiss(self) -> None:
        self._app.jobs.forget(self)
        self.loading = False
