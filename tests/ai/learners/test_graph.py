"""Q-learning with a graph network."""

from statistics import fmean

import numpy as np
import pytest

from neurocade.ai.agents.graph.design import rows_by_sense
from neurocade.ai.agents.networks.graph import Graph
from neurocade.ai.learners.graph.targets import Experience, LambdaReturns
from neurocade.ai.learners.q_learning.collector import Rollout
from neurocade.ai.learners.q_learning.replay import NewExamples, Replay
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import course_from
from tests.ai.games import play
from tests.ai.training.runs import finish, rows, same_network, start

SMALL = [
    "graph.batch=16",
    "graph.validate_every=1000",
    "graph.snake.curriculum=[{level: 6x6, games: 2}, {level: 7x5, wrap: true, moves: 30}]",
    "graph.pacman.curriculum=[{level: classic, moves: 200}, {level: garden}]",
    "validation.pacman=[{games: 1, moves: 50}]",
]


def test_a_target_takes_in_a_share_of_later_errors_until_an_ending():
    rollout = Rollout.with_room(4, np.zeros(1, np.uint8))
    rollout.best[:], rollout.values[:, 0] = 0, [2, 3, 0.5, 9, 10]
    rollout.moves[:], rollout.values[:4, 1] = 1, [2, 1, 0.5, 9]
    rollout.rewards[:], rollout.is_final[:] = [1, 0, -4, 1], [0, 0, 1, 0]
    made, errors = LambdaReturns(0.5, trace_decay=0.5, advantage_learning=0.25).examples(rollout)
    second = 0.5 * (0.5 + 0.5 * -4.5) - 0.25 * 2
    assert made.targets.tolist() == [1 + 0.5 * (3 + 0.5 * (second - 1)), second, -4, 6]
    assert np.array_equal(errors, made.targets - rollout.values[:4, 1])


def test_the_replay_keeps_the_latest_boards_of_any_size_and_draws_by_error():
    replay = Replay(4, priority_exponent=0.5, importance_exponent=1)
    for size, fill in ((3, 1), (5, 2)):
        part = Experience(np.full((3, size), fill), *np.zeros((3, 3)))
        replay.add([NewExamples(part, np.array([0, 0, 0.99 * (fill == 2)]))])
    assert replay.held.boards.tolist() == [[2] * 5, [2] * 5, [1, 1, 1, 0, 0], [2] * 5]
    slots, importance = replay.draw_batches(2, 2000, np.random.default_rng(0))
    assert np.mean(slots == 1) == pytest.approx(10 / 13, abs=0.03)
    assert importance[slots == 1] == pytest.approx(13 / 40)


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_one_worker_and_two_train_the_same_weights(tmp_path, game):
    one, two = (
        finish(start(tmp_path / str(workers), "graph", *SMALL, game=game, steps=3000), workers)
        for workers in (1, 2)
    )
    assert same_network(one, two)
    assert float(rows(tmp_path / "1")[-1]["loss"]) > 0


def test_a_run_resumes_with_its_weights_and_can_do_without_a_sense(tmp_path):
    run = start(tmp_path / "run", "graph", *SMALL, "senses.without=[visits]", steps=2000)
    first = finish(run)
    # The first round after resuming only refills the replay.
    assert same_network(first, finish(Run.resume(run.folder, Limits(steps=3000))))
    last = finish(Run.resume(run.folder, Limits(steps=5000)))
    assert last.info.budget.steps == 5000 and not same_network(first, last)
    graph = Graph(last.network)
    by_sense = zip(last.senses.labels, rows_by_sense(graph.design), strict=True)
    assert [name for name, own in by_sense if not graph.table[own].any()] == ["visits"]


@pytest.mark.parametrize("change", ["snake.routes=9", "snake.forks=257", "replay=50001"])
def test_settings_past_the_limits_are_refused(tmp_path, change):
    with pytest.raises(NeurocadeError, match=change.partition("=")[0]):
        start(tmp_path / "run", "graph", f"graph.{change}", steps=1)


@pytest.mark.slow
def test_it_learns_snake_from_the_board(tmp_path):
    changes = "graph.snake.curriculum=[{level: 6x6, games: 16}]", "snake.level=6x6"
    agent = finish(start(tmp_path / "run", "graph", *changes, steps=600_000))
    course = course_from(load_config(None, changes), "snake")
    states = (course.new_state(FIRST_VALIDATION_SEED + game) for game in range(20))
    assert fmean(play(course, each, agent.network, agent.senses).progress for each in states) > 0.8
    assert float(rows(tmp_path / "run")[0]["validation_progress"]) < 0.3
