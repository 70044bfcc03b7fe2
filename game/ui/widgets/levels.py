"""Choosing a level in a menu: its preview, and the rows for the seed of a generated one."""

import string
from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Surface

from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.levels import MAX_LEVEL_SEED, level_files
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.spec import fresh_seed, window_course
from neurocade.game.ui.widgets.dialogs import Prompt
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

Area = tuple[int, int, int, int]  # in page units
PREVIEW: Area = (464, 116, 470, 510)


def draw_problem(surface: Surface, scene: MenuScene, area: Area, problem: str) -> None:
    panel = scene.draw_panel(surface, *area)
    panel.paragraph(problem, 19, scene.app.palette.warning, panel.width - 40, center=panel.centre)


class Preview:
    """Loads a level in the background, and draws it beside a menu."""

    def __init__(self, scene: MenuScene, area: Area = PREVIEW) -> None:
        self._scene, self._area = scene, area
        self._view = GameView[Any]()
        self.problem = ""  # why there is no course

    @property
    def course(self) -> Course | None:
        return self._view.course

    def load(self, config: Config, game: str) -> None:
        self.load_from(partial(window_course, config, game))

    def load_from(self, read: Callable[[], Course]) -> None:
        self._scene.app.jobs.start((self._scene, "preview"), read, self._show, self._refuse)

    def draw(self, surface: Surface) -> None:
        app = self._scene.app
        if self.course:
            self._view.lay_out(app.page.rect(*self._area), app.palette)
            self._view.board.seconds = app.seconds
            self._view.draw(surface)
            level, board = self.course.level, self._scene.pen(surface, self._view.board.frame)
            size = f"{level.width} × {level.height}"
            board.write(size, 17, FAINT, midtop=(board.middle, board.height + 4))
        elif self.problem:
            draw_problem(surface, self._scene, self._area, self.problem)

    def _show(self, course: Course) -> None:
        self._view.show_level(course)
        self.problem = ""

    def _refuse(self, problem: str) -> None:
        self._view.show_level(None)
        self.problem = problem


PREFIX = "random:"


def level_names(game: str) -> dict[str, str]:
    return {name: name[:1].upper() + name[1:] for name in level_files(game)}


def seed_in(words: str) -> int | None:
    """Returns the seed in `random:SEED`, or None if the words are anything else."""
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
        app.push(Prompt(app, "Level number", str(seed), longest, accept, string.digits))

    note = "The same number gives the same level on any computer."
    return [
        Row("Roll another", lambda: choose(fresh_seed())),
        Row("Number", ask, value=str(seed), note=note),
    ]
