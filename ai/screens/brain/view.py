"""The brain view, in a game and in a recording."""

from functools import partial
from typing import Any

from pygame import Rect, Surface

from neurocade.ai.screens.brain.coach import Coach, CoachOffer
from neurocade.ai.screens.brain.drawing import draw_arrows, draw_path, draw_saliency
from neurocade.ai.screens.brain.monitor import Adviser, AgentMonitor
from neurocade.ai.screens.brain.panel import PANEL_HEIGHT, PANEL_WIDTH, Panel, draw_opener
from neurocade.ai.screens.brain.spec import RivalNote, brain_spec
from neurocade.ai.spec import find_role
from neurocade.game.agents import Agent, Explanation
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.records import copy_of
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.recording.timeline import LONGEST_STEP, PERSON
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.agent_loader import AgentLoader, safe_names
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.replay.viewer import Viewer
from neurocade.game.ui.widgets.scene import Hint


def _draw_move(surface: Surface, board: BoardRenderer, monitor: AgentMonitor, state: Any) -> None:
    """The latest decision's path and arrows, for as long as they hold."""
    explanation, colour = monitor.explanation, board.palette.ai
    if explanation is None or state.end != events.PLAYING:
        return
    view, spec = explanation.view, brain_spec(explanation.view.game)
    if not spec.shows_move(view, state):
        return
    is_made = state.tick != view.state.tick and not spec.moves_take_time
    if explanation.path:
        cells = explanation.path if is_made else [view.position, *explanation.path]
        draw_path(surface, board, cells, colour)
    if explanation.choice and explanation.choice.saliency is not None:
        draw_saliency(surface, board, explanation.choice.saliency)
    if not is_made:
        place = spec.arrow_place(board, view)
        draw_arrows(surface, board, place, monitor.shades(), explanation.move, colour)


def _moment(view: Any) -> tuple[int, int]:
    """Tells one decision from another: a team makes several in one tick."""
    return view.state.tick, view.actor


class BrainView(PlayExtension):
    """Shows how the agent in one seat chooses. While a person drives, it is coach mode."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.seat: Seat | None = None  # whose brain is shown
        self.coach: Coach | None = None
        self.notes: list[RivalNote] = []
        self._driver: AgentMonitor | None = None
        self._panel, self._spec = Panel(play, play.game), brain_spec(play.game)
        self._warming = self._is_warm = False

    @property
    def panel_width(self) -> int:
        return PANEL_WIDTH if self.seat else 0

    @property
    def panel_height(self) -> int:
        return PANEL_HEIGHT

    @property
    def holds_clock(self) -> bool:
        return bool(self.coach and self.coach.holds_clock)

    @property
    def banner(self) -> str:
        return "The coach is looking back" if self.coach and self.coach.keeps_waiting else ""

    @property
    def monitor(self) -> AgentMonitor | None:
        return self.coach.monitor if self.coach else self._driver

    def leave_game(self) -> None:
        self._dismiss_coach()
        self._driver = None

    def ticked(self, happened: int) -> None:
        if self.coach and not self.play.live.driver:
            self.coach.ticked(happened)

    def rewound(self) -> None:
        if self.coach:
            self.coach.rewound()

    def press(self, action: str) -> bool:
        if action == "brain":
            self.seat = self._next_seat()
            self.play.app.speaker.play("choose" if self.seat else "back")
            return True
        if action == "agents" and self.coach:  # a new coach, and not a new driver
            app, loader = self.play.app, self.play.loader
            app.push(Picker(app, self.play.game, loader.load, loader.agent_seat, loader.name))
            return True
        return False

    def update(self, seconds: float) -> None:
        live, agent = self.play.live, self.play.loader.agent
        if self.seat == RIVAL and not live.drivers.get(RIVAL):
            self.seat = PLAYER
        if self.seat and not self._warming:
            self._warm_up()
        coaching = self.seat == PLAYER and not live.driver
        if self.coach and not (coaching and self.coach.agent is agent):
            self._dismiss_coach()
        if coaching and agent and not self.coach:
            self.coach = Coach(self.play, agent)
        if self.coach and (point := self.coach.verdict(seconds)):
            self.play.app.push(CoachOffer(self.play, self.coach.monitor, point))

    def draw_over_board(self, surface: Surface) -> None:
        if not self.seat:
            return
        self._follow_decisions(self.seat)  # here, as the frame's ticks have now run
        board, match = self.play.board, self.play.live.match
        if self._is_warm:
            rival = match.drivers.get(RIVAL)
            self.notes = self._spec.rival_notes(
                match.state, match.course.level_at(match.state), rival
            )
            self._spec.draw_notes(surface, board, match.state, self.notes)
        if self.monitor:
            _draw_move(surface, board, self.monitor, match.state)

    def draw_over_cards(self, surface: Surface) -> None:
        play = self.play
        if not self.seat:
            words = "Brain" if play.live.driver else "Coach"
            draw_opener(surface, play, play.layout, play.board.frame, words)

    def draw_panel(self, surface: Surface, panel: Rect) -> None:
        driven = self.seat and self.play.live.drivers[self.seat]
        title = "Rival" if self.seat == RIVAL else "Brain" if driven else "Coach"
        hints: list[Hint] = [("brain", "Rival's brain" if self._next_seat() else "Close")]
        if self.coach:
            hints.append(("agents", "Choose coach"))
        self._panel.draw(surface, panel, title, self.monitor, self.notes, hints)

    def _next_seat(self) -> Seat | None:
        if self.seat is None:
            return PLAYER
        return RIVAL if self.seat == PLAYER and self.play.live.drivers.get(RIVAL) else None

    def _dismiss_coach(self) -> None:
        if self.coach:
            self.coach.dismiss()
        self.coach = None

    def _warm_up(self) -> None:
        app, match = self.play.app, self.play.live.match

        def ready(_: None) -> None:
            self._is_warm = True

        self._warming = True
        work = partial(self._spec.warm_up, copy_of(match.state), match.course.level_at(match.state))
        app.jobs.start((self.play, "brain view"), work, ready, app.warn)

    def _follow_decisions(self, seat: Seat) -> None:
        match, agent = self.play.live.match, self.play.live.agent_in(seat)
        if self.coach:
            self.coach.advise()
        if not agent:
            self._driver = None
            return
        if not self._driver or self._driver.agent is not agent:
            self._driver = AgentMonitor(agent)
        explanation = self._current_explanation(self._driver, seat)
        if explanation is None:
            self._driver.explanation = None
        elif explanation is not self._driver.explanation:
            self._driver.take(explanation, match.course.ticks_per_second(match.state))

    def _current_explanation(self, monitor: AgentMonitor, seat: Seat) -> Explanation | None:
        """Explain the coming decision if the agent can foresee it, and else the latest."""
        match, shown = self.play.live.match, monitor.explanation
        if self._is_about_to_choose(seat):
            view = match.course.view(match.state, 0 if seat == PLAYER else FIRST_RIVAL)
            if shown and _moment(shown.view) == _moment(view):
                return shown
            if foreseen := monitor.agent.foresee(view):
                return foreseen
        if not (decision := match.decisions.get(seat)):
            return None
        is_shown = shown and _moment(shown.view) == _moment(decision.view)
        return shown if is_shown else monitor.agent.explain(*decision)

    def _is_about_to_choose(self, seat: Seat) -> bool:
        """Then a network's answer is shown ahead of its move, which may end in the same tick."""
        match = self.play.live.match
        if match.over or find_role(self.play.game, seat).team:
            return False
        return match.course.is_asking(match.state) or seat not in match.decisions


def opened_view(play: Play) -> BrainView:
    """Make a brain view that is open from the start, for the benchmark."""
    view = BrainView(play)
    view.press("brain")
    return view


class RecordingBrainView:
    """A recording holds only moves, so the agent that drove is asked again.

    For a person, or an agent that has gone, the coach is asked.
    """

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._playback = viewer, viewer.playback
        self._loader = AgentLoader(viewer.app, viewer.playback.course)
        self._panel, self._spec = Panel(viewer, viewer.game), brain_spec(viewer.game)
        self.width, self.height = 0, PANEL_HEIGHT
        self.adviser: Adviser | None = None
        self._loadable: set[str] | None = None  # agents' names, once they have been listed
        self._driver: str | None = None  # the driver for whom the adviser was chosen
        self._position: Any = None  # the latest at which an agent would choose
        self._seen = -1  # the tick

    def toggle(self) -> None:
        app, playback = self._viewer.app, self._playback
        self.width = 0 if self.width else PANEL_WIDTH
        app.speaker.play("choose" if self.width else "back")
        if self._loadable is None:
            work = partial(self._prepare, copy_of(playback.state))
            app.jobs.start((self._viewer, "brain view"), work, self._prepared, app.warn)

    def close(self) -> None:
        self._dismiss()
        self._loader.close()

    def draw(self, surface: Surface, room: Rect) -> None:
        viewer, playback, board = self._viewer, self._playback, self._viewer.view.board
        driver = playback.timeline.driver_at(playback.tick) or PERSON
        if not self.width:
            words = "Brain" if driver else "Coach"
            draw_opener(surface, viewer, viewer.layout, board.frame, words)
            return
        self._follow(driver)
        monitor, notes = self.adviser.monitor if self.adviser else None, self._notes()
        self._spec.draw_notes(surface, board, playback.state, notes)
        if monitor:
            _draw_move(surface, board, monitor, playback.state)
        title = "Brain" if driver and (not monitor or monitor.card.name == driver) else "Coach"
        self._panel.draw(surface, room, title, monitor, notes, [("brain", "Close")])

    def _prepare(self, state: Any) -> set[str]:
        course = self._playback.course
        self._spec.warm_up(state, course.level)
        return safe_names(self._viewer.app.registry, course.game, self._loader.agent_seat)

    def _prepared(self, names: set[str]) -> None:
        self._loadable = names

    def _follow(self, driver: str) -> None:
        if self._loadable is None:
            return
        driver = driver if driver in self._loadable else PERSON
        if driver != self._driver:
            self._driver = driver
            self._dismiss()
            if driver:
                self._loader.load(driver, self._take_agent)
            else:
                self._loader.load_chosen(self._take_agent)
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

    def _notes(self) -> list[RivalNote]:
        playback = self._playback
        if self._loadable is None:
            return []
        rival = playback.timeline.driver_at(playback.tick, RIVAL)
        return self._spec.rival_notes(
            playback.state, playback.course.level_at(playback.state), rival
        )

    def _take_agent(self, agent: Agent) -> None:
        self.adviser = Adviser(self._viewer.app, self._playback.course, agent)

    def _dismiss(self) -> None:
        if self.adviser:
            self.adviser.dismiss()
        self.adviser = None
