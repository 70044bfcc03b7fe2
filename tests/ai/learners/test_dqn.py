import numpy as np
import pytest
import torch

from neurocade.ai.learners.dqn.targets import NStepReturns, Transitions, td_target
from neurocade.ai.learners.q_learning.collector import Rollout
from neurocade.ai.learners.q_learning.replay import NewExamples
from neurocade.ai.spec import find_senses
from neurocade.ai.training.learner import TrainingContext, make_learner
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config


def transitions(rewards, n, discount, final=(), explored=()):
    steps = np.arange(len(rewards))
    rollout = Rollout.with_room(len(steps), np.zeros((4, 1), np.float32))
    rollout.senses[:, 0, 0] = range(len(steps) + 1)
    rollout.best[:], rollout.moves[:] = 0, np.isin(steps, explored)
    rollout.rewards[:], rollout.is_final[:] = rewards, np.isin(steps, final)
    return NStepReturns(n, discount, np.float32, []).examples(rollout).tables


def test_n_step_returns_stop_at_a_death_and_at_the_end_of_the_rollout():
    made = transitions([1, 2, 4, 8, 16], 2, 0.5, final=[2])
    assert list(made.returns) == [2, 4, 4, 16, 16]
    assert list(made.discounts) == [0.25, 0, 0, 0.25, 0.5]
    assert made.senses[:, :, 0, 0].tolist() == [[0, 2], [1, 3], [2, 3], [3, 5], [4, 5]]


def test_n_step_returns_stop_before_an_exploring_move():
    assert list(transitions([1, 2, 4], 3, 0.5, explored=[1]).returns) == [1, 4, 4]


def test_the_target_values_the_online_networks_move_and_marks_down_the_gap():
    q, next_q = torch.tensor([[1.0, 5, 0, 0]]), torch.tensor([[10.0, 20, 0, 0]])
    step = torch.tensor([0]), torch.tensor([1.0]), torch.tensor([0.5])
    assert td_target(q, next_q, next_q, *step, 0).item() == 1 + 0.5 * 20
    assert td_target(q, next_q, torch.eye(4)[:1], *step, 0).item() == 1 + 0.5 * 10
    assert td_target(q, next_q, next_q, *step, 0.25).item() == 1 + 0.5 * 20 - 0.25 * 4


@pytest.mark.parametrize(("prioritized", "share"), [(True, 0.9), (False, 0.5)])
def test_importance_weights_undo_the_priorities(prioritized, share):
    changes = [f"prioritized={prioritized}", "priority_exponent=1", "importance_exponent=1"]
    config = load_config(None, [f"dqn.{change}" for change in [*changes, "replay=2"]])
    replay, pair = make_learner("dqn", config, find_senses("snake"), 0).replay, np.arange(2)
    replay.add(
        [NewExamples(Transitions(np.zeros((2, 2, 4, 1)), np.ones((2, 2)), pair, pair, pair))]
    )
    replay.update_priorities(pair, np.array([0.99, 8.99]))
    _, batch, weights = replay.sample(1000, np.random.default_rng(0))
    assert batch.moves.mean() == pytest.approx(share, abs=0.002)
    assert (weights * batch.moves).mean() == pytest.approx(0.5, abs=0.005)


def weights_after_some_updates(*changes):
    small = ["dqn.replay=2000", "dqn.batch=16", "dqn.hidden=[8]", "dqn.steps_per_update=20"]
    learner = make_learner("dqn", load_config(None, [*small, *changes]), find_senses("snake"), 0)
    for _ in range(2):
        learner.advance(open_workers(1), TrainingContext(), 1000)
    return learner.network().weights


@pytest.mark.parametrize(
    "switch",
    [
        "double=false",
        "dueling=false",
        "prioritized=false",
        "snake.n_step=1",
        "snake.advantage_learning=0",
    ],
)
def test_each_part_can_be_switched_off(switch):
    without = weights_after_some_updates(f"dqn.{switch}")
    assert not np.array_equal(without, weights_after_some_updates())
