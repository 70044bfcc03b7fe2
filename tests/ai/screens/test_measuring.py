"""The button that gives one of the player's own opponents a rating."""

import os
import shutil

from neurocade.ai.evaluation.placing import rate_agent
from neurocade.game.controller import RIVAL
from neurocade.game.core.paths import BUNDLED
from tests.game.ui.versus.steps import SNAKE, labels


def open_guest(arcade, monkeypatch, guest):
    for module in ("evaluation.placing", "screens.measuring"):
        monkeypatch.setattr(f"neurocade.ai.{module}.GAMES", 3)
    player = arcade("window.versus_game=snake", whole=True)
    player.app.record.choose(SNAKE, guest)
    player.choose("Versus")
    return player


def test_a_measured_guest_is_played_for_rating_points(arcade, monkeypatch):
    player = open_guest(arcade, monkeypatch, "random")
    player.choose("Measure it")
    player.press("return")  # this cancels
    player.settle(drawing=False)
    assert player.app.record.rating_of(SNAKE, "random") is None
    player.choose("Measure it")
    player.settle(drawing=False)
    *_, placing = rate_agent("snake", player.app.registry.load("snake", "random", RIVAL))
    assert player.app.record.rating_of(SNAKE, "random") == placing.rating
    player.choose("Play it")
    player.settle(drawing=False)
    assert player.play.match.rating == placing.rating


def test_a_guest_that_has_gone_is_reported_and_gets_no_rating(arcade, monkeypatch):
    player = open_guest(arcade, monkeypatch, "gone")
    player.choose("Measure it")
    player.settle(drawing=False)
    assert "'gone'" in player.notices[0] and "Measure it" in labels(player)


def test_a_guest_loses_its_rating_when_its_file_changes(arcade, monkeypatch, scratch_home):
    shutil.copy(
        BUNDLED / "snake" / "duel-neat.safetensors", file := scratch_home / "my.safetensors"
    )
    player = open_guest(arcade, monkeypatch, "my")
    player.choose("Measure it")
    player.settle(drawing=False)
    rating = player.app.record.rating_of(SNAKE, "my")
    os.utime(file, (1, 1))
    assert rating and player.app.record.rating_of(SNAKE, "my") == rating
    shutil.copy(BUNDLED / "snake" / "duel-dqn.safetensors", file)
    player.choose("Play it")
    player.settle(drawing=False)
    assert player.play.match.rating is None
