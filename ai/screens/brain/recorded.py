"""The brain view in a recording, which holds only moves, so that an agent is asked again."""

from functools import partial
from typing import Any

from pygame import Rect, Surface

from neurocade.ai.screens.brain.monitor import Adviser
from neurocade.ai.screens.brain.overlay import draw_decision, draw_rivals
from neurocade.ai.screens.brain.panel import PANEL_HEIGHT, PANEL_WIDTH, Panel, draw_openers
from neurocade.ai.screens.brain.spec import RivalNote, brain_spec
from neurocade.game.agents import SOMEBODY, Agent, Explanation
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.records import copy_of
from neurocade.game.difficulty import difficulties_of, read_difficulty
from neurocade.game.handicaps import overruled
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.recording.timeline import LONGEST_STEP, PERSON
from neurocade.game.recording.turns import RecordedTurn, turns_of
from neurocade.game.ui.play.agent_loader import AgentLoader, safe_names
from neurocade.game.ui.replay.viewer import BRAIN_KEYS, Viewer
from neurocade.game.ui.widgets.scene import Hint

KEYS = {seat: action for action, seat in BRAIN_KEYS.items()}
AS_RECORDED = "This was its move, by a handicap or for a reason that is not recorded."


class RecordingBrainView:
    """Asks the agent that drove a seat. For a person, or an agent that has gone, the coach."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._playback = viewer, viewer.playback
        self._panel, self._spec = Panel(viewer, viewer.game), brain_spec(viewer.game)
        timeline = viewer.playback.timeline
        self._loaders = {
            seat: AgentLoader(viewer.app, timeline.course, seat)
            for seat in KEYS
            if seat == PLAYER or timeline.driver_at(timeline.end, seat) is not None
        }
        self.seat: Seat | None = None  # whose brain is shown
        self.height = PANEL_HEIGHT
        self.adviser: Adviser | None = None
        # By seat and driver, the agent to ask. It is None until they have been listed.
        self._agents: dict[tuple[Seat, str], str] | None = None
        self._asked: str | None = None  # the agent that is loaded or loading; "" is the coach
        self._turn: RecordedTurn | None = None  # the seat's latest
        self._seen = -1  # the tick

    @property
    def width(self) -> int:
        return PANEL_WIDTH if self.seat else 0

    def toggle(self, seat: Seat) -> None:
        app = self._viewer.app
        if seat not in self._loaders:
            app.tell("Nobody had the rival's seat in this game.")
            return
        self.close()
        self.seat = None if self.seat == seat else seat
        self._asked, self._turn, self._seen = None, None, -1
        app.speaker.play("choose" if self.seat else "back")
        if self._agents is None:
            work = partial(self._prepare, copy_of(self._playback.state))
            app.jobs.start((self._viewer, "brain view"), work, self._prepared, app.warn)

    def close(self) -> None:
        if self.adviser:
            self.adviser.dismiss()
        self.adviser = None
        for loader in self._loaders.values():
            loader.close()

    def draw(self, surface: Surface, room: Rect) -> None:
        viewer, playback, board = self._viewer, self._playback, self._viewer.view.board
        others = [self._hint(seat) for seat in self._loaders if seat != self.seat]
        if not self.seat:
            draw_openers(surface, viewer, viewer.layout, board.frame, others)
            return
        notes: list[RivalNote] = []
        if self._agents is not None:
            self._follow(self.seat, self._agents.get((self.seat, self._driver(self.seat)), ""))
            rival = playback.timeline.driver_at(playback.tick, RIVAL)
            course, shows_intent = playback.course, self.seat == RIVAL
            notes = draw_rivals(surface, board, course, playback.state, rival, shows_intent)
        monitor = self.adviser.monitor if self.adviser else None
        if monitor:
            draw_decision(surface, board, monitor, playback.state)
        title = "Coach" if self._asked == "" else "Rival" if self.seat == RIVAL else "Brain"
        self._panel.draw(
            surface, room, title, monitor, notes, [(KEYS[self.seat], "Close"), *others]
        )

    def _driver(self, seat: Seat) -> str:
        return self._playback.timeline.driver_at(self._playback.tick, seat) or PERSON

    def _hint(self, seat: Seat) -> Hint:
        noun = "brain" if self._driver(seat) else "coach"
        return KEYS[seat], noun.title() if seat == PLAYER else f"Rival's {noun}"

    def _prepare(self, state: Any) -> dict[tuple[Seat, str], str]:
        """A difficulty's agent is asked without its handicaps, whose dice are not recorded."""
        app, course, agents = self._viewer.app, self._playback.course, {}
        self._spec.warm_up(state, course.level_at(state))
        config = app.preferences.config
        for seat in self._loaders:
            for name in safe_names(app, course, seat):
                agents[seat, name] = name
            for name in difficulties_of(config, course.game, seat):
                agents[seat, name] = read_difficulty(config, course.game, name, seat).agent
        return agents

    def _prepared(self, agents: dict[tuple[Seat, str], str]) -> None:
        self._agents = agents

    def _follow(self, seat: Seat, agent: str) -> None:
        if agent != self._asked:
            self.close()
            self._asked = agent
            if agent:
                self._loaders[seat].load(agent, self._take_agent)
            else:
                self._loaders[seat].load_chosen(self._take_agent)
        self._find_turn(seat)
        if self.adviser and self._turn:
            self.adviser.ask(self._turn.view, partial(self._as_recorded, self._turn))
        elif self.adviser:
            self.adviser.monitor.explanation = None

    def _find_turn(self, seat: Seat) -> None:
        """A frame can pass over the tick at which an agent chooses, so look back for it."""
        tick, seen = self._playback.tick, self._seen
        if tick == seen:
            return
        if not 0 < tick - seen <= LONGEST_STEP:
            self._turn, seen = None, max(-1, tick - LONGEST_STEP)
        self._seen, steers_one = tick, not self._driver(seat)
        for turn in turns_of(self._playback.timeline, range(seen + 1, tick + 1), seat):
            if turn.view.actor <= FIRST_RIVAL or not steers_one:
                self._turn = turn

    def _as_recorded(self, turn: RecordedTurn, explanation: Explanation) -> Explanation:
        """A driver that is asked again may now choose otherwise, but its real move is shown."""
        if not self._asked or turn.move == explanation.move or turn.move not in turn.view.legal:
            return explanation
        return overruled(explanation, turn.move, AS_RECORDED)

    def _take_agent(self, agent: Agent) -> None:
        rival = SOMEBODY if RIVAL in self._loaders else None
        self.adviser = Adviser(self._viewer.app, self._playback.course, agent, rival)
