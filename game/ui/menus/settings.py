"""The settings, key binding and help screens."""

from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import default_config
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, TEXT
from neurocade.game.ui.graphics.lettering import keycap
from neurocade.game.ui.menus.initials import InitialsEntry
from neurocade.game.ui.spec import game_titles, game_ui
from neurocade.game.ui.system.inputs import BUTTON_NAMES, DIRECTIONS, seat_of
from neurocade.game.ui.system.keyboard import ACTIONS, is_bindable, rebound
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

VOLUME_STEP = 10
PALETTES = {"neon": "Neon", "colour-blind": "Colour-blind"}
PALETTE_NOTE = "The colour-blind palette never sets red against green, and gives each ghost a mark."
FLASHING_NOTE = "With less, walls and ghosts never blink, and there are no sparks."


class SettingsMenu(MenuScene):
    """The settings of sound and picture, each game's aids, initials and keys."""

    title = "Settings"
    column = (220, 112, 520, 490)
    row_height = 41

    def rows(self) -> list[Row]:
        app, now = self.app, self.app.preferences.window
        silent = "" if app.speaker.works else "No sound device was found."
        screens = {False: "Window", True: "Full screen"}
        sizes, flashing = {False: "Normal", True: "Larger"}, {False: "Normal", True: "Less"}
        return [
            Row("Volume", turn=partial(self._turn, "volume"), share=now.volume / 100, note=silent),
            Row("Music", turn=partial(self._turn, "music"), share=now.music / 100, note=silent),
            choice("Sound", {False: "On", True: "Muted"}, now.muted, lambda _: app.toggle_mute()),
            self._choice("Colours", "window.palette", PALETTES, PALETTE_NOTE),
            self._choice("Text", "window.larger_text", sizes),
            self._choice("Flashing", "window.less_flashing", flashing, FLASHING_NOTE),
            *self._aid_rows(),
            choice("Screen", screens, now.full_screen, lambda _: app.toggle_full_screen()),
            Row("Initials", lambda: app.push(InitialsEntry(app)), value=now.initials),
            Row("Keys", lambda: app.push(KeysMenu(app)), value="Change"),
        ]

    def _choice(self, label: str, key: str, options: dict[Any, str], note: str = "") -> Row:
        preferences = self.app.preferences
        choose = partial(preferences.choose, key)
        return choice(label, options, preferences.config.value(key), choose, note)

    def _aid_rows(self) -> list[Row]:
        config = self.app.preferences.config
        return [
            self._choice(f"{title} {aid.label.lower()}", f"{game}.{aid.key}", aid.options, aid.note)
            for game, title in game_titles().items()
            for aid in game_ui(game).setting_choices(config.read(game, find_game(game).settings))
            if aid.is_aid
        ]

    def _turn(self, setting: str, step: int) -> None:
        volume = getattr(self.app.preferences.window, setting) + step * VOLUME_STEP
        self.app.preferences.choose(f"window.{setting}", min(max(volume, 0), 100))


class KeysMenu(MenuScene):
    """Changes the key for an action."""

    title = "Keys"
    column = (220, 116, 520, 530)
    row_height = 40
    hints = (("confirm", "Change"), ("back", "Back"))

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._awaited: str | None = None  # the action that gets the next key

    def rows(self) -> list[Row]:
        return [*map(self._row, ACTIONS), Row("Restore the usual keys", self._restore)]

    def take_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._awaited = None
        if not self._awaited or event.type != pygame.KEYDOWN or event.key == pygame.K_ESCAPE:
            return super().take_event(event)
        inputs, preferences = self.app.inputs, self.app.preferences
        if is_bindable(key := inputs.keyboard.key_of(event)):
            bindings = rebound(preferences.window.keys, inputs.keys, self._awaited, key)
            preferences.choose("window.keys", bindings)
            self._awaited = None
        else:
            self.app.warn("That key is reserved. Press another, or Esc.")
        return True

    def press(self, action: str) -> None:
        if self._awaited:
            self._awaited = None
        else:
            super().press(action)

    def _row(self, action: str) -> Row:
        change = partial(setattr, self, "_awaited", action)
        if action == self._awaited:
            return Row(ACTIONS[action], change, value="Press a key", colour=self.app.palette.gold)
        return Row(ACTIONS[action], change, keys=self.app.inputs.keycaps(action))

    def _restore(self) -> None:
        self.app.preferences.choose("window.keys", default_config().tree["window"]["keys"])


AI = (
    "At any moment, {key} hands the game to a trained agent. {key} again, or any direction, "
    "takes it back. Scores with AI help have a table of their own."
)
PLUGINS = "Drop a Python file with act(view) on the window, and it drives. {key} reads it again."
PAGES = {"keys": "The keys", "games": "The games"}
TOP, HEIGHT, WIDTH, LEFTS = 104, 452, 436, (36, 488)  # of the two panels
TALLEST_LINE = 44


class KeyLine(NamedTuple):
    """A line of the help screen's table of keys."""

    label: str
    keys: list[str]
    button: str


class Help(MenuScene):
    """The keys as they are bound now, and each game in a few words."""

    title = "Help"
    column = (260, 568, 440, 96)
    row_height = 42

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.showing = "keys"

    def rows(self) -> list[Row]:
        return [
            choice("Page", PAGES, self.showing, partial(setattr, self, "showing")),
            Row("Change the keys", lambda: self.app.push(KeysMenu(self.app))),
        ]

    def key_lines(self) -> list[KeyLine]:
        keycaps = self.app.inputs.keycaps
        lines = [
            KeyLine("Steer", [keycaps(way)[0] for way in DIRECTIONS], "Stick"),
            KeyLine("Steer too, or player 2", [keycaps(way)[-1] for way in DIRECTIONS], "2: Stick"),
        ]
        for action, label in ACTIONS.items():
            seat, plain = seat_of(action)
            button = BUTTON_NAMES.get(plain, "")
            if action not in DIRECTIONS:
                pad = f"2: {button}" if seat == RIVAL else button
                lines.append(KeyLine(label, keycaps(action), pad))
        return lines

    def draw_behind(self, surface: Surface) -> None:
        for left in LEFTS:
            self.draw_panel(surface, left, TOP, WIDTH, HEIGHT)
        (self._draw_keys if self.showing == "keys" else self._draw_games)(surface)

    def _draw_keys(self, surface: Surface) -> None:
        pen, lines = self.pen(surface), self.key_lines()
        half = (len(lines) + 1) // 2
        step = min(TALLEST_LINE, (HEIGHT - 48) / half)
        for left, some in zip(LEFTS, (lines[:half], lines[half:]), strict=True):
            for x, heading in ((212, "KEYBOARD"), (364, "PAD")):
                pen.write(heading, 14, FAINT, bold=True, midleft=(left + x, TOP + 22))
            for number, line in enumerate(some):
                y = TOP + 38 + step * (number + 0.5)
                pen.write(line.label, 17, width=188, midleft=(left + 18, y))
                key_left = left + 212.0
                for name in line.keys:
                    key_left = pen.put(keycap(name, pen.px(25)), midleft=(key_left, y)).right + 4
                pen.write(line.button, 16, FAINT, midleft=(left + 364, y))

    def _draw_games(self, surface: Surface) -> None:
        pen, palette, label = self.pen(surface), self.app.palette, self.app.inputs.label
        alone, versus = [], []
        for game, title in game_titles().items():
            ui = game_ui(game)
            alone.append((title, ui.side(PLAYER, palette).colour, ui.help))
            versus.append((ui.versus_title, ui.side(RIVAL, palette).colour, ui.versus_goal))
        alone.append(("AI drives", palette.ai, AI.format(key=label("ai"))))
        versus.append(("Plug-ins", palette.accent, PLUGINS.format(key=label("reload"))))
        for left, sections in zip(LEFTS, (alone, versus), strict=True):
            for number, (heading, colour, words) in enumerate(sections):
                x, y = left + WIDTH / 2, 36 + (HEIGHT - 56) * number / len(sections)
                pen.neon(heading, 20, colour, center=(x, TOP + y))
                pen.paragraph(words, 18, TEXT, width=WIDTH - 40, midtop=(x, TOP + y + 26))


def toggle_help(app: AppContext) -> None:
    if isinstance(app.scene, Help):
        app.pop()
    else:
        app.push(Help(app))
