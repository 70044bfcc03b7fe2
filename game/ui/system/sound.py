"""Sound effects, synthesised from assets/sounds.yaml. With no sound device, they are silent."""

import numpy as np
import pygame

from neurocade.game.core import events
from neurocade.game.core.records import Array
from neurocade.game.ui.graphics.assets import definitions
from neurocade.game.ui.system.storage import Preferences

RATE = 44_100
ATTACK = 0.004  # seconds; without it a note starts with a click
EVENT_SOUNDS = {
    events.DIED: "died",
    events.CLEARED: "cleared",
    events.EXTRA_LIFE: "extra_life",
    events.ATE_GHOST: "ghost",
    events.ATE_FRUIT: "fruit",
    events.ATE_ENERGIZER: "energizer",
    events.ATE_FOOD: "food",
    events.ATE_DOT: "dot",
}


def _note(first: float, last: float, seconds: float, bright: float) -> Array:
    time = np.arange(round(seconds * RATE)) / RATE
    hertz = 440 * 2 ** ((np.linspace(first, last, len(time)) - 69) / 12)
    drive = 0.2 + 5 * bright
    wave = np.tanh(drive * np.sin(2 * np.pi * np.cumsum(hertz) / RATE)) / np.tanh(drive)
    envelope = np.minimum(time / ATTACK, 1) * (1 - time / seconds) ** 0.7
    return np.asarray(wave * envelope * (first > 0))


def samples(name: str) -> Array:
    """int16, shape (samples, 2), as the mixer wants them."""
    sound = definitions("sounds")[name]
    wave = np.concatenate([_note(a, b, length, sound["bright"]) for a, b, length in sound["notes"]])
    return np.array(np.stack((wave, wave), axis=1) * sound["loud"] * 20_000, np.int16)


class Speaker:
    """Plays sound effects by name."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._odd_dot = False
        try:
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except pygame.error:
            self.works = False
        else:
            self.works = True

    def play(self, name: str, again: bool = True) -> None:
        """Unless `again`, a sound that is still playing is left to finish."""
        settings = self._preferences.window
        if not self.works or settings.muted:
            return
        if name not in self._sounds:
            self._sounds[name] = pygame.sndarray.make_sound(samples(name))
        sound = self._sounds[name]
        if again or not sound.get_num_channels():
            sound.stop()
            sound.set_volume((settings.volume / 100) ** 2)  # even steps to the ear
            sound.play()

    def react(self, happened: int) -> None:
        """Play the sound of the most important of a frame's events."""
        name = next((name for event, name in EVENT_SOUNDS.items() if happened & event), None)
        if name == "dot":
            self._odd_dot = not self._odd_dot
            name = "dot" if self._odd_dot else "other_dot"
        if name:
            self.play(name)

    def stop(self) -> None:
        if self.works:
            pygame.mixer.stop()
