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


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_it_shows_the_rivals_real_moves_although_its_lapses_are_not_recorded(arcade, game):
    player = arcade(f"difficulty.{game}.easy.lapses=0.5", whole=True).start(
        game, "dqn", rival="easy"
    )
    made = {}
    while len(made) < 20:
        player.live.tick(lambda *_: None)
        if decision := player.live.match.decisions.get("rival"):
            made[decision.view.state.tick, decision.view.actor] = decision.move
    sidebar, shown = watch(player), {}
    player.press("v")
    player.settle()
    while not player.scene.playback.at_end:
        player.wait(0.1, frame=0.1)
        if told := sidebar.adviser.monitor.explanation:
            shown[told.view.state.tick, told.view.actor] = told
    both = sorted(shown.keys() & made.keys())[:-1]  # the recording ends within the last
    assert len(both) > 10 and all(shown[turn].move == made[turn] for turn in both)
    assert any(told.overruled for told in shown.values())
