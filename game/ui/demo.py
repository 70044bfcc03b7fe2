"""The AI playing by itself behind the main menu, one game after the other."""

from itertools import cycle
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from neurocade.game.core.config import default_config
from neurocade.game.games import GAMES
from neurocade.game.ui.drive import Agent, Drive, fresh_seed
from neurocade.game.ui.games import CABINETS, board_for, window_course
from neurocade.game.ui.understudy import Understudy

if TYPE_CHECKING:
    from neurocade.game.ui.app import App

TURN_SECONDS, LINGER_SECONDS = 40, 2
SPEED = {"pacman": 1, "snake": 2}


class Demo:
    def __init__(self, app: "App", area: Rect) -> None:
        self._app, self._games = app, cycle(GAMES)
        self._course = window_course(default_config(), next(iter(GAMES)))
        self.drive: Drive | None = None
        self._seconds_left: float | None = 0  # None while the next turn is loading
        self.lay_out(area)

    @property
    def caption(self) -> str:
        if not (self.drive and self.drive.driver):
            return ""
        return f"{self.drive.driver.name} is playing {CABINETS[self._course.game].title}"

    def lay_out(self, area: Rect) -> None:
        self._area, self.board = area, board_for(self._course, area, self._app.palette)

    def update(self, seconds: float) -> None:
        self.board.seconds += seconds
        if self.drive:
            self.drive.advance(seconds, self.board.react)
        if self._seconds_left is not None:
            if self.drive and self.drive.match.over:
                self._seconds_left = min(self._seconds_left, LINGER_SECONDS)
            self._seconds_left -= seconds
            if self._seconds_left <= 0:
                self._seconds_left = None
                self._load(next(self._games))

    def draw(self, surface: Surface) -> None:
        if self.drive:
            self.board.draw_game(surface, self.drive.match.state, self.drive.fraction)
            self.board.draw_effects(surface)
        else:
            self.board.draw_level(surface)

    def _load(self, game: str) -> None:
        app, course = self._app, window_course(default_config(), game)

        def choose() -> str:
            """One that does not search: an idle menu should leave the computer idle."""
            cards = app.registry.cards(game)
            return next((card.name for card in cards if not (card.searches or card.problem)), "")

        def begin(agent: Agent) -> None:
            self._course, self._seconds_left = course, TURN_SECONDS
            self.drive = Drive(course, fresh_seed())
            self.drive.hand_to(agent)
            self.drive.speed = SPEED[game]
            self.lay_out(self._area)

        understudy = Understudy(app, course)
        app.jobs.start((self, "demo"), choose, lambda name: understudy.load(name, begin), app.warn)
