"""A level beside the menu that chooses it."""

from functools import partial

from pygame import Surface

from neurocade.game.core.config import Config
from neurocade.game.spec import Course
from neurocade.game.ui.assets import FAINT
from neurocade.game.ui.board import Board
from neurocade.game.ui.games import board_for, window_course
from neurocade.game.ui.lettering import paragraph, text
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put

Area = tuple[int, int, int, int]  # in page units


def draw_problem(surface: Surface, scene: MenuScene, area: Area, problem: str) -> None:
    page, panel = scene.app.page, scene.draw_panel(surface, *area)
    words = paragraph(problem, page.px(19), scene.app.palette.warning, panel.width - page.px(40))
    put(surface, words, center=panel.center)


class Preview:
    def __init__(self, scene: MenuScene, area: Area) -> None:
        self._scene, self._area = scene, area
        self.course: Course | None = None
        self.problem = ""  # why there is no course
        self._board: Board | None = None

    def load(self, config: Config, game: str) -> None:
        work = partial(window_course, config, game)
        self._scene.app.jobs.start((self._scene, "preview"), work, self._show, self._refuse)

    def lay_out(self) -> None:
        app, course = self._scene.app, self.course
        self._board = board_for(course, app.page.rect(*self._area), app.palette) if course else None

    def draw(self, surface: Surface) -> None:
        app = self._scene.app
        if self._board and self.course:
            self._board.seconds = app.seconds
            self._board.draw_level(surface)
            level, frame = self.course.level, self._board.frame
            size = text(f"{level.width} × {level.height}", app.page.px(17), FAINT)
            put(surface, size, midtop=(frame.centerx, frame.bottom + app.page.px(4)))
        elif self.problem:
            draw_problem(surface, self._scene, self._area, self.problem)

    def _show(self, course: Course) -> None:
        self.course, self.problem = course, ""
        self.lay_out()

    def _refuse(self, problem: str) -> None:
        self.course, self.problem, self._board = None, problem, None
