"""The manual's recipe for self-play, run as it is written, but for fewer steps and games."""

import json
import re
import shlex

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import BEST
from neurocade.ai.training.curves import read_metrics
from neurocade.game.core.paths import SOURCES

STEPS = 200_000
SHORTER = [
    f"--steps={STEPS}",
    "--set=validation.pacman=[{games: 12}]",
    "--set=validation.ghosts=[{games: 24, opponent: dqn, measure: minus_progress}]",
]


@pytest.mark.slow
def test_each_side_trains_against_the_growing_pool_of_the_other(cli, scratch_home):
    manual = (SOURCES / "docs" / "training.md").read_text(encoding="utf-8")
    recipe = re.search(r"### Self-play.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    *trainings, table = (shlex.split(line)[1:] for line in recipe.splitlines())
    for command in trainings:
        assert cli(*command, *SHORTER).status == 0
    runs = scratch_home / "runs"
    pacman, ghosts = (load_agent(runs / name / BEST).info for name in ("pacman-2", "ghosts-2"))
    assert (pacman.seat, pacman.origin) == ("player", "pacman-1")
    assert (ghosts.seat, ghosts.origin) == ("rival", "ghosts-1")
    assert pacman.validation.opponent == "ghosts-dqn, ghosts-neat and ghosts-1"
    assert ghosts.validation.opponent == "dqn, neat, pacman-1 and pacman-2"
    curves = [read_metrics(folder) for folder in runs.iterdir()]
    assert [curve[-1]["steps"] for curve in curves] == [STEPS] * 4
    assert any(row["validation"] > curve[0]["validation"] for curve in curves for row in curve)
    assert len(json.loads(cli(*table, "--games=2", "--json").out)["pairings"]) >= 9
