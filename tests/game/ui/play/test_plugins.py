import json
import time

import pytest

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.ui.play.overlays import PluginFailure
from neurocade.game.ui.widgets.dialogs import Consent


def write_bot(folder, body):
    """Running the file leaves a mark beside it."""
    path = folder / "bot.py"
    path.write_text(f"open(__file__ + '.ran', 'w').close()\ndef act(view):\n    {body}\n")
    return path


def has_run(bot):
    return bot.with_name("bot.py.ran").exists()


def await_child(player, condition):
    """Frames go on while the plug-in's process takes real time. Returns how many."""
    deadline, frames = time.monotonic() + 120, 0
    while not condition():
        assert time.monotonic() < deadline
        player.app.frame(1 / 60)
        time.sleep(0.03)
        frames += 1
    return frames


def process_of(player, seat=PLAYER):
    return player.play.seats[seat].loader.agent._process._child.process


def test_a_dropped_file_runs_once_confirmed_fails_reloads_and_ends_with_the_game(arcade, tmp_path):
    bot = write_bot(tmp_path, "return 1 / 0")
    player = arcade().start("snake")
    player.drop(bot)
    assert isinstance(player.scene, Consent)
    player.press("return")
    player.settle()
    assert player.scene is player.play and not has_run(bot)

    player.drop(bot)
    player.choose("Run it in Snake")
    player.settle()
    await_child(player, lambda: isinstance(player.scene, PluginFailure))
    assert player.scene.place == "bot.py, line 3"
    assert "ZeroDivisionError" in player.scene.cause
    assert (player.live.driver, player.state.tick) == (None, 0)

    write_bot(tmp_path, "\n    return (")
    player.press("f5")
    player.settle()
    assert (player.scene.place, player.state.tick) == ("bot.py, line 4", 0)

    write_bot(tmp_path, "return view.legal[0]")
    player.press("f5")
    player.wait(0.2)
    assert player.state.tick == 0
    player.settle()
    await_child(player, lambda: player.state.tick > 0)
    assert player.state.snakes[0].heading == Direction.UP
    child = process_of(player)
    player.press("escape")
    player.choose("Main menu")
    assert child.poll() is not None


@pytest.mark.parametrize(
    ("body", "cause"), [("while True: pass", "took too long"), ("return 'sideways'", "sideways")]
)
def test_a_failing_rival_stalls_no_frame_and_hands_over_to_a_person(arcade, tmp_path, body, cause):
    bot = write_bot(tmp_path, body)
    player = arcade("plugins.move_seconds=0.5").start("snake", rival=str(bot))
    player.press("down")
    frames = await_child(player, lambda: isinstance(player.scene, PluginFailure))
    assert frames > 3 or cause == "sideways"
    assert cause in player.scene.cause and player.state.tick == 0
    player.press("return", "w")
    player.wait(0.1)
    assert player.live.drivers[RIVAL] is None
    assert [snake.heading for snake in player.state.snakes] == [Direction.DOWN, Direction.UP]
    player.press("f5")
    player.settle()
    assert [bool(driver) for driver in player.live.drivers.values()] == [False, True]


def test_a_file_in_saves_runs_only_when_picked_and_confirmed(arcade, scratch_home):
    bot = write_bot(scratch_home, "return view.legal[0]")
    choices = {"version": 1, "choices": {"window.agent.snake": str(bot)}}
    (scratch_home / "settings.json").write_text(json.dumps(choices))
    player = arcade()
    player.choose("Snake")
    player.choose("Watch the AI play")
    player.settle()
    player.press("c")
    player.settle()
    player.choose("bot.py")
    player.settle()
    assert isinstance(player.scene, Consent) and not has_run(bot)
    player.choose("Run it")
    player.settle()
    assert player.live.driver.name == "bot.py" and has_run(bot)
