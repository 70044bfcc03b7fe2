"""Choosing a level in a menu: its preview, and the rows for the seed of a generated one."""

import string
from collections.abc import Callable
from functools import partial

from pygame import Surface

from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.levels import MAX_LEVEL_SEED, level_files
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import FAINT, Palette
from neurocade.game.ui.graphics.lettering import paragraph, text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.spec import board_for, fresh_seed, window_course
from neurocade.game.ui.widgets.dialogs import Prompt
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

Area = tuple[int, int, int, int]  # in page units
PREVIEW: Area = (464, 116, 470, 510)


def draw_problem(surface: Surface, scene: MenuScene, area: Area, problem: str) -> None:
    page, panel = scene.app.page, scene.draw_panel(surface, *area)
    words = paragraph(problem, page.px(19), scene.app.palette.warning, panel.width - page.px(40))
    put(surface, words, center=panel.center)


class Preview:
    """Loads a level in the background, and draws it beside a menu."""

    def __init__(self, scene: MenuScene, area: Area = PREVIEW) -> None:
        self._scene, self._area = scene, area
        self.course: Course | None = None
        self.problem = ""  # why there is no course
        self._drawn_for: tuple[Page, Palette] | None = None  # None until a course is drawn

    def load(self, config: Config, game: str) -> None:
        self.load_from(partial(window_course, config, game))

    def load_from(self, read: Callable[[], Course]) -> None:
        self._scene.app.jobs.start((self._scene, "preview"), read, self._show, self._refuse)

    def draw(self, surface: Surface) -> None:
        app = self._scene.app
        if self.course:
            if self._drawn_for != (app.page, app.palette):
                self._drawn_for = app.page, app.palette
                self._board = board_for(self.course, app.page.rect(*self._area), app.palette)
            self._board.seconds = app.seconds
            self._board.draw_level(surface)
            level, frame = self.course.level, self._board.frame
            size = text(f"{level.width} × {level.height}", app.page.px(17), FAINT)
            put(surface, size, midtop=(frame.centerx, frame.bottom + app.page.px(4)))
        elif self.problem:
            draw_problem(surface, self._scene, self._area, self.problem)

    def _show(self, course: Course) -> None:
        self.course, self.problem, self._drawn_for = course, "", None

    def _refuse(self, problem: str) -> None:
        self.course, self.problem = None, problem


PREFIX = "random:"


def level_names(game: str) -> dict[str, str]:
    return {name: name[:1].upper() + name[1:] for name in level_files(game)}


def seed_in(words: str) -> int | None:
    """Of `random:SEED`."""
    kind, _, digits = (part.strip() for part in words.lower().partition(":"))
    is_seed = f"{kind}:" == PREFIX and digits.isdecimal() and len(digits) <= 30
    return int(digits) if is_seed and int(digits) <= MAX_LEVEL_SEED else None


def seed_rows(app: AppContext, seed: int, choose: Callable[[int], object]) -> list[Row]:
    def accept(words: str) -> None:
        typed = seed_in(words if ":" in words else PREFIX + words)
        if typed is None:
            raise NeurocadeError(f"Type a whole number from 0 to {MAX_LEVEL_SEED}.")
        choose(typed)

    def ask() -> None:
        longest = len(f"{PREFIX}{MAX_LEVEL_SEED}")
        app.push(Prompt(app, "Seed", str(seed), longest, accept, string.digits))

    note = "One seed, one level, on any computer."
    return [
        Row("Roll another", lambda: choose(fresh_seed())),
        Row("Seed", ask, value=str(seed), note=note),
    ]
