"""Asking for a name, and asking before something is stopped or deleted."""

from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Surface

from ai import own_agents
from game.controller import PLAYER, RIVAL
from game.course import GAMES
from game.errors import NeurocadeError
from game.ui.app import App
from game.ui.assets import FAINT, FLOOR, PANEL, RULE, TEXT, WHITE, Colour
from game.ui.button_bar import FOCUSED, ButtonBar
from game.ui.lettering import paragraph, text
from game.ui.paint import plate, put
from game.ui.rows import Row

LONGEST_NAME = 32


class _Dialog(ButtonBar):
    floats, bar_y = True, 412

    def draw_box(self, surface: Surface, heading: str, words: str, y: int, colour: Colour) -> None:
        page = self.app.page
        box, width = page.rect(170, 196, 620, 290), page.px(570)
        put(surface, plate(box.size, page.px(18), PANEL, RULE), center=box.center)
        put(surface, text(heading, page.px(26), TEXT, True, width), center=page.at(480, 240))
        put(surface, paragraph(words, page.px(18), colour, width), center=page.at(480, y))


class Confirm(_Dialog):
    def __init__(
        self, app: App, question: str, detail: str, yes: str, act: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._question, self._detail, self._yes, self._act = question, detail, yes, act

    def rows(self) -> list[Row]:
        warning = self.app.palette.warning
        return [Row("Cancel", self.app.pop), Row(self._yes, self._agree, colour=warning)]

    def draw_behind(self, surface: Surface) -> None:
        self.draw_box(surface, self._question, self._detail, 326, FAINT)

    def _agree(self) -> None:
        self.app.pop()
        self._act()


class Naming(_Dialog):
    def __init__(self, app: App, name: str, use: Callable[[str], None]) -> None:
        """If `use` raises NeurocadeError, that is shown, and the typing goes on."""
        super().__init__(app)
        self.typed, self._use, self.problem = name, use, ""
        self._selected = True  # the first letter typed replaces the old name

    def rows(self) -> list[Row]:
        return [Row("Save", self._save), Row("Cancel", self.app.pop)]

    def shown(self) -> None:
        pygame.key.start_text_input()

    def hidden(self) -> None:
        pygame.key.stop_text_input()

    def take_event(self, event: pygame.Event) -> bool:
        kept = "" if self._selected else self.typed
        if event.type == pygame.TEXTINPUT:
            self._edit((kept + event.text)[: max(LONGEST_NAME, len(kept))])
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self._edit(kept[:-1])
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_RIGHT and self._selected:
            self._edit(self.typed)
        elif event.type == pygame.KEYDOWN:  # letters are not shortcuts here
            passed = (
                pygame.K_RETURN,
                pygame.K_KP_ENTER,
                pygame.K_ESCAPE,
                pygame.K_LEFT,
                pygame.K_RIGHT,
            )
            return event.key not in passed
        else:
            return super().take_event(event)
        return True

    def draw_behind(self, surface: Surface) -> None:
        page, palette = self.app.page, self.app.palette
        words = self.problem or f"Up to {LONGEST_NAME} letters, digits, spaces and dashes."
        self.draw_box(
            surface, "Name your agent", words, 368, palette.warning if self.problem else FAINT
        )
        field = page.rect(200, 278, 560, 54)
        put(surface, plate(field.size, page.px(10), FLOOR, palette.accent), center=field.center)
        name = text(self.typed, page.px(23), WHITE, False, field.width - page.px(24))
        place = name.get_rect(center=field.center)
        if self._selected:
            surface.fill(FOCUSED, place.inflate(page.px(8), page.px(2)))
        elif self.app.seconds % 1 < 0.6:
            surface.fill(palette.accent, (place.right + 1, place.top, page.px(2), place.height))
        put(surface, name, center=field.center)

    def _edit(self, typed: str) -> None:
        self.typed, self._selected, self.problem, self.focus = typed, False, "", 0

    def _save(self) -> None:
        try:
            self._use(self.typed)
        except NeurocadeError as error:
            self.problem = str(error)
            self.app.speaker.play("warning")
        else:
            self.app.pop()


def _follow(app: App, old: str, new: str) -> None:
    """Wherever it was the chosen agent."""
    for game in GAMES:
        for seat in (PLAYER, RIVAL):
            if app.preferences.chosen_agent(game, seat) == old:
                app.preferences.choose_agent(game, seat, new)


def ask_to_rename(app: App, home: Path, renamed: Callable[[Path], None]) -> None:
    def rename(typed: str) -> None:
        old = own_agents.shelf_name(home)
        new = own_agents.rename(home, typed)
        _follow(app, old, own_agents.shelf_name(new))
        renamed(new)

    app.push(Naming(app, home.name if home.is_dir() else home.stem, rename))


def ask_to_delete(app: App, home: Path) -> None:
    """The scene that asks closes with it."""
    name = own_agents.shelf_name(home)

    def delete() -> None:
        try:
            own_agents.delete(home)
        except NeurocadeError as error:
            app.warn(str(error))
        else:
            _follow(app, name, "")
            app.pop()
            app.tell(f"Deleted {name}.")

    what = "The agent, its snapshots, its curve and its checkpoint" if home.is_dir() else "Its file"
    app.push(Confirm(app, f"Delete {name}?", f"{what} will be gone for good.", "Delete", delete))
