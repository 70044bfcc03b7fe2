"""The button that gives one of the player's own opponents a rating."""

from neurocade.ai.evaluation.placing import rate_agent
from neurocade.game.controller import RIVAL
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
