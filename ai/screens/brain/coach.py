"""Coach mode: an agent advises while a person drives, and after a death finds the turning point.

That is the last moment at which the agent would have moved otherwise, and lived. A moment that
left the person time to react is preferred to a later one.
"""

from collections import deque
from functools import partial
from typing import Any, NamedTuple

from pygame import Surface

from neurocade.ai.screens.brain.drawing import Cell, draw_arrows, draw_path
from neurocade.ai.screens.brain.monitor import Adviser, AgentMonitor
from neurocade.ai.screens.brain.panel import PANEL_HEIGHT, PANEL_WIDTH, Panel
from neurocade.ai.screens.brain.spec import brain_spec
from neurocade.game.agents import Agent, Explanation
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import copy_of
from neurocade.game.match import Match
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import FAINT, TEXT
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.hud import HudLayout, make_room
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.spec import board_for
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import Scene

LOOK_BACK = 80  # moves
REACTION_SECONDS = 1
OUTLIVE = 40  # moves past the person's death, so that merely putting it off does not count
DEATH_SECONDS, CRASH_SECONDS = 1.7, 0.9  # to watch a life end, or the game
TRAIL = 24  # cells shown of the agent's way out


class TurningPoint(NamedTuple):
    """A position, the move that the person made there, and the one that the agent would make."""

    state: Any
    moves_ago: int
    own_move: Direction | None  # None for standing still
    own_trail: list[Cell]  # from there to the death
    better_move: Direction
    better_trail: list[Cell]
    explanation: Explanation  # of the better move


class PositionHistory:
    """The positions of this life at which an agent would have been asked, oldest first."""

    def __init__(self) -> None:
        self.states: deque[Any] = deque(maxlen=LOOK_BACK)

    def note(self, course: Course, state: Any) -> None:
        while self.states and self.states[-1].tick >= state.tick:  # seen already, or rewound
            self.states.pop()
        if course.is_asking(state) and state.end == events.PLAYING:
            self.states.append(copy_of(state))


def find_turning_point(
    course: Course, seed: int, states: list[Any], agent: Agent, rival: Agent | None = None
) -> TurningPoint | None:
    """`states` are a life's positions, then the death. The agent plays on from each in turn."""
    views = [course.view(state) for state in states]
    too_late = states[-1].tick - REACTION_SECONDS * course.ticks_per_second(states[-1])
    for index in sorted(range(len(states) - 1), key=lambda n: (states[n].tick > too_late, -n)):
        moves_ago, (before, after) = len(states) - 1 - index, views[index : index + 2]
        died_moving = moves_ago == 1 and after.heading in before.legal
        own_move = after.heading if after.position != before.position or died_moving else None
        match = Match(course, seed, agent, copy_of(states[index]), rival)
        happened = match.move()
        move = match.decisions[PLAYER].move
        if move is None or move == own_move or move not in before.legal or happened & events.DIED:
            continue
        told = agent.explain(before, move)
        if (trail := _survive(match, moves_ago + OUTLIVE)) is not None:
            own_trail = [view.position for view in views[index:]]
            trail = [before.position, *trail]
            return TurningPoint(states[index], moves_ago, own_move, own_trail, move, trail, told)
    return None


def _survive(match: Match, moves: int) -> list[Cell] | None:
    """The cells that the player walks, or None if it dies."""
    trail = []
    for _ in range(moves):
        trail.append(match.course.view(match.state).position)
        happened = match.move()
        if happened & events.DIED:
            return None
        if match.over or happened & events.CLEARED:
            break
    return trail


class Coach:
    """Follows a person's game for one agent, which advises and looks back after each death."""

    def __init__(self, play: Play, agent: Agent) -> None:
        self._play, self.agent = play, agent
        self.adviser = Adviser(play.app, play.live.match.course, agent, self._count_help)
        self.monitor = self.adviser.monitor
        self._history = PositionHistory()
        self._looking_back = False
        self._died_at: int | None = None  # the tick, until the person has had the verdict
        self._since_death = 0.0
        self._point: TurningPoint | None = None
        self._history.note(play.live.match.course, play.live.match.state)

    @property
    def holds_clock(self) -> bool:
        over = self._play.live.match.over
        return self._died_at is not None and (over or self._since_death > DEATH_SECONDS)

    @property
    def keeps_waiting(self) -> bool:
        return self._looking_back and self._since_death > DEATH_SECONDS

    def ticked(self, happened: int) -> None:
        live = self._play.live
        self._history.note(live.match.course, live.match.state)
        if happened & events.DIED:
            self._look_back()
        if happened & (events.DIED | events.CLEARED):
            self._history.states.clear()

    def rewound(self) -> None:
        match = self._play.live.match
        self._died_at, self._since_death = None, 0
        self._history.note(match.course, match.state)
        if not self._history.states:
            self.monitor.explanation = None

    def advise(self) -> None:
        if self._history.states:
            self.adviser.ask(self._history.states[-1])

    def verdict(self, seconds: float) -> TurningPoint | None:
        """Call it every frame. It gives a turning point once, when the death has been seen."""
        match = self._play.live.match
        if self._died_at is None:
            return None
        self._since_death += seconds
        pause = CRASH_SECONDS if match.over else DEATH_SECONDS
        if self._looking_back or self._since_death < pause:
            return None
        self._died_at = None
        if not self._point and not self.adviser.failed:
            self._play.app.tell(f"{self.agent.card.name} finds no way out in your last moves.")
        return self._point

    def dismiss(self) -> None:
        self.adviser.dismiss()
        self._play.app.jobs.forget(self)

    def _count_help(self, explanation: Explanation) -> None:
        if explanation.view.state.moves:
            self._play.live.note_coach(self.agent.card.name)

    def _fail(self, problem: str) -> None:
        self._looking_back = False
        self.adviser.fail(problem)

    def _look_back(self) -> None:
        """Look for the turning point, unless the rival is a person or a plug-in."""
        match, rival = self._play.live.match, self._play.live.agent_in(RIVAL)
        is_foreseeable = not rival.card.is_plugin if rival else RIVAL not in match.seats
        if self.adviser.failed or not is_foreseeable:
            return
        states = [*self._history.states, copy_of(match.state)]
        agent, rival = self.agent.copy(), rival.copy() if rival else None
        work = partial(find_turning_point, match.course, match.seed, states, agent, rival)
        self._died_at, self._since_death = int(match.state.tick), 0
        self._looking_back, self._point = True, None
        self._play.app.jobs.start((self, "look back"), work, self._found, self._fail)

    def _found(self, point: TurningPoint | None) -> None:
        self._looking_back, self._point = False, point


def _own_words(point: TurningPoint) -> str:
    return "stood still" if point.own_move is None else f"went {point.own_move.name.lower()}"


def _ago(point: TurningPoint) -> str:
    return "At the last move" if point.moves_ago == 1 else f"{point.moves_ago} moves before the end"


class CoachOffer(MenuScene):
    """Asks whether to show the turning point."""

    title, title_y = "Coach", 204
    floats = True
    column = (310, 384, 340, 120)
    hints = (("confirm", "Select"), ("back", "Carry on"))

    def __init__(self, play: Play, coach: AgentMonitor, point: TurningPoint) -> None:
        super().__init__(play.app)
        self._play, self._coach, self.point = play, coach, point

    def rows(self) -> list[Row]:
        return [
            Row("Show me", self._show, lit=True, colour=self.app.palette.ai),
            Row("Carry on", self.app.pop),
        ]

    def draw_behind(self, surface: Surface) -> None:
        pen, point = self.pen(surface), self.point
        self.draw_panel(surface, 240, 150, 480, 376)
        words = (
            f"{_ago(point)}, you {_own_words(point)}. {self._coach.card.name} would have gone "
            f"{point.better_move.name.lower()}, and lived."
        )
        pen.paragraph(words, 21, TEXT, width=420, center=(480, 306))

    def _show(self) -> None:
        scene = TurningPointScene(self._play, self._coach, self.point)
        self.app.restack([*self.app.scenes[:-1], scene])


class TurningPointScene(Scene):
    """Shows both ways on the board. The game is untouched unless the person goes on from here."""

    def __init__(self, play: Play, coach: AgentMonitor, point: TurningPoint) -> None:
        super().__init__(play.app)
        self._play, self.point, self.game = play, point, play.game
        self._panel = Panel(self, play.game)
        self._monitor = AgentMonitor(coach.agent)
        self._monitor.trace = coach.trace.copy()
        course = play.live.match.course
        self._view = course.view(point.state)
        self._monitor.take(point.explanation, course.ticks_per_second(point.state))
        rival = play.live.match.drivers.get(RIVAL)
        self._notes = brain_spec(play.game).rival_notes(
            point.state, course.level_at(point.state), rival
        )

    @property
    def caption(self) -> str:
        return "the turning point"

    def lay_out(self) -> None:
        page = self.app.page
        room, self._room = make_room(page, page.window, PANEL_WIDTH, PANEL_HEIGHT)
        self._layout = HudLayout(page, room)
        self._board = board_for(self._play.course, self._layout.board_area, self.app.palette)

    def press(self, action: str) -> None:
        if action not in ("confirm", "ai", "restart"):
            super().press(action)
            return
        self.app.pop()
        self._play.rewind(int(self.point.state.tick))
        if action == "restart":
            self._play.press(FREEZE)
        else:
            self._play.seats[PLAYER].swap()

    def update(self, seconds: float) -> None:
        self._board.seconds += seconds

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        board, point, palette = self._board, self.point, self.app.palette
        board.draw_game(surface, point.state, 1)
        draw_path(surface, board, point.better_trail[:TRAIL], palette.ai)
        draw_path(surface, board, point.own_trail, palette.person)
        shades, place = self._monitor.shades(), brain_spec(self.game).arrow_place(board, self._view)
        draw_arrows(surface, board, place, shades, point.better_move, palette.ai)
        if (own := point.own_move) is not None:
            draw_arrows(surface, board, place, {own: 1}, own, palette.person)
        card = self._layout.cards(board.frame)[1].move_to(centery=board.frame.centery)
        self._draw_card(self.pen(surface, card))
        self._panel.draw(surface, self._room, "Coach", self._monitor, self._notes, [])

    def _draw_card(self, card: Pen) -> None:
        surface, palette, point, width = card.surface, self.app.palette, self.point, card.width - 32
        card.panel(16, palette.gold, 0.85, glow=12)
        card.neon("Turning point", 20, palette.gold, width, center=(card.middle, 36))
        lines = (
            (68, _ago(point), 15, FAINT),
            (104, f"You {_own_words(point)}.", 19, palette.person),
            (138, f"The coach goes {point.better_move.name.lower()}, and lives.", 19, palette.ai),
        )
        for y, words, size, colour in lines:
            card.paragraph(words, size, colour, width, midtop=(card.middle, y))
        first, second, third = (card.at(18, y) for y in (230, 266, 302))
        self.draw_hint(surface, ("confirm", "Let it play on"), first, palette.ai)
        self.draw_hint(surface, ("restart", "Try it yourself"), second, palette.person)
        self.draw_hint(surface, ("back", "Back"), third)
