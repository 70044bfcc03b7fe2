"""The main menu, and the demonstration game beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from pygame import Rect, Surface

from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import default_config
from neurocade.game.games import GAMES
from neurocade.game.recording.library import Entry
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.lettering import sign, text
from neurocade.game.ui.graphics.page import draw_spinner
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.play.starting import Resuming
from neurocade.game.ui.spec import board_for, fresh_seed, game_titles, game_ui, window_course
from neurocade.game.ui.widgets.menu import GridScene, Row, in_lines
from neurocade.game.ui.widgets.scene import AppContext, Scene

TURN_SECONDS, LINGER_SECONDS = 40, 2


class Demo:
    """The AI playing by itself, one game after the other."""

    def __init__(self, app: AppContext, area: Rect) -> None:
        self._app, self._games = app, cycle(GAMES)
        self._course = window_course(default_config(), next(iter(GAMES)))
        self.live: LiveMatch | None = None
        self._seconds_left: float | None = 0  # None while the next turn is loading
        self.lay_out(area)

    @property
    def caption(self) -> str:
        if not (self.live and self.live.driver):
            return ""
        return f"{self.live.driver.name} is playing {find_game(self._course.game).title}"

    def lay_out(self, area: Rect) -> None:
        self._area, self.board = area, board_for(self._course, area, self._app.palette)

    def update(self, seconds: float) -> None:
        self.board.seconds += seconds
        if self.live:
            self.live.advance(seconds, self.board.react)
        if self._seconds_left is not None:
            if self.live and self.live.match.over:
                self._seconds_left = min(self._seconds_left, LINGER_SECONDS)
            self._seconds_left -= seconds
            if self._seconds_left <= 0:
                self._seconds_left = None
                self._load(next(self._games))

    def draw(self, surface: Surface) -> None:
        if self.live:
            self.board.draw_game(surface, self.live.match.state, self.live.fraction)
            self.board.draw_effects(surface)
        else:
            self.board.draw_level(surface)

    def _load(self, game: str) -> None:
        app, course = self._app, window_course(default_config(), game)

        def begin(agent: Agent) -> None:
            self._course, self._seconds_left = course, TURN_SECONDS
            self.live = LiveMatch(course, fresh_seed())
            self.live.hand_to(agent)
            self.live.speed = game_ui(game).demo_speed
            self.lay_out(self._area)

        AgentLoader(app, course).load("", begin)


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
        self.demo = Demo(app, app.page.rect(*DEMO_AREA))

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
        self.demo.lay_out(self.app.page.rect(*DEMO_AREA))

    def press(self, action: str) -> None:
        if action == "back":  # one Escape too many should not close the arcade
            self.focus = len(self.rows()) - 1
        else:
            super().press(action)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.demo.update(seconds)

    def draw_behind(self, surface: Surface) -> None:
        page, palette = self.app.page, self.app.palette
        self.demo.draw(surface)
        name = sign("NEUROCADE", page.px(64), palette.accent, palette.walls[0][1], palette.ai)
        put(surface, name, center=page.at(480, 70))
        motto = text("Play it yourself, or hand the controls to an AI", page.px(19), FAINT)
        put(surface, motto, center=page.at(480, 134))
        x, y = self.demo.board.frame.centerx, self.demo.board.frame.bottom + page.px(16)
        if self.app.compiler.busy:
            notice = text("First start: compiling the games, just this once", page.px(17), FAINT)
            place = put(surface, notice, center=(x + page.px(14), y))
            left = place.left - page.px(18), y
            draw_spinner(surface, left, page.px(8), palette.accent, self.app.seconds)
        else:
            put(surface, text(self.demo.caption, page.px(17), palette.ai), center=(x, y))

    def _continue_row(self) -> list[Row]:
        if not (self._saved and (summary := self._saved.summary)):
            return []
        resume = self._opener(partial(Resuming, game=summary.game, path=self._saved.path))
        value = f"{find_game(summary.game).title}, {summary.outcome.score:,}"
        return [Row("Continue", resume, value=value, colour=self.app.palette.person)]

    def _opener(self, scene: Callable[[AppContext], Scene]) -> Callable[[], None]:
        return lambda: self.app.push(scene(self.app))
