"""Sound, colours, the screen and the keys."""

from functools import partial

import pygame

from neurocade.game.core.config import default_config
from neurocade.game.ui.app import App
from neurocade.game.ui.keys import ACTIONS, is_bindable, rebound
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.rows import Row, choice

VOLUME_STEP = 10
PALETTES = {"neon": "Neon", "colour-blind": "Colour-blind"}


class SettingsMenu(MenuScene):
    title, title_y = "Settings", 130
    column = (220, 200, 520, 420)

    def rows(self) -> list[Row]:
        app, now = self.app, self.app.preferences.window
        silent = "" if app.speaker.works else "No sound device was found."
        screens = {False: "Window", True: "Full screen"}
        return [
            Row("Volume", turn=self._turn_volume, share=now.volume / 100, note=silent),
            choice("Sound", {False: "On", True: "Muted"}, now.muted, lambda _: app.toggle_mute()),
            choice(
                "Colours",
                PALETTES,
                now.palette,
                partial(app.preferences.choose, "window.palette"),
                "The colour-blind palette never sets red against green.",
            ),
            choice("Screen", screens, now.full_screen, lambda _: app.toggle_full_screen()),
            Row("Keys", lambda: app.push(KeysMenu(app)), value="Change"),
        ]

    def _turn_volume(self, step: int) -> None:
        volume = self.app.preferences.window.volume + step * VOLUME_STEP
        self.app.preferences.choose("window.volume", min(max(volume, 0), 100))


class KeysMenu(MenuScene):
    title = "Keys"
    column = (220, 116, 520, 530)
    row_height = 40
    hints = (("confirm", "Change"), ("back", "Back"))

    def __init__(self, app: App) -> None:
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
