"""A run that began before a version of the senses, or a reward term, goes on without them."""

import json

from neurocade.ai.agents.run_files import RECORD
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_settings import config_of_run
from neurocade.game.core.config import default_config
from tests.ai.training.runs import finish, start

SHORT = ["neat.pacman.curriculum=[{moves: 20}]", "validation.pacman=[{games: 1, moves: 20}]"]


def test_it_keeps_its_senses_and_its_rewards(tmp_path):
    folder = start(tmp_path / "run", "neat", *SHORT, game="pacman", generations=1).folder
    record = json.loads((folder / RECORD).read_text(encoding="utf-8"))
    record["versions"]["senses"] = 1
    rewards = record["settings"]["neat"]["pacman"]["rewards"]
    del rewards["twitch"]
    (folder / RECORD).write_text(json.dumps(record), encoding="utf-8")
    run = Run.resume(folder)
    assert default_config().tree["neat"]["pacman"]["rewards"]["twitch"] < 0
    assert config_of_run(run.record).tree["neat"]["pacman"]["rewards"] == rewards | {"twitch": 0}
    assert finish(run).info.senses_version == 1
