"""The brain view in a game, where it also serves as the coach."""

from functools import partial
from typing import Any

from pygame import Rect, Surface

from neurocade.ai.screens.brain.monitor import Adviser, AgentMonitor
from neurocade.ai.screens.brain.overlay import draw_decision, draw_rivals
from neurocade.ai.screens.brain.panel import PANEL_HEIGHT, PANEL_WIDTH, Panel, draw_openers
from neurocade.ai.screens.brain.spec import RivalNote, brain_spec
from neurocade.ai.spec import find_role
from neurocade.game.agents import SOMEBODY, Agent, Explanation
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.records import copy_of
from neurocade.game.ladder import ladder_of
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.recording.turns import questions_of
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.widgets.scene import Hint

ACTORS: dict[Seat, int] = {PLAYER: 0, RIVAL: FIRST_RIVAL}  # whom a person in each seat steers
OTHER: dict[Seat, Seat] = {PLAYER: RIVAL, RIVAL: PLAYER}


def _moment(view: Any) -> tuple[int, int]:
    """Tells one decision from another: a team makes several in one tick."""
    return view.state.tick, view.actor


class Coach:
    """A coach says what one agent would do at each of a person's turns."""

    def __init__(self, play: Play, seat: Seat, agent: Agent) -> None:
        self._play, self._seat, self.agent = play, seat, agent
        live = play.live
        rival = (live.drivers[OTHER[seat]] or SOMEBODY) if live.versus else None
        self.adviser = Adviser(play.app, live.course, agent, rival)
        self._view: Any = None  # of the latest turn
        self.note_turn()

    def note_turn(self) -> None:
        course, state, actor = self._play.live.course, self._play.live.state, ACTORS[self._seat]
        is_asked = any(asked == actor for asked, _ in questions_of(course, state, self._seat))
        if is_asked and state.end == events.PLAYING:
            self._view = course.view(state, actor)

    def forget_turn(self) -> None:
        self._view = self.adviser.monitor.explanation = None

    def advise(self) -> None:
        if self._view:
            self.adviser.ask(self._view, self._count_help)

    def _count_help(self, explanation: Explanation) -> Explanation:
        if explanation.view.state.moves:
            self._play.live.note_coach(self.agent.card.name)
        return explanation


class BrainView(PlayExtension):
    """Shows how the agent in one seat chooses. In a seat that the person drives, it coaches."""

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
    def monitor(self) -> AgentMonitor | None:
        return self.coach.adviser.monitor if self.coach else self._driver

    @property
    def _opponent(self) -> Seat | None:
        """This is the other seat, if an agent drives it."""
        other = OTHER[self.play.own_seat]
        return other if self.play.live.drivers.get(other) else None

    def leave_game(self) -> None:
        self._dismiss_coach()
        self._driver = None

    def ticked(self, happened: int) -> None:
        if self.coach:
            self.coach.note_turn()

    def rewound(self) -> None:
        if self.coach:
            self.coach.forget_turn()
            self.coach.note_turn()

    def press(self, action: str) -> bool:
        play = self.play
        if action == "brain":
            self._toggle(play.own_seat)
        elif action == "opponent_brain" and self._opponent:
            self._toggle(self._opponent)
        elif action == "opponent_brain":
            play.app.tell("No agent is playing against you.")
        elif action == "agents" and self.coach:  # a new coach, and not a new driver
            loader = play.seats[play.own_seat].loader
            play.app.push(Picker(play.app, play.game, loader.load, loader.agent_seat, loader.name))
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        play, own = self.play, self.play.own_seat
        coaching = self.seat == own and not play.live.drivers[own]
        # A view that was left open must not disqualify the next game unasked.
        if (coaching and play.warning) or self.seat not in (own, self._opponent):
            self.seat, coaching = None, False
        if self.seat and not self._warming:
            self._warm_up()
        agent = play.seats[own].loader.agent
        if self.coach and not (coaching and self.coach.agent is agent):
            self._dismiss_coach()
        if coaching and agent and not self.coach:
            self.coach = Coach(play, own, agent)

    def draw_over_board(self, surface: Surface) -> None:
        if not self.seat:
            return
        self._follow_decisions(self.seat)  # here, as the frame's ticks have now run
        board, match = self.play.board, self.play.live.match
        if self._is_warm:
            rival, shows_intent = match.drivers.get(RIVAL), self.seat != self.play.own_seat
            self.notes = draw_rivals(surface, board, match.course, match.state, rival, shows_intent)
        if self.monitor:
            draw_decision(surface, board, self.monitor, match.state)

    def draw_over_cards(self, surface: Surface) -> None:
        play = self.play
        if not self.seat:
            hints = [self._own_hint(), *self._opponent_hints(), *self._thinking_hints()]
            # In a game that counts, the key that costs nothing comes first.
            hints.sort(key=lambda hint: bool(play.stake) and hint[0] != "opponent_brain")
            draw_openers(surface, play, play.layout, play.board.frame, hints)

    def draw_panel(self, surface: Surface, panel: Rect) -> None:
        if self.seat and self.seat != self.play.own_seat:
            driver = self.play.live.drivers[self.seat]
            rung = ladder_of(self.play.game, self.seat).get(driver.name) if driver else None
            title = rung.name if rung else "Opponent"
            hints = [("opponent_brain", "Close"), self._own_hint()]
        elif self.coach:
            title, hints = "Coach", [("brain", "Close"), ("agents", "Choose coach")]
        else:
            others = self._opponent_hints() or self._thinking_hints()
            title, hints = self._own_hint()[1], [("brain", "Close"), *others]
        self._panel.draw(surface, panel, title, self.monitor, self.notes, hints)

    def _own_hint(self) -> Hint:
        return "brain", "Brain" if self.play.live.drivers[self.play.own_seat] else "Coach"

    def _opponent_hints(self) -> list[Hint]:
        if not self._opponent:
            return []
        return [("opponent_brain", "Its brain" if self.play.live.attended else "Rival's brain")]

    def _thinking_hints(self) -> list[Hint]:
        agent = self.play.live.agent_in(self.play.own_seat)
        if agent and agent.card.is_thinking:
            return [("think", "Stop thinking")]
        return [("think", "Think ahead")] if agent and agent.compiled else []

    def _toggle(self, seat: Seat) -> None:
        self.seat = None if self.seat == seat else seat
        self.play.app.speaker.play("choose" if self.seat else "back")

    def _dismiss_coach(self) -> None:
        if self.coach:
            self.coach.adviser.dismiss()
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
        """Explain the coming decision if it may be foreseen, and else the latest."""
        match, shown = self.play.live.match, monitor.explanation
        if self._may_foresee(seat):
            view = match.course.view(match.state, ACTORS[seat])
            if shown and _moment(shown.view) == _moment(view):
                return shown
            if foreseen := monitor.agent.foresee(view):
                return foreseen
        if not (decision := match.decisions.get(seat)):
            return None
        is_shown = shown and _moment(shown.view) == _moment(decision.view)
        return shown if is_shown else monitor.agent.explain(*decision)

    def _may_foresee(self, seat: Seat) -> bool:
        """An answer is shown ahead of its move, but never to a person who plays against it."""
        live = self.play.live
        if live.match.over or live.attended or find_role(self.play.game, seat).team:
            return False
        return live.course.is_asking(live.state) or seat not in live.match.decisions


def opened_view(play: Play) -> BrainView:
    """Make a brain view that is open from the start, for the benchmark."""
    view = BrainView(play)
    view.press("brain")
    return view
