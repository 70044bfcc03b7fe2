"""The agent that stands by for a seat, loaded and rehearsed away from the frame thread."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from neurocade.game.agents import AgentSource, Plugin, PluginError, is_python
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, Lapsing, read_difficulty
from neurocade.game.spec import Course
from neurocade.game.ui.drive import Agent
from neurocade.game.ui.notices import without_folder
from neurocade.game.ui.rehearsal import rehearse

if TYPE_CHECKING:
    from neurocade.game.ui.app import App


def safe_names(registry: AgentSource, game: str, seat: Seat) -> set[str]:
    """Those that a recording may load. A name there is no leave to run Python, or open a path."""
    cards = registry.cards(game, seat)
    safe = [c for c in cards if not (c.problem or c.is_plugin or c.python_to_confirm)]
    return {card.name for card in safe if not is_python(card.name)}


class Understudy:
    def __init__(self, app: "App", course: Course, seat: Seat = PLAYER) -> None:
        self._app, self._course, self.seat = app, course, seat
        self.agent_seat: Seat = RIVAL if getattr(course, "is_duel", False) else seat
        self.agent: Agent | None = None
        self.loading = False
        self.plugin = ""  # the name to load again: the last Python that was asked for

    def load(
        self,
        name: str,
        loaded: Callable[[Agent], object] = lambda agent: None,
        failed: Callable[[], object] = lambda: None,
        broke: Callable[[PluginError], object] | None = None,
    ) -> None:
        """By name, path or, for a rival, difficulty; "" is the strongest shipped.

        If it fails, the last agent stays. `broke` stands in for `failed` and its warning when
        the fault is in a plug-in's code.
        """
        app, course, key = self._app, self._course, (self, "agent")
        game, seat = course.game, self.agent_seat
        difficulty = None
        if self.seat == RIVAL and name in DIFFICULTIES:
            difficulty = read_difficulty(app.preferences.config, game, name)

        def read() -> Agent | PluginError:
            wanted = difficulty.agent if difficulty else name or app.registry.strongest(game, seat)
            try:
                return Agent(*app.registry.load(game, wanted, seat))
            except PluginError as error:
                return error

        def prepare(agent: Agent | PluginError) -> None:
            if isinstance(agent, PluginError):
                report(agent)
                return
            # A plug-in has its own process to compile in, and is to fail in the game, if at all.
            controller = None if agent.card.is_plugin else agent.controller
            compiled = agent.card.name if controller else None
            app.jobs.start(
                key,
                lambda: rehearse(course, controller, self.seat),
                lambda _: finish(agent),
                refuse,
                when=lambda: app.compiler.is_ready(game, compiled, seat),
            )

        def finish(agent: Agent) -> None:
            self.retire()
            if isinstance(agent.controller, Plugin):
                agent.controller.patient = False
            if is_python(name):  # a card has room for the file's name, but not for its folder
                agent = agent._replace(card=replace(agent.card, name=Path(name).name))
            if difficulty:
                lapsing = Lapsing(agent.controller, difficulty.lapses)
                agent = Agent(replace(agent.card, name=name), lapsing)
            self.agent = agent
            self.plugin = name if agent.card.is_plugin else self.plugin
            loaded(agent)

        def report(error: PluginError) -> None:
            if broke:
                self.loading, self.plugin = False, name
                broke(error)
            else:
                refuse(str(error))

        def refuse(problem: str) -> None:
            self.loading = False
            app.warn(without_folder(problem, Path(name)))
            app.speaker.play("warning")
            failed()

        self.loading = True
        app.jobs.start(key, read, prepare, refuse)

    def load_chosen(self, loaded: Callable[[Agent], object]) -> None:
        """The player's choice, or if that has gone, the strongest."""
        name = self._app.preferences.chosen_agent(self._course.game, self.agent_seat)
        self.load(name, loaded, lambda: self.load("", loaded) if name else None)

    def dismiss(self) -> None:
        """Stop loading."""
        self._app.jobs.forget(self)
        self.loading = False

    def retire(self) -> None:
        """Stop loading, and end a plug-in's process."""
        self.dismiss()
        if self.agent and isinstance(self.agent.controller, Plugin):
            self.agent.controller.close()
