"""The main menu, and the demonstration game beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from pygame import Surface

from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import default_config
from neurocade.game.games import GAMES
from neurocade.game.recording.library import Entry
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.lettering import sign
from neurocade.game.ui.graphics.page import draw_spinner
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.play.starting import Resuming
from neurocade.game.ui.spec import fresh_seed, game_titles, game_ui, window_course
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.menu import GridScene, Row, in_lines
from neurocade.game.ui.widgets.scene import AppContext, Scene

TURN_SECONDS, LINGER_SECONDS = 40, 2  # of a demonstration, and after its game is over
FIRST_START = "First start: compiling the games, just this once"
DEMO_AREA = (432, 160, 496, 474)


class MenuEntry(NamedTuple):
    """A row of the main menu, and the scene that it opens."""

    label: str
    scene: Callable[[AppContext], Scene]


class Title(GridScene):
    """The main menu."""

    home_label = "Main menu"
    column = (36, 168, 380, 476)
    row_height = 64
    hints = (("confirm", "Select"), ("help", "Help"), ("full_screen", "Full screen"))

    def __init__(
        self, app: AppContext, leading: Sequence[MenuEntry], lesser: Sequence[MenuEntry]
    ) -> None:
        """The leading entries follow the games, two to a line. The lesser ones go below."""
        super().__init__(app)
        self._leading, self._lesser = leading, lesser
        self._saved: Entry | None = None
        self.demo, self._demo_games = GameView[LiveMatch](), cycle(GAMES)
        self.demo.show_level(window_course(default_config(), next(iter(GAMES))))
        self._turn_left: float | None = 0  # seconds, or None while the next demonstration loads

    def lines(self) -> list[list[Row]]:
        palette = self.app.palette
        colours = {game: game_ui(game).side(PLAYER, palette).colour for game in GAMES}
        games = [
            [Row(title, self._opener(partial(NewGame, game=game)), lit=True, colour=colours[game])]
            for game, title in game_titles().items()
        ]
        leading = [Row(entry.label, self._opener(entry.scene)) for entry in self._leading]
        lesser = [Row(each.label, self._opener(each.scene), small=True) for each in self._lesser]
        leave = Row("Quit", self.app.quit, small=True)
        return [self._continue_row(), *games, *in_lines(leading, 2), *in_lines([*lesser, leave], 3)]

    def shown(self) -> None:
        """A game that was just left is the first thing on offer."""
        before = self._saved and self._saved.summary
        self._saved = next(self.app.archive.saved_games(), None)
        self.focus = self.focus if (self._saved and self._saved.summary) == before else 0
        super().lay_out()

    def lay_out(self) -> None:
        super().lay_out()
        self.demo.lay_out(self.app.page.rect(*DEMO_AREA), self.app.palette)

    def press(self, action: str) -> None:
        if action == "back":  # one Escape too many should not close the arcade
            self.focus = len(self.rows()) - 1
        else:
            super().press(action)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.demo.update(seconds)
        if self._turn_left is None:
            return
        if self.demo.game and self.demo.game.match.over:
            self._turn_left = min(self._turn_left, LINGER_SECONDS)
        self._turn_left -= seconds
        if self._turn_left <= 0:
            self._turn_left = None
            course = window_course(default_config(), next(self._demo_games))
            AgentLoader(self.app, course).load("", partial(self._begin_demo, course))

    def draw_behind(self, surface: Surface) -> None:
        pen, palette = self.pen(surface), self.app.palette
        self.demo.draw(surface)
        name = sign("NEUROCADE", pen.px(64), palette.accent, palette.walls[0][1], palette.ai)
        pen.put(name, center=(480, 70))
        pen.write("Play it yourself, or hand the controls to an AI", 19, FAINT, center=(480, 134))
        board, live = self.pen(surface, self.demo.board.frame), self.demo.game
        x, y = board.middle, board.height + 16
        if self.app.compiler.busy:
            notice = board.write(FIRST_START, 17, FAINT, width=pen.width, center=(x + 14, y))
            left = board.at(notice.left - 18, y)
            draw_spinner(surface, left, pen.px(8), palette.accent, self.app.seconds)
        elif live and live.driver:
            caption = f"{live.driver.name} is playing {find_game(live.course.game).title}"
            board.write(caption, 17, palette.ai, center=(x, y))

    def _begin_demo(self, course: Course, agent: Agent) -> None:
        live, self._turn_left = LiveMatch(course, fresh_seed()), TURN_SECONDS
        live.hand_to(agent)
        live.speed = game_ui(course.game).demo_speed
        self.demo.show(live)

    def _continue_row(self) -> list[Row]:
        if not (self._saved and (summary := self._saved.summary)):
            return []
        resume = self._opener(partial(Resuming, game=summary.game, path=self._saved.path))
        value = f"{find_game(summary.game).title}, {summary.outcome.score:,}"
        return [Row("Continue", resume, value=value, colour=self.app.palette.person)]

    def _opener(self, scene: Callable[[AppContext], Scene]) -> Callable[[], None]:
        return lambda: self.app.push(scene(self.app))
