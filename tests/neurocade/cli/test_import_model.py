import base64
import io
import json
import pickle
import zipfile
from functools import cache

import gymnasium as gym
import pytest
import torch
from sb3_contrib import TRPO, MaskablePPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import neurocade  # noqa: F401
from neurocade.ai.agents.agent_file import TrainedAgent, load_agent, save_agent
from neurocade.ai.agents.registry import user_files
from neurocade.ai.learners.sb3 import archive
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.game.core.config import default_config
from neurocade.game.spec import course_from
from tests.ai.games import play

IDS = {"pacman": "Neurocade/PacMan-v0", "snake": "Neurocade/Snake-v0"}
SNAKE = "--game", "snake", "--senses", "basic"


def fresh(kind=DQN, game="snake", senses="basic", rival=None, **policy):
    env = gym.make(IDS[game], senses=senses, rival=rival)
    small = {"buffer_size": 10} if kind is DQN else {}
    return kind("MlpPolicy", env, seed=FIRST_TRAINING_SEED, policy_kwargs=policy, **small)


@cache
def members():
    fresh().save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as model:
        return {name: model.read(name) for name in model.namelist()}


def packed(path, changes=(), folder=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as model:
        for name, contents in (members() | dict(changes)).items():
            model.writestr(folder + name, contents)
    return path


def weights(tensors):
    torch.save(tensors, saved := io.BytesIO())
    return {"policy.pth": saved.getvalue()}


def assert_refused(cli, file, message, words=SNAKE):
    result = cli("import", file, *words)
    assert result.status == 2 and message in result.err and result.err.count("\n") == 1
    assert not user_files()


@pytest.mark.parametrize(
    ("kind", "game", "senses", "policy"),
    [
        (DQN, "snake", "basic", {}),
        (DQN, "pacman", "moves", {"activation_fn": torch.nn.Tanh, "net_arch": [8] * 6}),
        (PPO, "pacman", "moves", {}),
        (
            PPO,
            "snake",
            "moves",
            {"activation_fn": torch.nn.ReLU, "net_arch": {"pi": [9], "vf": []}},
        ),
        (PPO, "snake", "basic", {"net_arch": []}),
        (A2C, "snake", "basic", {}),
        (MaskablePPO, "snake", "basic", {}),
        (MaskablePPO, "pacman", "moves", {}),
    ],
)
def test_it_makes_the_moves_of_predict(cli, tmp_path, kind, game, senses, policy):
    model = fresh(kind, game, senses, **policy)
    for parameter in model.policy.parameters():  # large enough that the senses change its mind
        torch.nn.init.normal_(parameter, std=1 if parameter.ndim == 2 else 0.1)
        parameter.data -= parameter.data.mean(-1, keepdim=True)
    model.save(tmp_path / "mine.zip")
    assert cli("import", tmp_path / "mine.zip", "--game", game, "--senses", senses).status == 0
    agent, course = load_agent(user_files()["mine"]), course_from(default_config(), game)
    assert agent.info.algorithm == kind.__name__.lower().removeprefix("maskable")
    assert not agent.info.warning
    env, actions = gym.make(IDS[game], senses=senses, max_episode_steps=80), []
    for seed in range(4):
        (observation, info), over, before = env.reset(seed=seed), False, len(actions)
        while not over:
            masks = {"action_masks": info["action_mask"]} if kind is MaskablePPO else {}
            actions.append(int(model.predict(observation, deterministic=True, **masks)[0]))
            observation, _, ended, cut, info = env.step(actions[-1])
            over = ended or cut
        state = course.new_state(seed)
        moves = len(actions) - before + (game == "pacman")  # READY takes a choice
        play(course, state, agent.network, agent.senses, moves=moves)
        assert env.unwrapped._games.states[0] == state
    assert len(set(actions)) > 1


def test_a_snake_that_had_a_rival_becomes_a_duelling_one(cli, tmp_path):
    fresh(senses="moves", rival="random").save(tmp_path / "duel.zip")
    assert cli("import", tmp_path / "duel.zip", "--game", "snake").status == 0
    assert load_agent(user_files()["duel"]).senses.role.name == "duel"


def trained(kind, wrap, senses="basic"):
    env = gym.make(IDS["snake"], senses=senses)
    small = {"buffer_size": 100} if kind is DQN else {}
    return kind("MlpPolicy", wrap(env), seed=0, **small).learn(40)


def under_vec_normalize(**options):
    return lambda env: VecNormalize(DummyVecEnv([lambda: env]), **options)


@pytest.mark.parametrize(
    ("kind", "wrap", "senses"),
    [
        (DQN, under_vec_normalize(), "basic"),
        (A2C, under_vec_normalize(), "moves"),
        (A2C, under_vec_normalize(clip_obs=1), "basic"),
        (DQN, gym.wrappers.NormalizeObservation, "basic"),
    ],
)
def test_a_model_of_normalised_observations_is_refused(cli, tmp_path, kind, wrap, senses):
    trained(kind, wrap, senses=senses).save(file := tmp_path / "mine.zip")
    assert_refused(cli, file, '"With VecNormalize" in docs/networks.md', (*SNAKE[:3], senses))


@pytest.mark.parametrize("wrap", [under_vec_normalize(), gym.wrappers.NormalizeObservation])
def test_it_is_also_refused_once_it_has_lost_its_last_observation(cli, tmp_path, wrap):
    model, file = trained(A2C, wrap), tmp_path / "mine.zip"
    model.save(file)
    A2C.load(file, model.env).save(file)
    assert_refused(cli, file, "VecNormalize")


@pytest.mark.parametrize("wrap", [lambda env: env, under_vec_normalize(norm_obs=False)])
@pytest.mark.parametrize("kind", [DQN, A2C])
def test_a_model_of_plain_observations_imports_whatever_its_rewards(cli, tmp_path, kind, wrap):
    trained(kind, wrap, senses="moves").save(tmp_path / "mine.zip")
    result = cli("import", tmp_path / "mine.zip", "--game", "snake")
    assert (result.status, result.err) == (0, "")


def test_an_agent_that_was_imported_with_a_warning_still_plays_and_gives_it(cli, tmp_path):
    agent = archive.import_model(packed(tmp_path / "mine.zip"), "snake", "basic")
    info = agent.info.model_copy(update={"warning": "It was trained under VecNormalize."})
    save_agent(old := tmp_path / "old.safetensors", TrainedAgent(info, agent.network))
    result = cli("eval", "snake", old, "--games", 1, "--size", "6x6")
    assert result.status == 0 and "VecNormalize" in result.err


def test_it_never_overwrites(cli, tmp_path):
    file = packed(tmp_path / "dqn.zip", folder="packed again/")
    assert cli("import", file, *SNAKE).status == cli("import", file, *SNAKE).status == 0
    assert set(user_files()) == {"dqn-1", "dqn-2"}
    (taken := tmp_path / "taken.safetensors").write_text("mine")
    assert "already exists" in cli("import", file, *SNAKE, "--out", taken).err
    assert "is taken" in cli("import", file, *SNAKE, "--name", "dqn-1").err
    assert taken.read_text() == "mine" and len(user_files()) == 2


def test_no_pickle_in_it_is_run(cli, tmp_path):
    class Trace:
        def __reduce__(self):
            return open, (str(tmp_path / "trace"), "w")

    assert_refused(cli, packed(tmp_path / "a.zip", weights({"x": Trace()})), "or a damaged one")
    data = json.loads(members()["data"])
    for value in data.values():
        if isinstance(value, dict) and ":serialized:" in value:
            value[":serialized:"] = base64.b64encode(pickle.dumps(Trace())).decode()
    assert cli("import", packed(tmp_path / "b.zip", {"data": json.dumps(data)}), *SNAKE).status == 0
    assert not (tmp_path / "trace").exists()


class Doubled(FlattenExtractor):
    def forward(self, observations):
        return 2 * observations


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": TRPO}, "only DQN, PPO, MaskablePPO and A2C"),
        ({"activation_fn": torch.nn.LeakyReLU}, "only ReLU and Tanh"),
        ({"features_extractor_class": Doubled}, "only a plain MlpPolicy"),
        ({"senses": "moves"}, "72 inputs and 3 actions, but snake with `basic` has 14 and 3"),
        ({"net_arch": [5000]}, "1 to 4,096 wide"),
    ],
)
def test_a_model_that_cannot_be_represented_is_refused(cli, tmp_path, options, message):
    fresh(**options).save(tmp_path / "model.zip")
    assert_refused(cli, tmp_path / "model.zip", message)


def test_bad_files_are_refused(cli, tmp_path, monkeypatch):
    file = tmp_path / "model.zip"
    assert_refused(cli, file, "cannot be read")
    assert_refused(cli, packed(file), "Try: moves.", ("--game", "pacman", "--senses", "grid"))
    file.write_bytes(file.read_bytes()[:1000])
    assert_refused(cli, file, "or a damaged one")
    assert_refused(cli, packed(file, {"data": "[]"}), "or a damaged one")
    for weight, message in (
        (torch.full((3, 14), torch.nan), "not numbers"),
        (torch.zeros(1).expand(100_000, 100_000), "more than 4,000,000 weights"),
    ):
        layer = {"q_net.q_net.0.weight": weight, "q_net.q_net.0.bias": torch.zeros(3)}
        assert_refused(cli, packed(file, weights(layer)), message)
    monkeypatch.setattr(archive, "MAX_WEIGHTS_BYTES", archive.MEGABYTE)
    assert_refused(cli, packed(file, {"policy.pth": bytes(2 << 20)}), "more than 1 MB")
