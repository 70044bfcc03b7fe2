"""Handing one seat to its agent and back."""

from collections.abc import Callable

from neurocade.game.agents import PluginError
from neurocade.game.ui.app import App
from neurocade.game.ui.drive import Agent, Drive
from neurocade.game.ui.scenes.picker import Picker
from neurocade.game.ui.understudy import Understudy


class Seating:
    def __init__(self, app: App, understudy: Understudy, drive: Callable[[], Drive]) -> None:
        self._app, self.understudy, self._drive = app, understudy, drive
        self.seat = understudy.seat
        self.ai_wanted = False  # asked for, but still loading
        self.reloading = False
        self.broken = False  # a person has the seat only because its plug-in failed

    def stand_by(self) -> None:
        if not (self.understudy.agent or self.understudy.loading):
            self.understudy.load_chosen(self._loaded)

    def swap(self) -> None:
        if self._drive().drivers[self.seat]:
            self.take_back()
        elif self.understudy.loading:
            self.ai_wanted = not self.ai_wanted
        elif self.understudy.agent:
            self._let_drive(self.understudy.agent)

    def take_back(self) -> None:
        if self._drive().drivers[self.seat]:
            self.ai_wanted = False
            self._drive().take_back(self.seat)
            self._app.speaker.play("you_drive")

    def pick(self) -> None:
        game = self._drive().match.course.game
        self._app.push(Picker(self._app, game, self.hand_to, self.understudy.agent_seat))

    def hand_to(self, name: str) -> None:
        """Load an agent, and let it drive as soon as it can."""
        self.ai_wanted, self.reloading = True, False
        if name != self.understudy.plugin:
            self.understudy.plugin = ""
        self.understudy.load(name, self._loaded, self._failed, self._broke)

    def reload(self) -> None:
        """Against a rival, a plug-in that was only standing by does not take a person's seat."""
        drive, name = self._drive(), self.understudy.plugin
        if name and drive.versus and not (drive.drivers[self.seat] or self.broken):
            self.understudy.load(name, self._loaded)
        elif name:
            self.hand_to(name)
            self.reloading = True

    def _let_drive(self, agent: Agent) -> None:
        self.ai_wanted = self.broken = False
        self._drive().hand_to(agent, self.seat)
        self._app.speaker.play("ai_drives")

    def _loaded(self, agent: Agent) -> None:
        self.reloading = False
        if self.ai_wanted or self._drive().drivers[self.seat]:
            self._let_drive(agent)

    def _broke(self, error: PluginError) -> None:
        self.take_back()
        self._failed()
        self._drive().fault = self.seat, error

    def _failed(self) -> None:
        self.ai_wanted = self.reloading = False
        self._drive().ease_in()
        self.stand_by()
