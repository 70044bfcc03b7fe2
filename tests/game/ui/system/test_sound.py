import numpy as np
import pygame
import pytest

from neurocade.game.core import events
from neurocade.game.core.definitions import definitions
from neurocade.game.pacman.ui import PULSE_RISE
from neurocade.game.ui.system import sound
from tests.game.ui.steps import QUICK

SOUNDS, LOUDEST = definitions("sounds"), np.iinfo(np.int16).max


def peak(wave):
    return np.abs(wave.astype(int)).max()


@pytest.mark.parametrize("name", SOUNDS)
def test_every_note_begins_and_ends_in_silence(name):
    """A jump there would be a click."""
    for semitones in (0, max(PULSE_RISE, *sound.CHAIN_STEPS)):
        wave = sound.samples(name, semitones)[:, 0].astype(int)
        ends = np.cumsum([round(seconds * sound.RATE) for *_, seconds in SOUNDS[name]["notes"]])
        assert ends[-1] == len(wave) and peak(wave) > 1000
        assert peak(wave[[0, *ends[:-1], *(ends - 1)]]) < 0.01 * peak(wave)


def test_two_effects_over_any_background_do_not_clip():
    music = sound.music_samples()
    assert 2 * max(peak(sound.samples(name)) for name in SOUNDS) + peak(music) < LOUDEST
    steps = np.abs(np.diff(music[:, 0].astype(int), append=music[0, 0]))
    assert steps[-1] <= steps[:-1].max() < 0.1 * peak(music)  # the loop has no seam


def heard(player, monkeypatch, method):
    played = []
    monkeypatch.setattr(player.app.speaker, method, lambda *given: played.append(given))
    return played


def test_the_background_follows_the_game(arcade, monkeypatch):
    player = arcade(*QUICK, "pacman.level=tiny").start("pacman", "champion")
    played = heard(player, monkeypatch, "keep_playing")
    player.wait_until(lambda: player.state.boards_cleared, 200, frame=0.1)
    pulses = [semitones for name, semitones in played if name == "pulse"]
    assert {name for name, _ in played} == {"pulse", "fright", "fright_ending", "eyes"}
    assert pulses[0] == 0 and max(pulses) > PULSE_RISE / 2


def test_a_chain_rises_and_snake_has_its_own_ending(arcade, monkeypatch):
    player = arcade(*QUICK).start("snake")
    played, speaker = heard(player, monkeypatch, "play"), player.app.speaker
    for event in (events.ATE_GHOST, events.ATE_GHOST, events.ATE_ENERGIZER, events.ATE_GHOST):
        speaker.react(event)
    for speaker.seconds in (100, 101, 102, 110):
        speaker.react(events.ATE_FOOD)
    assert [given[1:] for given in played] == [(0,), (2,), (), (0,), (0,), (2,), (4,), (0,)]
    player.press("up")
    player.wait_until(lambda: player.live.match.over, frame=0.1)
    assert played[-1] == ("crash",)


def test_music_plays_in_the_menus_at_its_own_volume(arcade):
    player, channel = arcade(*QUICK, "window.volume=0"), pygame.mixer.Channel(sound.MUSIC)
    speaker = player.app.speaker
    speaker._music.result()
    player.choose("Settings")
    player.choose("Music", "right")
    assert channel.get_busy() and channel.get_volume() == pytest.approx(0.36, abs=0.01)
    player.start("snake")
    assert not speaker._plays_music
