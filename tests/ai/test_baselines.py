import json
import shutil
from importlib import import_module

import pytest

from neurocade.ai.agents.networks import network_fault
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation import episode
from neurocade.game.core.config import default_config
from neurocade.game.core.paths import BUNDLED
from neurocade.game.match import Match
from neurocade.game.spec import course_from

REGISTRY = AgentRegistry()
each_game = pytest.mark.parametrize("game", ["pacman", "snake"])


@each_game
def test_it_is_hand_written_and_sees_what_the_shipped_networks_see(game):
    player = REGISTRY.load(game, "baseline")
    card = player.card
    assert (card.algorithm, card.searches, card.shipped) == ("hand-written", False, True)
    assert not network_fault(player.network, len(player.senses.labels))
    for name in ("neat", "dqn"):
        assert REGISTRY.load(game, name).senses is player.senses


@each_game
def test_it_scores_by_its_weights_and_plays_the_same_in_the_compiled_loop(game, monkeypatch):
    weights = import_module(f"neurocade.ai.{game}.baseline").WEIGHTS
    course, player = course_from(default_config(), game), REGISTRY.load(game, "baseline")
    match, columns = Match(course, 0, player), [*map(player.senses.labels.index, weights)]
    asked = 0
    while match.state.moves < 200:
        view = course.view(match.state)
        rows, _ = player.senses.read(view.state, view.level)
        player.act(view)
        for way in view.legal:
            expected = rows[way, columns] @ [*weights.values()]
            assert player.values[way] == pytest.approx(expected, abs=1e-4)
        match.move()
        asked += 1
    monkeypatch.delattr(episode, "Match")
    compiled = episode.play_episode(course, 0, player, moves=asked)
    assert (compiled.steps, compiled.score) == (200, course.score(match.state))
    assert compiled.score > 0


def test_the_snake_can_duel_as_the_networks_can(cli):
    result = cli("eval", "snake", "baseline", "--rival", "random", "--games", 3, "--json")
    assert json.loads(result.out)["results"][0]["summary"]["won"]["mean"] == 1


@pytest.mark.parametrize(
    ("file", "longer"),
    [
        ("saves/runs/baseline/best.safetensors", "runs/baseline/best.safetensors"),
        ("saves/baseline.safetensors", "baseline.safetensors"),
        ("baseline/best.safetensors", "./baseline"),
    ],
)
def test_a_users_own_baseline_is_pointed_out_and_still_plays(
    cli, tmp_path, monkeypatch, file, longer
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NEUROCADE_HOME", str(tmp_path / "saves"))

    def measure(agent):
        result = cli("eval", "snake", agent, "--size", "6x6", "--games", 2, "--json")
        return json.loads(result.out)["results"][0]["episodes"], result.err

    shipped, notes = measure("baseline")
    assert "reserved" not in notes
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(BUNDLED / "snake" / "starter.safetensors", tmp_path / file)
    games, notes = measure("baseline")
    assert games == shipped
    assert f"write: {longer}" in notes
    assert measure(longer)[0] == measure("starter")[0] != shipped
    own = [card.name for card in REGISTRY.cards("snake") if not card.shipped]
    assert own == [longer] * file.startswith("saves")
