"""Thinking ahead in the window: its key, its lines on the board, and the game's pace."""

import pytest

from neurocade.ai.screens.brain import overlay
from neurocade.ai.screens.brain.view import BrainView
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import load_config
from neurocade.game.ui.system.storage import WindowSettings


def switch(player):
    player.press("t")
    player.settle()


@pytest.mark.parametrize(
    ("agent", "rival", "seat"), [("dqn", None, PLAYER), (None, "duel-dqn", RIVAL)]
)
def test_one_key_switches_thinking_for_whoever_drives(arcade, agent, rival, seat):
    player, name = arcade().start("snake", agent, rival=rival), agent or rival
    for expected in (f"think:{name}", name):
        switch(player)
        driver = player.live.drivers[seat]
        assert (driver.name, driver.is_thinking) == (expected, expected != name)
    player.press("t", "t")
    player.settle()
    assert player.live.drivers[seat].name == name


@pytest.mark.parametrize(
    ("agent", "rival", "words"),
    [("planner", None, "cannot think"), (None, "easy", "as it was rated")],
)
def test_an_agent_that_cannot_think_drives_on_and_the_player_is_told(arcade, agent, rival, words):
    player = arcade().start("snake", agent, rival=rival)
    drivers = dict(player.live.drivers)
    switch(player)
    assert player.live.drivers == drivers and words in player.notices[-1]


def test_a_thinking_agent_is_still_thinking_after_continue(arcade):
    arcade().start("snake", "think:dqn").wait(0.5, 0.1)
    player = arcade()
    player.choose("Continue")
    player.settle()
    assert player.live.driver.name == "think:dqn"


def test_its_imagined_lines_are_drawn_with_a_cross_at_each_death(arcade, monkeypatch, tmp_path):
    (maze := tmp_path / "trap.txt").write_text("###########\n#P......G.#\n###########")
    lines, crosses = [], []
    monkeypatch.setattr(overlay, "draw_line", lambda _, board, cells, *rest: lines.append(cells))
    monkeypatch.setattr(overlay, "draw_cross", lambda _, board, cell: crosses.append(cell))
    player = arcade(f"pacman.level={maze}", extensions=[BrainView]).start("pacman", "think:dqn")
    player.press("b")
    while not crosses:
        assert player.state.moves < 20
        lines.clear()
        player.app.frame(0.1)
    imagined = player.play.extensions[0].monitor.explanation.lines
    assert crosses == [line.cells[-1] for line in imagined if line.ends_badly]
    assert [cells[0] for cells in lines] == [line.cells[0] for line in imagined]


def test_at_normal_speed_a_slow_decision_costs_no_game_time(arcade, monkeypatch):
    player = arcade().start("pacman", "dqn")
    monkeypatch.setattr("neurocade.game.ui.play.live_match.TICK_BUDGET", 0)
    before = player.state.tick
    player.wait(2, frame=0.05)
    assert player.state.tick - before == pytest.approx(120, abs=1)


def test_a_users_older_binding_keeps_the_letter_that_a_newer_action_has():
    config = load_config(assignments=["window.keys.pause=[t]", "window.keys.mute=[v]"])
    keys = config.read("window", WindowSettings).keys
    assert (keys["pause"], keys["mute"]) == (["t"], ["v"])
    assert len({*keys["think"], *keys["opponent_brain"], "t", "v"}) == 4
