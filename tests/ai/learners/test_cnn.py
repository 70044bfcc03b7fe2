from statistics import fmean

import numpy as np
import pytest
import torch

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import kind_of, value_moves, workspace
from neurocade.ai.agents.run_files import FINAL
from neurocade.ai.learners.cnn.cnn import FIRST_MOVE
from neurocade.ai.learners.dqn.dqn import legal_mask
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import find_senses
from neurocade.ai.training.learner import TrainingContext, device_for, make_learner
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import course_from
from tests.ai.games import play

TWO_LAYERS = "cnn.convolutions=[{filters: 5, size: 3, stride: 2}, {filters: 3, size: 2, stride: 1}]"
SMALL = [TWO_LAYERS, "cnn.replay=500", "cnn.batch=8", "cnn.validate_every=200"]


def learner(game, *changes):
    return make_learner("cnn", load_config(None, list(changes)), find_senses(game, "grid"), 0)


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_torch_turns_one_kept_picture_into_what_the_agent_sees(game):
    model, senses = learner(game, *SMALL).model.online, find_senses(game, "grid")
    course, network, values = course_from(load_config(), game), model.flattened(), np.zeros(4)
    state, seen = course.new_state(0), set()
    chance = np.random.default_rng(0)
    for _ in range(30):
        rows, legal = senses.read(state, course.level)
        kept = torch.from_numpy(np.rint(rows[FIRST_MOVE[legal]] * 255).astype(np.uint8))
        value_moves(network, rows, legal, workspace(), values)
        theirs = model(kept[None], legal_mask(torch.tensor([legal])))[0]
        assert values == pytest.approx(theirs.tolist(), abs=1e-6)
        seen.add(legal)
        shuffled = network._replace(weights=chance.permutation(network.weights))
        play(course, state, shuffled, senses, moves=1)
    assert len(seen) > 2


def test_a_run_resumes_and_can_do_without_a_plane(tmp_path):
    changes = [*SMALL, "senses.without=[neck]", "validation.snake=[{games: 2, moves: 20}]"]
    run = Run.start(tmp_path, load_config(None, changes), "snake", "cnn", limits=Limits(steps=400))
    list(run.train(open_workers(1)))
    before, run = load_agent(tmp_path / FINAL), Run.resume(tmp_path, Limits(steps=800))
    assert np.array_equal(run._learner.network().weights, before.network.weights)
    list(run.train(open_workers(1)))
    after = load_agent(tmp_path / FINAL)
    assert (after.info.senses, after.info.budget.steps) == ("grid", 800)
    assert not np.array_equal(after.network.weights, before.network.weights)
    by_plane = next(kind_of(after.network).layers()).weights.reshape(9, 4, -1)
    assert by_plane.any(axis=(0, 2)).tolist() == [True, True, False, True]


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ("{filters: 8, size: 12, stride: 1}", "11 cells wide"),
        ("{filters: 99, size: 1, stride: 1}", "11,979 outputs"),
    ],
)
def test_filters_that_do_not_fit_are_explained(layer, message):
    with pytest.raises(NeurocadeError, match=message):
        learner("snake", f"cnn.convolutions=[{layer}]")


def test_auto_takes_a_gpu_only_where_there_is_one_that_works(monkeypatch):
    def on_an_old_card(*shape, device):
        raise RuntimeError("CUDA error: no kernel image is available\nFor debugging, consider")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", on_an_old_card)
    assert device_for("cnn") == "cpu"
    with pytest.raises(NeurocadeError, match=r"cannot use the GPU .*image is available\)"):
        device_for("cnn", "cuda")
    monkeypatch.setattr(torch, "ones", lambda *shape, device: torch.zeros(*shape))
    assert [device_for("cnn", name) for name in ("auto", "cpu", "cuda")] == ["cuda", "cpu", "cuda"]
    assert device_for("dqn") == "cpu"
    with pytest.raises(NeurocadeError, match="dqn uses no GPU"):
        device_for("dqn", "cuda")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert device_for("cnn") == "cpu"
    with pytest.raises(NeurocadeError, match="finds no GPU"):
        device_for("cnn", "cuda")


def test_it_learns_to_eat_from_the_planes_alone():
    quick = ["replay=10000", "batch=64", "exploration_steps=8000", "average_rate=0.05"]
    quick += ["steps_per_update=32", "snake.curriculum=[{level: 8x8}]", "snake.rewards.death=-4"]
    trainee = learner("snake", *(f"cnn.{change}" for change in quick))
    course = course_from(load_config(None, ["snake.level=8x8"]), "snake")

    def food():
        games = (course.new_state(FIRST_VALIDATION_SEED + number) for number in range(20))
        network, senses = trainee.network(), find_senses("snake", "grid")
        return fmean(play(course, state, network, senses).score for state in games)

    assert food() < 1
    for _ in range(4):
        trainee.advance(open_workers(1), TrainingContext(), 4000)
    assert food() > 5
