"""Sounds and music, synthesised from assets/sounds.yaml. With no sound device, they are silent."""

import math
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pygame

from neurocade.game.core import events
from neurocade.game.core.definitions import definitions
from neurocade.game.core.records import Array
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
CHAIN_STEPS = (0, 2, 4, 7, 9, 12)  # semitones, for each ghost or apple of a chain
CHAIN_SECONDS = 2.5  # the longest wait between two apples of one
FULL_SCALE = 20_000  # of 32,767, so that several sounds fit at once
MUSIC, AMBIENT = 0, 1  # the mixer's reserved channels
FADE_MS, MUSIC_FADE_MS = 12, 400  # a sound that is cut short would click


def _note(first: float, last: float, seconds: float, bright: float) -> Array:
    """Single precision is several times as fast, and serves all but the sum of the cycles."""
    time = np.arange(round(seconds * RATE), dtype=np.float32) / RATE
    hertz = 440 * np.exp2((np.linspace(first, last, len(time), dtype=np.float32) - 69) / 12)
    cycles, drive = np.cumsum(hertz, dtype=float) / RATE, 0.2 + 5 * bright
    phase = (cycles - np.floor(cycles)).astype(np.float32)
    wave = np.tanh(drive * np.sin(2 * np.pi * phase)) / math.tanh(drive)
    envelope = np.minimum(time / ATTACK, 1) * (1 - time / seconds) ** 0.7
    return np.asarray(wave * envelope * (first > 0))


def _stereo(wave: Array) -> Array:
    """int16, shape (samples, 2), as the mixer wants them."""
    return np.array(np.stack((wave, wave), axis=1) * FULL_SCALE, np.int16)


def samples(name: str, semitones: int = 0) -> Array:
    sound = definitions("sounds")[name]
    notes = [
        _note(first and first + semitones, last + semitones, seconds, sound["bright"])
        for first, last, seconds in sound["notes"]
    ]
    return _stereo(np.concatenate(notes) * sound["loud"])


def music_samples() -> Array:
    """One round of the menus' music. A note that runs past the end carries on at the start."""
    music = definitions("music")
    step, voices = round(music["step_seconds"] * RATE), music["voices"]
    wave = np.zeros(step * max(len(voice["steps"].split()) for voice in voices))
    for voice in voices:
        pitches = voice["steps"].split()
        for start in range(0, len(wave), step):
            if (pitch := pitches[start // step % len(pitches)]) != ".":
                note = _note(int(pitch), int(pitch), voice["seconds"], voice["bright"])
                wave[np.arange(start, start + len(note)) % len(wave)] += note * voice["loud"]
    return _stereo(wave)


def _loudness(volume: int) -> float:
    return (volume / 100) ** 2  # even steps to the ear


class Speaker:
    """Plays sounds by name, and the menus' music."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._sounds: dict[tuple[str, int], pygame.mixer.Sound] = {}
        self._music: Future[Array] | None = None
        self._plays_music = self._odd_dot = False
        self._chain, self._last_apple = 0, -math.inf
        self.seconds = 0.0  # the app's
        try:
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except pygame.error:
            self.works = False
        else:
            self.works = True
            pygame.mixer.set_reserved(2)

    def play(self, name: str, semitones: int = 0) -> None:
        if sound := self._sound(name, semitones):
            sound.fadeout(FADE_MS)
            sound.play()

    def keep_playing(self, name: str, semitones: int = 0) -> None:
        """Call it each frame for a background sound. The last one is left to finish."""
        if (sound := self._sound(name, semitones)) and not pygame.mixer.Channel(AMBIENT).get_busy():
            pygame.mixer.Channel(AMBIENT).play(sound)

    def keep_music(self, wanted: bool) -> None:
        """Call it each frame. The music is made in a thread, when it is first wanted."""
        settings = self._preferences.window
        if not self.works:
            return
        wanted, channel = (
            wanted and settings.music > 0 and not settings.muted,
            pygame.mixer.Channel(MUSIC),
        )
        if wanted and not self._music:
            self._music = ThreadPoolExecutor(1).submit(music_samples)
        if wanted and not self._plays_music and self._music and self._music.done():
            channel.play(pygame.sndarray.make_sound(self._music.result()), loops=-1)
            self._plays_music = True
        elif self._plays_music and not wanted:
            channel.fadeout(MUSIC_FADE_MS)
            self._plays_music = False
        if self._plays_music:
            channel.set_volume(_loudness(settings.music))

    def react(self, happened: int, own: Mapping[int, str] | None = None) -> None:
        """Play the sound of the most important of a frame's events. A game may have its `own`."""
        sounds = EVENT_SOUNDS | dict(own or {})
        event = next((event for event in sounds if happened & event), 0)
        is_late = event == events.ATE_FOOD and self.seconds - self._last_apple > CHAIN_SECONDS
        if happened & events.ATE_ENERGIZER or is_late:
            self._chain = 0
        if event in (events.ATE_GHOST, events.ATE_FOOD):
            self.play(sounds[event], CHAIN_STEPS[min(self._chain, len(CHAIN_STEPS) - 1)])
            self._chain, self._last_apple = self._chain + 1, self.seconds
        elif event == events.ATE_DOT:
            self._odd_dot = not self._odd_dot
            self.play("dot" if self._odd_dot else "other_dot")
        elif event:
            self.play(sounds[event])

    def stop(self) -> None:
        """All but the music."""
        for channel in range(AMBIENT, pygame.mixer.get_num_channels() if self.works else 0):
            pygame.mixer.Channel(channel).fadeout(FADE_MS)

    def _sound(self, name: str, semitones: int) -> pygame.mixer.Sound | None:
        settings, key = self._preferences.window, (name, semitones)
        if not self.works or settings.muted:
            return None
        if key not in self._sounds:
            self._sounds[key] = pygame.sndarray.make_sound(samples(*key))
        self._sounds[key].set_volume(_loudness(settings.volume))
        return self._sounds[key]
