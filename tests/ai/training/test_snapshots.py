import time

import pytest

from neurocade.ai.agents.agent_file import Budget, TrainedAgent, load_agent
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.agents.run_files import SNAPSHOTS
from neurocade.ai.training.curves import read_metrics
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, keep_snapshots, snapshot_file
from neurocade.ai.workers import open_workers
from neurocade.game.core.paths import BUNDLED
from tests.ai.training.runs import finish, start


def test_snapshots_are_the_validated_agents_and_survive_a_resume(scratch_home):
    folder = scratch_home / "runs" / "mine"
    finish(start(folder, "neat", "neat.validate_every=1", generations=2))
    finish(Run.resume(folder, Limits(generations=4)))
    rows = read_metrics(folder)
    for number, stage in enumerate(SNAPSHOTS):
        info = load_agent(snapshot_file(folder, stage)).info
        assert info.budget.generations == number
        assert info.validation.score == pytest.approx(rows[number]["validation_score"])


def test_the_middle_is_in_the_middle_third_wherever_the_run_stops(tmp_path):
    agent = load_agent(BUNDLED / "snake" / "neat.safetensors")
    for number in range(50):
        info = agent.info.model_copy(update={"budget": Budget(steps=number)})
        keep_snapshots(tmp_path, number, TrainedAgent(info, agent.network))
        if number >= 3:
            middle = load_agent(snapshot_file(tmp_path, "middle")).info.budget.steps
            assert number <= 3 * middle <= 2 * number


def test_snapshots_load_by_name_and_path_but_are_not_listed(scratch_home):
    folder, registry = scratch_home / "runs" / "mine", AgentRegistry()
    finish(start(folder, "neat", generations=1))
    assert {card.name for card in registry.cards("snake") if not card.shipped} == {
        "mine",
        "mine/final",
    }
    assert registry.load("snake", "latest").card.name == "mine"
    for agent in ("mine/early", str(snapshot_file(folder, "early"))):
        assert registry.load("snake", agent).card.name == "mine/early"


def test_a_pause_spends_none_of_the_minutes(tmp_path, monkeypatch):
    real, paused = time.perf_counter, []
    monkeypatch.setattr(time, "perf_counter", lambda: real() + sum(paused))
    run = start(tmp_path / "run", "neat", generations=3, minutes=60)
    for _ in run.train(open_workers(1)):
        paused.append(3600)
    assert run.budget.generations == 3
