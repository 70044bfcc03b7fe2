"""Loading a seat's agent away from the frame thread, and handing the seat to it and back."""

from collections.abc import Callable, Sequence
from pathlib import Path

from neurocade.game.agents import THINK, Agent, PluginError, is_python
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.difficulty import DIFFICULTIES, difficulties_of, read_difficulty
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.page import without_folder
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.scene import AppContext


def safe_names(app: AppContext, course: Course, seat: Seat) -> set[str]:
    """List what a recording may load: a name in a file must not run Python or open a path."""
    cards = app.registry.cards(course.game, course.agent_seat(seat))
    safe = [c.name for c in cards if not (c.problem or c.is_plugin or c.python_to_confirm)]
    names = {prefix + name for name in safe for prefix in ("", THINK) if not is_python(name)}
    return names.union(difficulties_of(app.preferences.config, course.game, seat))


class AgentLoader:
    """Loads the agent for one seat in the background, and keeps it ready."""

    def __init__(self, app: AppContext, course: Course, seat: Seat = PLAYER) -> None:
        self._app, self._course, self.seat = app, course, seat
        self.agent_seat = course.agent_seat(seat)
        self.agent: Agent | None = None
        self.name: str | None = None  # of that agent, as the picker lists it
        self.loading = False
        self.asked = self._source = ""  # the AGENT that it is loading or has, and the one it has
        self.plugin = ""  # the name to load again: the last Python that was asked for

    def load(
        self,
        name: str,
        loaded: Callable[[Agent], object] = lambda agent: None,
        failed: Callable[[], object] = lambda: None,
        plugin_failed: Callable[[PluginError], object] | None = None,
    ) -> None:
        """Load an AGENT or a difficulty, or for "" the default agent.

        If it fails, the last agent stays. If the fault is in a plug-in's code, `plugin_failed`
        is called in place of `failed`, and no warning is shown.
        """
        app, course, key = self._app, self._course, (self, "agent")
        game, seat = course.game, self.agent_seat
        config, wanted = app.preferences.config, name
        is_difficulty = name in difficulties_of(config, game, seat)

        def read() -> Agent | PluginError:
            nonlocal wanted
            wanted = wanted or app.registry.default_agent(game, seat)
            try:
                return app.registry.load(game, wanted, seat)
            except PluginError as error:
                return error

        def prepare(agent: Agent | PluginError) -> None:
            if isinstance(agent, PluginError):
                report(agent)
                return
            # A plug-in has its own process to compile in, and is to fail in the game, if at all.
            warmed = None if agent.card.is_plugin else agent
            inner = read_difficulty(config, game, name, seat).agent if is_difficulty else wanted
            compiled = inner if warmed else None
            app.jobs.start(
                key,
                lambda: warm_up(course, warmed, self.seat),
                lambda _: finish(agent),
                refuse,
                when=lambda: app.compiler.is_ready(game, compiled, seat),
            )

        def finish(agent: Agent) -> None:
            self.close()
            self.asked = self._source = name or wanted
            self.name = agent.card.name if name else ""
            agent.hurry()
            if is_python(name):  # a card has room for the file's name, but not for its folder
                agent.described(name=Path(agent.name).name)
            self.agent = agent
            self.plugin = name if agent.card.is_plugin else self.plugin
            loaded(agent)

        def report(error: PluginError) -> None:
            self.asked = self._source
            if plugin_failed:
                self.loading, self.plugin = False, name
                plugin_failed(error)
            else:
                refuse(str(error))

        def refuse(problem: str) -> None:
            self.loading, self.asked = False, self._source
            app.warn(without_folder(problem, Path(name)))
            app.speaker.play("warning")
            failed()

        self.loading, self.asked = True, name
        app.jobs.start(key, read, prepare, refuse)

    def load_chosen(self, loaded: Callable[[Agent], object]) -> None:
        """Load the player's choice, or if that has gone, the default agent."""
        name = self._app.preferences.chosen_agent(self._course.game, self.agent_seat)
        self.load(name, loaded, lambda: self.load("", loaded) if name else None)

    def close(self) -> None:
        """Stop loading, and end a plug-in's process."""
        self._app.jobs.forget(self)
        self.loading = False
        if self.agent:
            self.agent.close()


def load_in_turn(
    wanted: Sequence[tuple[AgentLoader, str]],
    done: Callable[[], object],
    failed: Callable[[], object],
) -> None:
    """Give each loader the agent of that name, one after the other, until one fails."""
    if wanted:
        (loader, name), *rest = wanted
        loader.load(name, lambda _: load_in_turn(rest, done, failed), failed)
    else:
        done()


class SeatControl:
    """Hands one seat to its loader's agent, and back to the person."""

    def __init__(
        self,
        app: AppContext,
        loader: AgentLoader,
        live: Callable[[], LiveMatch],
        ask_first: Callable[[str, Callable[[], object]], None],
    ) -> None:
        """`ask_first` is the game's, since a new driver disqualifies a game that counts."""
        self._app, self.loader, self.live, self._ask_first = app, loader, live, ask_first
        self.seat = loader.seat
        self.ai_wanted = False  # asked for, but still loading
        self.reloading = False
        self.broken = False  # a person has the seat only because its plug-in failed

    def preload(self) -> None:
        if not (self.loader.agent or self.loader.loading):
            self.loader.load_chosen(self._loaded)

    def swap(self) -> None:
        if self.live().drivers[self.seat]:
            self.take_back()
        elif self.loader.loading:
            self.ai_wanted = not self.ai_wanted
        elif self.loader.agent:
            self._let_drive(self.loader.agent)

    def take_back(self) -> None:
        if self.live().drivers[self.seat]:
            self.ai_wanted = False
            self.live().take_back(self.seat)
            self._app.speaker.play("you_drive")

    def pick(self, chosen: Callable[[str], None] | None = None) -> None:
        """Open the picker. Unless `chosen` is given, the agent picked takes the seat."""
        game = self.live().match.course.game
        seat, in_use = self.loader.agent_seat, self.loader.name
        self._app.push(Picker(self._app, game, chosen or self.hand_to, seat, in_use))

    def hand_to(self, name: str) -> None:
        """Load an agent, and let it drive as soon as it can."""
        self._ask_first("Let it drive", lambda: self._load_to_drive(name))

    def _load_to_drive(self, name: str) -> None:
        self.ai_wanted, self.reloading = True, False
        if name != self.loader.plugin:
            self.loader.plugin = ""
        self.loader.load(name, self._loaded, self._failed, self._plugin_failed)

    def switch_thinking(self) -> None:
        """Load the same network with thinking ahead switched over. The old one drives meanwhile."""
        app, agent, name = self._app, self.loader.agent, self.loader.asked
        if not (agent and name):
            app.tell("The AI is still getting ready.")
        elif name in DIFFICULTIES:
            app.tell("An opponent on the ladder always plays as it was rated.")
        elif agent.card.is_plugin:
            app.tell("A plug-in cannot think ahead. Choose a network, such as dqn.")
        else:
            other = name.removeprefix(THINK) if name.startswith(THINK) else THINK + name
            self._ask_first("Change the agent", lambda: self.loader.load(other, self._loaded))

    def reload(self) -> None:
        """Against a rival, a plug-in that was only standing by does not take a person's seat."""
        live, name = self.live(), self.loader.plugin
        if name and live.versus and not (live.drivers[self.seat] or self.broken):
            self.loader.load(name, self._loaded)
        elif name:
            self.hand_to(name)
            self.reloading = True

    def _let_drive(self, agent: Agent) -> None:
        self.ai_wanted = self.broken = False
        self.live().hand_to(agent, self.seat)
        self._app.speaker.play("ai_drives")

    def _loaded(self, agent: Agent) -> None:
        self.reloading = False
        if self.ai_wanted or self.live().drivers[self.seat]:
            self._let_drive(agent)

    def _plugin_failed(self, error: PluginError) -> None:
        self.take_back()
        self._failed()
        self.live().fault = self.seat, error

    def _failed(self) -> None:
        self.ai_wanted = self.reloading = False
        self.live().ease_in()
        self.preload()
