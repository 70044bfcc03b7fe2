import json

import numpy as np
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.game.core.paths import BUNDLED


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_a_cppn_paints_the_wide_window_and_the_first_one_again(cli, tmp_path, game):
    wide, back = tmp_path / "wide.safetensors", tmp_path / "back.safetensors"
    cli("express", game, "hyperneat", "--out", wide)
    cli("express", game, wide, "--senses", "grid", "--out", back)
    shipped, painted = load_agent(BUNDLED / game / "hyperneat.safetensors"), load_agent(wide)
    assert painted.info.senses == "wide_grid" and painted.info.validation is None
    assert load_agent(back).network.weights == pytest.approx(shipped.network.weights)
    results = json.loads(cli("eval", game, wide, "--games", 2, "--json").out)["results"]
    played, chance = (np.mean([game["score"] for game in r["episodes"]]) for r in results)
    assert played > chance


@pytest.mark.parametrize(
    ("agent", "flags", "message"),
    [
        ("neat", ["--out", "new.safetensors"], "has no CPPN"),
        ("planner", ["--out", "new.safetensors"], "has no CPPN"),
        ("hyperneat", ["--out", "new.safetensors", "--senses", "moves"], "Try: grid, wide_grid"),
        ("hyperneat", ["--out", "new.txt"], "ends in .safetensors"),
        ("hyperneat", ["--out", "mine.safetensors"], "already exists"),
    ],
)
def test_bad_input_is_told_and_nothing_is_written(
    cli, tmp_path, monkeypatch, agent, flags, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.safetensors").write_text("mine")
    result = cli("express", "snake", agent, *flags)
    assert (result.status, message in result.err) == (2, True)
    assert (tmp_path / "mine.safetensors").read_text() == "mine" and not [*tmp_path.glob("new*")]
