"""The start of a test game."""

from dataclasses import replace
from typing import Any

from neurocade.game.core.config import default_config
from neurocade.game.pacman.level import parse_maze
from neurocade.game.snake.level import parse_field
from neurocade.game.spec import Course
from neurocade.game.ui.app import App
from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.games import window_course
from neurocade.game.ui.scenes.starting import Starting


class TryingOut(Starting):
    """With the new-game screen's settings, but the draft for a level."""

    def __init__(self, app: App, draft: Draft, agent: str | None) -> None:
        super().__init__(app, draft.kit.game, agent)
        self._text, self._name = draft.text, draft.name or "draft"

    def read_course(self) -> Course:
        usual = {f"{self.game}.level": default_config().tree[self.game]["level"]}
        course: Any = window_course(self.app.preferences.config.updated(usual, ""), self.game)
        if self.game == "pacman":
            course = replace(course, level=parse_maze(self._text, self._name))
        else:
            wraps = bool(course.level.layout.wraps)
            course = replace(course, level=parse_field(self._text, self._name, wraps=wraps))
        tested: Course = course
        return tested
