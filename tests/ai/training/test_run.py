import json
import threading

import numpy as np
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import BEST, CHECKPOINT, RECORD
from neurocade.ai.seeds import FIRST_TRAINING_SEED, FIRST_VALIDATION_SEED
from neurocade.ai.spec import find_senses
from neurocade.ai.training.curriculum import Lesson
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, read_checkpoint
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from tests.ai.training.runs import finish, rows, same_network, start


@pytest.mark.parametrize(
    ("algorithm", "limit"), [("neat", {"generations": 3}), ("dqn", {"steps": 20_000})]
)
def test_the_seed_fixes_the_agent_whatever_the_worker_count(tmp_path, algorithm, limit):
    one = finish(start(tmp_path / "one", algorithm, **limit))
    assert same_network(one, finish(start(tmp_path / "three", algorithm, **limit), workers=3))
    assert not same_network(one, finish(start(tmp_path / "other", algorithm, seed=1, **limit)))


@pytest.mark.parametrize("seat", ["player", "rival"])
def test_a_resumed_neat_run_equals_an_unbroken_one(tmp_path, seat):
    finish(start(tmp_path / "broken", "neat", seat=seat, generations=3))
    resumed = finish(Run.resume(tmp_path / "broken", Limits(generations=6)))
    whole = finish(start(tmp_path / "whole", "neat", seat=seat, generations=6))
    assert same_network(resumed, whole)
    assert resumed.info.budget.steps == whole.info.budget.steps


def test_a_stopped_dqn_run_resumes_with_its_steps_and_exploration(tmp_path):
    run, stop = start(tmp_path, "dqn", steps=24_000), threading.Event()
    for report in run.train(open_workers(1), stop):
        if report.budget.steps >= 16_000:
            stop.set()
    resumed = Run.resume(tmp_path)
    assert resumed.budget.steps == 16_000 and not resumed.finished
    assert finish(resumed).info.budget.steps == 24_000
    explorations = [float(row["exploration"]) for row in rows(tmp_path)[1:]]
    assert explorations == pytest.approx([0.6, 0.4], abs=0.01)


def test_a_killed_run_resumes_from_its_last_validation(tmp_path):
    reports = start(tmp_path, "neat", "neat.validate_every=2", generations=5).train(open_workers(1))
    for _ in range(3):
        next(reports)
    reports.close()
    resumed = Run.resume(tmp_path)
    assert resumed.budget.generations == 2
    assert finish(resumed).info.budget.generations == 5


def test_the_folder_records_the_run_and_best_is_the_best_validated(tmp_path):
    finish(start(tmp_path, "neat", "neat.validate_every=1", seed=4, generations=5))
    record, best = json.loads((tmp_path / RECORD).read_text()), load_agent(tmp_path / BEST).info
    assert record["seed"] == best.seed == 4
    assert record["settings"]["neat"]["population"] == 20
    assert {"numba", "neat-python", "python", "rules", "senses"} <= record["versions"].keys()
    assert record["best_chosen_by"] == best.chosen_by
    results = [float(row["validation"]) for row in rows(tmp_path)]
    assert best.validation.progress == pytest.approx(max(results), abs=1e-6)
    assert "--seed 4" in best.command and "--set neat.population=20" in best.command


@pytest.mark.parametrize("algorithm", ["neat", "dqn"])
def test_no_test_seed_is_ever_played(tmp_path, monkeypatch, algorithm):
    seeds, real = set(), Lesson.start
    monkeypatch.setattr(Lesson, "start", lambda *args: seeds.add(args[1]) or real(*args))
    finish(start(tmp_path, algorithm, steps=5000))
    validation = {seed for seed in seeds if seed < FIRST_TRAINING_SEED}
    assert validation == set(range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + 10)) != seeds


@pytest.mark.parametrize(
    ("algorithm", "limit", "least"),
    [("neat", {"generations": 16}, 0.7), ("dqn", {"steps": 150_000}, 0.3)],
)
def test_snake_is_learned(tmp_path, algorithm, limit, least):
    finish(
        start(
            tmp_path,
            algorithm,
            "neat.population=100",
            "neat.snake.curriculum=[{level: 8x8, games: 3}]",
            **limit,
        )
    )
    results = [float(row["validation"]) for row in rows(tmp_path)]
    assert results[0] < 0.1 and max(results) > least


def test_the_first_validations_come_early_and_open_no_lesson(tmp_path):
    changes = "dqn.validate_every=400000", "dqn.average_rate=0.05"
    finish(start(tmp_path, "dqn", *changes, steps=110_000))
    # Rounds have 8,000 steps: these are the first to pass a 16th and a 4th of the interval.
    assert [int(row["steps"]) for row in rows(tmp_path)] == [0, 32_000, 104_000, 110_000]
    untrained, _, second, _ = (float(row["validation_progress"]) for row in rows(tmp_path))
    assert read_checkpoint(tmp_path)[0].mastery == pytest.approx(untrained, abs=1e-6)
    assert second > untrained


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "limit"), [("neat", {"generations": 5}), ("dqn", {"steps": 500_000})]
)
@pytest.mark.parametrize(
    ("game", "seat", "least"),
    [("pacman", "player", 3), ("pacman", "rival", -4), ("snake", "rival", 0.4)],
)
def test_the_other_roles_are_learned(tmp_path, game, seat, least, algorithm, limit):
    checks = ["validation.pacman=[{games: 10}]"]
    checks.append("validation.ghosts=[{games: 6, opponent: dqn, measure: minus_progress}]")
    finish(
        Run.start(
            tmp_path, load_config(None, checks), game, algorithm, 0, Limits(**limit), seat=seat
        )
    )
    results = [float(row["validation"]) for row in rows(tmp_path)]
    assert results[0] < least < max(results)


@pytest.mark.parametrize("algorithm", ["neat", "dqn"])
def test_a_sense_that_is_switched_off_has_no_weight(tmp_path, algorithm):
    network = finish(start(tmp_path, algorithm, "senses.without=[room]", steps=9000)).network
    sources = network.sources if algorithm == "neat" else np.arange(len(network.weights)) // 16
    room = find_senses("snake").labels.index("room")
    assert not network.weights[sources == room].any() and network.weights[sources == 0].any()


@pytest.mark.parametrize(
    ("change", "seat", "message"),
    [
        ("senses.without=[rooms]", "player", "no sense 'rooms'. Try: room"),
        ("neat.snake.curriculum=[{opponent: greedy}]", "player", "names an `opponent`"),
        ("neat.duel.curriculum=[{opponent: gredy}]", "rival", "Try: greedy"),
        ("neat.snake.rewards.food=lots", "player", "neat.snake.rewards.food"),
    ],
)
def test_bad_settings_are_told_before_anything_is_written(tmp_path, change, seat, message):
    with pytest.raises(NeurocadeError, match=message):
        start(tmp_path, "neat", change, seat=seat, generations=1)
    assert not any(tmp_path.iterdir())


def test_a_run_never_starts_over_another_and_a_cut_checkpoint_is_kept(tmp_path):
    finish(start(tmp_path, "neat", generations=1))
    with pytest.raises(NeurocadeError, match="already exists"):
        start(tmp_path, "neat", generations=1)
    cut = (tmp_path / CHECKPOINT).read_bytes()[:100]
    (tmp_path / CHECKPOINT).write_bytes(cut)
    with pytest.raises(NeurocadeError, match="damaged"):
        Run.resume(tmp_path)
    assert (tmp_path / CHECKPOINT).read_bytes() == cut
