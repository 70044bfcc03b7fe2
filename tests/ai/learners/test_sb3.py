import sys

import numpy as np
import pytest
import torch

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import value_moves, workspace
from neurocade.ai.agents.run_files import FINAL
from neurocade.ai.environments.task import weights_for
from neurocade.ai.extras import needs
from neurocade.ai.learners.sb3.base import seeded
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.spec import find_role, find_senses
from neurocade.ai.training.curves import read_metrics
from neurocade.ai.training.learner import make_learner, senses_for
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, read_checkpoint
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import default_config, load_config

SMALL = [
    "ppo.rollout=32",
    "ppo.batches=4",
    "ppo.learning_rate=0.01",
    "ppo.snake.curriculum=[{level: 8x8, games: 48}, {level: 6x6, games: 16, moves: 20}]",
    "ppo.pacman.curriculum=[{games: 32}]",
    "starter.snake.curriculum=[{level: 8x8}]",
    "validation.snake=[{games: 10, level: 8x8}]",
    "validation.pacman=[{games: 3, moves: 300}]",
]


def finish(run):
    with open_workers(1) as workers:
        list(run.train(workers))
    return load_agent(run.folder / FINAL)


def train(folder, algorithm, steps, *changes, game="snake", seed=0):
    config = load_config(None, [*SMALL, *changes])
    return finish(Run.start(folder, config, game, algorithm, seed, Limits(steps=steps)))


def small_env(*changes):
    return make_learner("ppo", load_config(None, [*SMALL, *changes]), find_senses("snake"), 0).env


@pytest.mark.parametrize(
    ("game", "steps", "least"), [("snake", 30_000, 0.3), ("pacman", 15_000, 0.6)]
)
def test_ppo_learns(tmp_path, game, steps, least):
    train(tmp_path, "ppo", steps, game=game)
    before, after = (row["validation_progress"] for row in read_metrics(tmp_path))
    assert before < least / 2 and after > least


@pytest.mark.slow
def test_starter_learns(tmp_path):
    quick = ["learning_rate=0.001", "target_every=500", "exploration_steps=5000"]
    train(tmp_path, "starter", 15_000, *(f"starter.{change}" for change in quick))
    rows = read_metrics(tmp_path)
    assert rows[0]["validation_score"] < 1 and rows[-1]["validation_score"] > 5
    assert rows[-1]["peak_episode_reward"] > rows[-1]["episode_reward"] > 20


def test_starter_has_the_recipes_rewards():
    config = default_config()
    rewards = config.tree["starter"]["snake"]["rewards"]
    snake = find_role("snake")
    assert weights_for(config, snake, rewards) == weights_for(config, snake, "starter")
    paid = {term: weight for term, weight in rewards.items() if weight}
    assert paid == {"food": 10, "death": -10, "step": -0.01, "closer": 0.1, "cramped": -0.5}


@pytest.mark.parametrize(("algorithm", "steps"), [("ppo", 2048), ("starter", 140)])
def test_a_seed_repeats_and_a_resumed_run_keeps_its_optimiser(tmp_path, algorithm, steps):
    np.random.seed(5)
    first, again, other = (
        train(tmp_path / str(n), algorithm, steps, seed=seed) for n, seed in enumerate((1, 1, 2))
    )
    assert np.random.random() == np.random.RandomState(5).random()
    assert np.array_equal(first.network.weights, again.network.weights)
    assert not np.array_equal(first.network.weights, other.network.weights)

    resumed = Run.resume(tmp_path / "0", Limits(steps=2 * steps))
    saved, restored = read_checkpoint(tmp_path / "0")[1], resumed._learner.snapshot()[1]
    assert restored["adam.0.exp_avg"].any()
    assert all(np.array_equal(saved[name], restored[name]) for name in restored)
    assert finish(resumed).info.budget.steps == resumed._learner.steps == 2 * steps


def test_the_saved_network_makes_the_policys_own_moves_and_shuns_walls():
    senses = senses_for("ppo", "pacman")
    learner = make_learner("ppo", load_config(None, SMALL), senses, 0)
    env, network, observations = learner.env, learner.network(), learner.env.reset()
    for _ in range(30):
        best = learner.model.predict(observations, deterministic=True)[0]
        with torch.no_grad():
            tried = learner.model.policy(torch.from_numpy(observations))[0].numpy()
        masks = env._batches[0][0].reset(options={"reset_mask": np.zeros(32, bool)})[1]
        for rows, mask, move in zip(observations, masks["action_mask"], best, strict=True):
            values, legal = np.zeros(4), int(mask @ [1, 2, 4, 8])
            value_moves(network, rows.reshape(4, -1), legal, workspace(), values)
            assert values[move] == pytest.approx(values.max(), abs=1e-6)
        assert masks["action_mask"][np.arange(32), tried].all()
        observations = env.step(tried)[0]


def test_games_have_training_seeds_start_again_at_once_and_report_their_ends():
    env, seeds, cut, crashed = small_env("senses.without=[room]"), set(), 0, 0
    room = find_senses("snake").labels.index("room")
    with seeded(0):
        env.reset()
    for _ in range(25):  # the first lesson's snakes run into the wall; the second's circle
        observations, rewards, over, infos = env.step(np.repeat([0, 1], [48, 16]))
        seeds |= {int(seed) for batch, _ in env._batches for seed in batch.games.episodes["seed"]}
        assert not observations.reshape(-1, env.row)[:, room].any()
        assert not any(batch.games.episodes["over"].any() for batch, _ in env._batches)
        assert [bool(info) for info in infos] == over.tolist()
        for game in np.flatnonzero(over):
            assert infos[game]["TimeLimit.truncated"] == (rewards[game] > -10)
            cut, crashed = cut + (rewards[game] > -10), crashed + (rewards[game] < -10)
    assert cut and crashed and len(env.take_ended()) == cut + crashed
    assert min(seeds) >= FIRST_TRAINING_SEED and len(seeds) == 64 + cut + crashed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("pacman --algo starter", "starter does not learn Pac-Man. Try: neat, dqn"),
        ("snake --algo ppo --seat rival", "ppo does not learn duels."),
        ("snake --algo ppo --senses basic", "ppo does not learn from 'basic' senses. Try: moves."),
        ("snake --algo starter --senses mine.py", "starter takes no Python senses."),
        ("snake --algo ppo --set ppo.snake.curriculum=[{late:\t0.5}]", "its lessons take only"),
        ("snake --algo ppo --set ppo.snake.curriculum=[{level:\trandom}]", "such as random:1"),
    ],
)
def test_what_a_learner_does_not_offer_is_refused_in_one_line(cli, scratch_home, words, message):
    result = cli("train", *(word.replace("\t", " ") for word in words.split(" ")))
    assert result.status == 2 and message in result.err and result.err.count("\n") == 1
    assert not list(scratch_home.glob("runs/*"))


def test_the_training_screen_offers_each_where_it_learns():
    def offered(*seat):
        return {"ppo", "starter"} & set(RunPlan(default_config(), *seat).algorithms)

    assert offered("snake") == {"ppo", "starter"} and offered("pacman") == {"ppo"}
    assert offered("snake", "rival") == offered("pacman", "rival") == set()


def test_a_missing_extra_is_named(cli, monkeypatch, scratch_home):
    monkeypatch.delitem(sys.modules, "neurocade.ai.learners.sb3.ppo", raising=False)
    for package in ("stable_baselines3", "tensorboard"):
        monkeypatch.setitem(sys.modules, package, None)
    for words in (["--algo", "ppo"], ["--algo", "neat", "--tensorboard"]):
        result = cli("train", "snake", *words)
        assert result.status == 2 and needs("sb3") in result.err
    assert not list(scratch_home.glob("runs/*"))
