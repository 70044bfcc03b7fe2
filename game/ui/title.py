"""The main menu, and the demonstration game beside it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import cycle
from operator import itemgetter
from typing import NamedTuple

from pygame import Surface

from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import default_config
from neurocade.game.games import GAMES
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.lettering import sign
from neurocade.game.ui.graphics.page import draw_spinner
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.play.starting import Resuming
from neurocade.game.ui.replay.shelves import Recordings
from neurocade.game.ui.spec import fresh_seed, game_titles, game_ui, window_course
from neurocade.game.ui.system.record import all_ladders
from neurocade.game.ui.versus.opponents import Opponents
from neurocade.game.ui.versus.starting import continue_match, standing_of
from neurocade.game.ui.widgets.dialogs import Question
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.menu import GridScene, MenuScene, Row, in_lines
from neurocade.game.ui.widgets.scene import AppContext, Scene

TURN_SECONDS, LINGER_SECONDS = 40, 2  # of a demonstration, and after its game is over
FIRST_START = "First start: compiling the games, just this once"
DEMO_AREA = (432, 160, 496, 474)


class MenuEntry(NamedTuple):
    """A row of the main menu, and the scene that it opens."""

    label: str
    scene: Callable[[AppContext], Scene]


def _row_for(app: AppContext, entry: MenuEntry, small: bool = False) -> Row:
    return Row(entry.label, lambda: app.push(entry.scene(app)), small=small)


class YourGames(MenuScene):
    """Leads to what played games leave behind."""

    title, title_y = "Your games", 200
    column = (280, 280, 400, 240)
    row_height = 64

    def rows(self) -> list[Row]:
        menus = HighScores, Recordings
        return [_row_for(self.app, MenuEntry(menu.title, menu)) for menu in menus]


class Title(GridScene):
    """The main menu."""

    home_label = "Main menu"
    column = (36, 168, 380, 466)
    row_height = 96
    hints = (
        ("confirm", "Select"),
        ("help", "Help"),
        ("full_screen", "Full screen"),
        ("back", "Quit"),
    )

    def __init__(
        self, app: AppContext, leading: Sequence[MenuEntry], lesser: Sequence[MenuEntry]
    ) -> None:
        """The leading entries follow Versus, two to a line. The lesser ones go below."""
        super().__init__(app)
        self._leading, self._lesser = leading, lesser
        self._continue: list[Row] = []
        self._left_at: datetime | None = None  # when that game was left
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
        versus = Row(Opponents.home_label, self._opener(Opponents), lit=True, colour=palette.ai)
        leading = [_row_for(self.app, entry) for entry in self._leading]
        lesser = [_row_for(self.app, entry, small=True) for entry in self._lesser]
        return [self._continue, *games, [versus], *in_lines(leading, 2), *in_lines(lesser, 3)]

    def shown(self) -> None:
        """A game that was just left is the first thing on offer."""
        latest = max(self._left_games(), key=itemgetter(0), default=None)
        left_at, self._continue = (latest[0], [latest[1]]) if latest else (None, [])
        self.focus, self._left_at = self.focus if left_at == self._left_at else 0, left_at
        super().shown()

    def lay_out(self) -> None:
        super().lay_out()
        self.demo.lay_out(self.app.page.rect(*DEMO_AREA), self.app.palette)

    def press(self, action: str) -> None:
        if action == "back":  # one Escape too many should not close the arcade
            self.app.push(Question(self.app, "Leave Neurocade?", "Quit", self.app.quit))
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
            caption = f"The AI is playing {find_game(live.course.game).title}"
            board.write(caption, 17, palette.ai, center=(x, y))

    def _begin_demo(self, course: Course, agent: Agent) -> None:
        live, self._turn_left = LiveMatch(course, fresh_seed()), TURN_SECONDS
        live.hand_to(agent)
        live.speed = game_ui(course.game).demo_speed
        self.demo.show(live)

    def _left_games(self) -> Iterator[tuple[datetime, Row]]:
        """Find the last saved game and the open matches, each with the time that it was left."""
        app = self.app
        row = partial(Row, "Continue", colour=app.palette.person)
        if (saved := next(app.archive.saved_games(), None)) and (summary := saved.summary):
            resume = self._opener(partial(Resuming, game=summary.game, path=saved.path))
            value = f"{find_game(summary.game).title}, {summary.outcome.score:,}"
            yield summary.made, row(resume, value=value)
        for ladder in all_ladders():
            if match := app.record.on(ladder).match:
                resume = partial(continue_match, app, ladder)
                yield match.played, row(resume, value=f"vs {standing_of(ladder, match)}")

    def _opener(self, scene: Callable[[AppContext], Scene]) -> Callable[[], None]:
        return lambda: self.app.push(scene(self.app))
