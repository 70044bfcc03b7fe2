"""The brain view of a recording. That holds only moves, so an agent is asked again."""

from functools import partial
from typing import Any

from pygame import Rect, Surface

from neurocade.ai.screens.brain.adviser import Adviser
from neurocade.ai.screens.brain.ghost_aims import Aim, ghost_aims, rehearse_aims
from neurocade.ai.screens.brain.overlay import draw_aims, draw_thought
from neurocade.ai.screens.brain.panel import PANEL_WIDTH, Panel, draw_opener
from neurocade.game.controller import RIVAL
from neurocade.game.core import events
from neurocade.game.core.records import copy_of
from neurocade.game.recording.timeline import LONGEST_STEP, PERSON
from neurocade.game.ui.play.agent_loader import AgentLoader, safe_names
from neurocade.game.ui.play.live_match import LoadedAgent
from neurocade.game.ui.replay.viewer import Viewer


class Hindsight:
    """It asks the agent that drove. For a person, or an agent that has gone, it asks the coach."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._playback = viewer, viewer.playback
        self._loader = AgentLoader(viewer.app, viewer.playback.course)
        self._panel = Panel(viewer)
        self.width = 0
        self.adviser: Adviser | None = None
        self._on_shelf: set[str] | None = None
        self._cast: str | None = None  # the driver for whom the adviser was chosen
        self._position: Any = None  # the latest at which an agent would choose
        self._seen = -1  # the tick

    def toggle(self) -> None:
        app, playback = self._viewer.app, self._playback
        self.width = 0 if self.width else PANEL_WIDTH
        app.speaker.play("choose" if self.width else "back")
        if self._on_shelf is None:
            work = partial(self._prepare, copy_of(playback.state))
            app.jobs.start((self._viewer, "shelf"), work, self._prepared, app.warn)

    def close(self) -> None:
        self._dismiss()
        self._loader.close()

    def draw(self, surface: Surface, room: Rect) -> None:
        viewer, playback, picture = self._viewer, self._playback, self._viewer.picture
        driver = playback.timeline.driver_at(playback.tick) or PERSON
        if not self.width:
            words = "Brain" if driver else "Coach"
            draw_opener(surface, viewer, picture.layout, picture.board.frame, words)
            return
        self._follow(driver)
        mind, aims = self.adviser.mind if self.adviser else None, self._aims()
        if aims:
            draw_aims(surface, picture.board, playback.state, aims)
        if mind:
            draw_thought(surface, picture.board, mind, playback.state)
        title = "Brain" if driver and (not mind or mind.card.name == driver) else "Coach"
        self._panel.draw(surface, room, title, mind, aims, [("brain", "Close")])

    def _prepare(self, state: Any) -> set[str]:
        course = self._playback.course
        if course.game == "pacman":
            rehearse_aims(state, course.level)
        return safe_names(self._viewer.app.registry, course.game, self._loader.agent_seat)

    def _prepared(self, names: set[str]) -> None:
        self._on_shelf = names

    def _follow(self, driver: str) -> None:
        if self._on_shelf is None:
            return
        driver = driver if driver in self._on_shelf else PERSON
        if driver != self._cast:
            self._cast = driver
            self._dismiss()
            if driver:
                self._loader.load(driver, self._seat)
            else:
                self._loader.load_chosen(self._seat)
        self._find_position()
        if self.adviser and self._position is not None:
            self.adviser.ask(self._position)

    def _find_position(self) -> None:
        """A frame can pass over the tick at which an agent chooses, so look back for it."""
        playback, seen = self._playback, self._seen
        tick = self._seen = playback.tick
        oldest = max(tick - LONGEST_STEP, seen if seen <= tick else -1)
        for near in range(tick, oldest, -1):
            state = playback.state if near == tick else playback.timeline.state_at(near)
            if state.end == events.PLAYING and playback.course.is_asking(state):
                self._position = copy_of(state)
                return

    def _aims(self) -> list[Aim]:
        playback = self._playback
        if self._on_shelf is None or playback.course.game != "pacman":
            return []
        rival = playback.timeline.driver_at(playback.tick, RIVAL)
        return ghost_aims(playback.state, playback.course.level, rival)

    def _seat(self, agent: LoadedAgent) -> None:
        self.adviser = Adviser(self._viewer.app, self._playback.course, agent)

    def _dismiss(self) -> None:
        if self.adviser:
            self.adviser.dismiss()
        self.adviser = None
