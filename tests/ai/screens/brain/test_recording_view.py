"""The brain view in the viewer."""

import pytest

from neurocade.game.core.records import bytes_of


def watch(player):
    player.app.go_home()
    player.choose("Recordings")
    player.press("return")
    player.settle()
    player.click_hint("brain")
    player.settle()
    return player.scene.sidebar


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_it_shows_the_moves_that_the_recorded_agent_made(arcade, game):
    player, made = arcade(f"window.agent.{game}=neat", whole=True).start(game, "dqn"), {}
    while len(made) < 20:
        player.live.tick(lambda *_: None)
        view, move = player.live.match.decisions["player"]
        made[bytes_of(view.state)] = move
    sidebar, shown = watch(player), {}
    while not player.scene.playback.at_end:
        player.wait(0.1, frame=0.1)
        if explanation := sidebar.adviser.monitor.explanation:
            shown[bytes_of(explanation.view.state)] = explanation.move
    both = shown.keys() & made.keys()
    assert len(both) > 12 and all(shown[state] == made[state] for state in both)
    assert sidebar.adviser.monitor.card.name == "dqn"
    player.press("b")
    assert not sidebar.width


def test_the_coach_stands_in_for_a_plug_in_which_is_not_run(arcade, tmp_path):
    ran = tmp_path / "ran"
    code = f"open({str(ran)!r}, 'w').close()\ndef act(view): return view.legal[0]"
    (tmp_path / "bot.py").write_text(code)
    player = arcade("window.agent.snake=neat", whole=True).start("snake", str(tmp_path / "bot.py"))
    while not player.state.moves:
        player.wait(0.1, frame=0.1)
    ran.unlink()
    assert watch(player).adviser.monitor.card.name == "neat" and not ran.exists()
