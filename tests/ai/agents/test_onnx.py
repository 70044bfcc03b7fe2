import json
import re
import warnings

import gymnasium as gym
import numpy as np
import onnx
import onnx.parser
import pytest
import torch
from torch import nn

import neurocade
from neurocade.ai.agents.agent_file import ModelAgent, load_agent, load_any_agent, save_agent
from neurocade.ai.agents.models import onnx_files
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry, user_files
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.screens.brain.view import BrainView
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import SOURCES
from neurocade.game.match import Match
from neurocade.game.spec import course_from

IDS = {"pacman": "Neurocade/PacMan-v0", "snake": "Neurocade/Snake-v0"}
BASIC = "--game", "snake", "--senses", "basic"
SMALL = load_config(None, ["snake.level=8x8"])


class Normalised(nn.Module):
    """As a policy that was trained under VecNormalize, with a critic that comes first."""

    def __init__(self):
        super().__init__()
        self.mean, self.spread, self.net = torch.rand(14), torch.rand(14) + 0.1, mlp(14, 3)

    def forward(self, observation):
        logits = self.net(((observation - self.mean) / self.spread).clamp(-10, 10))
        return logits.sum(1, keepdim=True), logits


class Pictures(nn.Sequential):
    def __init__(self):
        super().__init__(nn.Conv2d(5, 4, 3), nn.GELU(), nn.Flatten(), nn.Linear(4 * 36, 3, False))

    def forward(self, planes):
        return super().forward(planes.float() / 255)


def mlp(inputs, actions):
    return nn.Sequential(nn.Linear(inputs, 16, False), nn.ELU(), nn.Linear(16, actions, False))


def written(path, model, example):
    """By torch's older exporter, which is the quicker."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(model.eval(), (example,), path, dynamo=False)
    return path


def from_text(path, graph, domain=""):
    imports = '"" : 17' + f', "{domain}" : 1' * bool(domain)
    onnx.save(onnx.parser.parse_model(f"<ir_version: 8, opset_import: [{imports}]> {graph}"), path)
    return path


def first_three(path, steps="y = Identity(z)", signature="(float[1,14] x) => (float[1,3] y)"):
    """A model whose `z` is the three dangers next to the head."""
    constants = "<int64[3] picks = {0, 1, 2}>"
    return from_text(path, f"g {signature} {constants} {{ z = Gather<axis=-1>(x, picks) {steps} }}")


def assert_refused(cli, file, *messages, words=BASIC):
    result = cli("import", file, *words)
    assert result.status == 2 and result.err.count("\n") == 1
    assert all(message in result.err for message in messages), result.err
    assert not user_files()


@pytest.mark.parametrize(
    ("game", "senses", "make", "has_batch"),
    [
        ("pacman", "moves", lambda size: mlp(size, 4), True),
        ("snake", "moves", lambda size: mlp(size, 3), False),
        ("snake", "grid", lambda _: Pictures(), True),
        ("snake", "basic", lambda _: Normalised(), True),
    ],
)
def test_it_plays_as_the_model_does_in_the_environment(
    cli, tmp_path, game, senses, make, has_batch
):
    torch.manual_seed(1)
    env = gym.make(IDS[game], senses=senses, config=SMALL, max_episode_steps=40)
    model, example = make(env.observation_space.shape[0]), torch.from_numpy(env.reset(seed=0)[0])
    file = written(tmp_path / "mine.onnx", model, example[None] if has_batch else example)
    assert cli("import", file, "--game", game, "--senses", senses).status == 0
    file.unlink()
    course, actions = course_from(SMALL, game), []
    for seed in range(4):
        (observation, info), over, before = env.reset(seed=seed), False, len(actions)
        while not over:
            outputs = model(torch.from_numpy(observation)[None])
            numbers = (outputs[1] if isinstance(outputs, tuple) else outputs)[0].detach().numpy()
            actions.append(int(np.where(info["action_mask"], numbers, -np.inf).argmax()))
            observation, _, ended, cut, info = env.step(actions[-1])
            over = ended or cut
        state, player = course.new_state(seed), AgentRegistry().load(game, "mine")
        play_episode(course, seed, player, state, len(actions) - before + (game == "pacman"))
        assert env.unwrapped._games.states[0] == state
    assert len(set(actions)) > 1


def test_it_plays_in_eval_and_a_tournament_and_needs_its_own_size(cli, tmp_path):
    file = written(tmp_path / "cnn8.onnx", Pictures(), torch.zeros(1, 5, 8, 8, dtype=torch.uint8))
    assert cli("import", file, "--game", "snake", "--senses", "grid").status == 0
    right, wrong = (
        cli("eval", "snake", "cnn8", "--games", 2, "--size", size, "--json").out
        for size in ("8x8", "6x6")
    )
    assert '"error"' not in right
    assert "shape (1, 5, 8, 8), but this level gives (5, 6, 6)" in wrong
    result = cli("tournament", "snake", "cnn8", "random", "--games", 2, "--size", "8x8")
    assert result.status == 0 and "cnn8" in result.out and "shape" not in result.out + result.err
    assert json.loads(cli("check", user_files()["cnn8"], "--json").out)


def test_its_width_tells_a_duelling_snake(cli, tmp_path):
    (width,) = gym.make(IDS["snake"], rival="random").observation_space.shape
    file = written(tmp_path / "duellist.onnx", mlp(width, 3), torch.zeros(1, width))
    assert "--rival" in cli("import", file, "--game", "snake").out
    rival = AgentRegistry().load("snake", "duellist", RIVAL)
    player = AgentRegistry().load("snake", "greedy")
    assert not play_episode(course_from(SMALL, "snake"), 0, player, rival=rival).error
    assert rival.card in AgentRegistry().cards("snake", RIVAL)


def test_wrong_shapes_are_both_named(cli, tmp_path):
    file = tmp_path / "model.onnx"
    assert_refused(cli, written(file, mlp(11, 3), torch.zeros(1, 11)), "(1, 11)", "gives (14,)")
    assert_refused(cli, written(file, mlp(14, 4), torch.zeros(1, 14)), "gives (1, 4)", "(1, 3)")
    assert_refused(cli, first_three(file), "fits the senses `basic`", words=BASIC[:2])
    assert_refused(cli, file, "no senses named 'eyes'", words=(*BASIC[:3], "eyes"))
    two = "(float[1,14] x, float[1] memory) => (float[1,3] y)"
    assert_refused(cli, first_three(file, signature=two), "it has 2 inputs")


class GivesAction(nn.Module):
    """As Stable-Baselines3 exports a policy: the action, its value and its log-probability."""

    def __init__(self, inputs, actions):
        super().__init__()
        self.net = nn.Sequential(mlp(inputs, actions), nn.Linear(actions, actions))

    def forward(self, observation):
        logits = self.net(observation)
        return logits.argmax(1), logits.sum(1, keepdim=True), logits.amax(1)


@pytest.mark.parametrize(("game", "batch"), [("snake", 1), ("snake", 3), ("pacman", 8)])
def test_a_model_that_gives_the_action_plays_it_even_into_a_wall(cli, tmp_path, game, batch):
    torch.manual_seed(1)
    env = gym.make(IDS[game], config=SMALL, max_episode_steps=40)
    (width,), course = env.observation_space.shape, course_from(SMALL, game)
    model, actions, blocked = GivesAction(width, env.action_space.n), [], 0
    model.net[1].bias.data = torch.eye(env.action_space.n)[0] * (game == "pacman")  # always up
    file = written(tmp_path / "mine.onnx", model, torch.zeros(batch, width))
    assert cli("import", file, "--game", game).status == 0
    for seed in range(4):
        (observation, info), over, before = env.reset(seed=seed), False, len(actions)
        while not over:
            actions.append(int(model(torch.from_numpy(observation)[None])[0]))
            blocked += not info["action_mask"][actions[-1]]
            observation, _, ended, cut, info = env.step(actions[-1])
            over = ended or cut
        state, player = course.new_state(seed), AgentRegistry().load(game, "mine")
        play_episode(course, seed, player, state, len(actions) - before + (game == "pacman"))
        assert env.unwrapped._games.states[0] == state
    assert blocked if game == "pacman" else len(set(actions)) > 1


def test_a_fixed_batch_plays_and_a_stack_of_frames_does_not(cli, tmp_path):
    file = tmp_path / "model.onnx"
    stacked = nn.Sequential(nn.Flatten(0), mlp(3 * 14, 3))
    assert_refused(cli, written(file, stacked, torch.zeros(3, 14)), "gives (3,)")
    first_three(file, "y = Neg(z)", "(float[8,14] x) => (float[8,3] y)")
    assert cli("import", file, *BASIC).status == 0
    course, player = course_from(SMALL, "snake"), AgentRegistry().load("snake", "model")
    state = course.new_state(0)
    assert not play_episode(course, 0, player, state, 30).error and state.moves == 30


def test_an_action_that_the_game_does_not_have_is_refused(cli, tmp_path):
    gives = "(float[1,14] x) => (int64[1] y)"
    file = first_three(tmp_path / "model.onnx", "y = Constant<value_ints=[3]>()", gives)
    assert_refused(cli, file, "the action 3, not 0 to 2")


def dropout(is_on):
    return f"on = Constant<value = bool {{{is_on}}}>() y = Dropout(z, , on)"


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (dropout(1), "random operator Dropout"),
        ("y = RandomUniformLike<seed=1.0>(z)", "random operator RandomUniformLike"),
        ("y = Div(z, z)", "gave NaN"),
    ],
)
def test_a_model_that_is_random_or_gives_nan_is_refused(cli, tmp_path, steps, cause):
    assert_refused(cli, first_three(tmp_path / "model.onnx", steps), cause)


def test_weights_that_are_nan_are_refused_though_the_action_hides_them(cli, tmp_path):
    model = GivesAction(14, 3)
    model.net[1].weight.data[0, 0] = torch.nan
    file = written(tmp_path / "model.onnx", model, torch.zeros(1, 14))
    assert_refused(cli, file, "weights are NaN")


@pytest.mark.parametrize("steps", [dropout(0), "y = Dropout(z)", "s = ReduceSum(x) y = Div(z, s)"])
def test_an_idle_dropout_and_nan_for_a_blank_observation_do_no_harm(cli, tmp_path, steps):
    assert cli("import", first_three(tmp_path / "model.onnx", steps), *BASIC).status == 0


def test_a_model_with_the_newest_stamps_of_onnx_plays(cli, tmp_path):
    older = onnx.load(written(tmp_path / "older.onnx", nn.Linear(14, 3), torch.zeros(1, 14)))
    onnx.save(onnx.helper.make_model(older.graph), tmp_path / "newest.onnx")
    values, course = [], course_from(SMALL, "snake")
    for name in ("older", "newest"):
        assert cli("import", tmp_path / f"{name}.onnx", *BASIC).err == ""
        player = AgentRegistry().load("snake", name)
        player.act(course.view(course.new_state(0)))
        values.append(player.values)
    assert values[0] == values[1] and len(set(values[0].values())) == 3


def test_an_opset_that_cannot_be_converted_is_named(cli, tmp_path):
    model = onnx.load(file := first_three(tmp_path / "model.onnx"))
    model.opset_import[0].version = 999
    onnx.save(model, file)
    assert_refused(cli, file, "needs opset 999, and this onnxruntime goes up to")


def test_a_grid_model_of_any_size_has_its_trial_move_on_the_users_level(cli, tmp_path):
    words, file = ("--game", "snake", "--senses", "grid"), tmp_path / "model.onnx"
    model = onnx.load(written(file, Pictures(), torch.zeros(1, 5, 8, 8)))
    for side in model.graph.input[0].type.tensor_type.shape.dim[2:]:
        side.dim_param = "side"
    onnx.save(model, file)
    assert_refused(cli, file, "cannot run it", "--set snake.level=LEVEL", words=words)
    assert ".cc" not in cli("import", file, *words).err
    assert cli("import", file, *words, "--set", "snake.level=8x8").status == 0


def test_bad_files_are_refused(cli, tmp_path, monkeypatch):
    file = tmp_path / "model.onnx"
    assert_refused(cli, file, "cannot be read")
    for contents in (b"", b"text", first_three(file).read_bytes()[:50]):
        file.write_bytes(contents)
        assert_refused(cli, file, "not an ONNX model")
    assert_refused(cli, first_three(file, "y = Unheard(z)"), "cannot load it")
    graph = "g (float[1,14] x) => (float[1,3] y) { y = com.microsoft.Gelu(x) }"
    assert_refused(cli, from_text(file, graph, "com.microsoft"), "com.microsoft.Gelu")
    vast = "n = Constant<value_ints=[40000, 40000]>() o = ConstantOfShape(n) s = ReduceSum(o)"
    assert_refused(cli, first_three(file, f"{vast} y = Add(z, s)"), "cannot run it")
    monkeypatch.setattr(onnx_files, "MAX_BYTES", 1 << 10)
    assert_refused(cli, written(file, mlp(14, 3), torch.zeros(1, 14)), "limit of 1 KB")


@pytest.mark.parametrize("is_in_a_node", [False, True])
def test_no_other_file_is_read_even_from_an_agents_file(cli, tmp_path, monkeypatch, is_in_a_node):
    monkeypatch.chdir(tmp_path)
    good = first_three(tmp_path / "good.onnx")
    model = onnx.load(first_three(tmp_path / "model.onnx", "y = Add(z, more)"))
    more = onnx.numpy_helper.from_array(np.ones(3, np.float32), "more")
    if is_in_a_node:
        model.graph.node.insert(0, onnx.helper.make_node("Constant", [], ["more"], value=more))
    else:
        model.graph.initializer.append(more)
    outside = {"location": "more.bin", "size_threshold": 0, "convert_attribute": True}
    onnx.save(model, "model.onnx", save_as_external_data=True, **outside)
    assert (tmp_path / "more.bin").exists()
    assert_refused(cli, "model.onnx", "in another file", "external_data=False")
    info = onnx_files.import_file(good, "snake", "basic", 10).info
    sent = tmp_path / "sent.safetensors"
    save_agent(sent, ModelAgent(info, "onnx", (tmp_path / "model.onnx").read_bytes()))
    with pytest.raises(NeurocadeError, match="in another file"):
        AgentRegistry().load("snake", str(sent))


ENDLESS = """turns = Constant<value_int=1000000000000>() on = Constant<value = bool {1}>()
y = Loop<body = b (int64 i, bool c, float[1,3] a) => (bool d, float[1,3] e)
{ d = Identity(c) e = Neg(a) }>(turns, on, z)"""


@pytest.mark.parametrize(("steps", "cause"), [(ENDLESS, "too long"), ("y = Div(z, z)", "NaN")])
def test_a_fault_forfeits_the_game(cli, tmp_path, steps, cause):
    info = onnx_files.import_file(first_three(tmp_path / "a.onnx"), "snake", "basic", 10).info
    agent, bad = tmp_path / "bad.safetensors", first_three(tmp_path / "bad.onnx", steps)
    save_agent(agent, ModelAgent(info, "onnx", bad.read_bytes()))
    config = SMALL.updated({"plugins.move_seconds": 0.3}, "the test")
    player = AgentRegistry(config).load("snake", str(agent))
    episode = play_episode(course_from(config, "snake"), 0, player)
    assert episode.forfeited_by(PLAYER) and cause in episode.error.cause


def test_in_the_window_a_model_gets_the_way_in_and_its_agent_shows_values(arcade, cli, tmp_path):
    file = first_three(tmp_path / "wary.onnx", "y = Neg(z)")
    player = arcade("snake.level=8x8", whole=True)
    player.drop(file)
    assert "neurocade import" in str(player.notices) and "--senses" in str(player.notices)
    assert cli("import", file, *BASIC).status == 0
    player.drop(user_files()["wary"])
    player.press("b")
    player.settle()
    view = next(each for each in player.play.extensions if isinstance(each, BrainView))
    player.wait_until(lambda: player.state.moves > 8 and view.monitor.explanation.values)
    shown = view.monitor.explanation
    assert len(shown.values) == 3 and set(shown.values.values()) <= {0, -1}
    assert shown.values[shown.move] == 0 and not player.live.fault


EXPORTS = [("snake", "dqn"), ("snake", "starter"), ("snake", "cnn"), ("pacman", "dqn")]
MORE = ["pacman cnn", "pacman ppo", "pacman hyperneat", "pacman ghosts-dqn", "snake duel-dqn"]


@pytest.mark.parametrize(
    ("game", "name"),
    [*EXPORTS, *(pytest.param(*each.split(), marks=pytest.mark.slow) for each in MORE)],
)
def test_an_export_gives_the_networks_values_and_comes_back_whole(cli, tmp_path, game, name):
    file, registry = tmp_path / "out.onnx", AgentRegistry()
    assert cli("export", game, name, "--out", file).status == 0
    onnx.checker.check_model(file, full_check=True)
    assert cli("import", file, "--game", game, "--name", "back").status == 0
    own, back = load_agent(registry.find(game, name)[1]), load_agent(user_files()["back"])
    assert back.info == own.info and all(map(np.array_equal, back.network, own.network))

    model = onnx.load(file)
    model.graph.doc_string = "Changed, so that onnxruntime has to play it."
    onnx.save(model, file)
    assert cli("import", file, "--game", game, "--name", "changed").status == 0
    assert isinstance(load_any_agent(user_files()["changed"]), ModelAgent)
    seat, network = own.info.seat, NetworkPlayer(own.network, own.senses)
    changed, compared = registry.load(game, "changed", seat), []

    class Both(Agent):
        def act(self, view):
            changed.act(view)
            move = network.act(view)
            own = {way: network.values[way] for way in view.legal}
            assert changed.values == pytest.approx(own, abs=1e-3)
            compared.append(move)
            return move

    seats = (Both(), None) if seat == PLAYER else (registry.load(game, "dqn"), Both())
    match = Match(course_from(SMALL, game), 0, seats[0], rival=seats[1])
    while len(compared) < 60 and not match.over:
        match.move()
    assert len(set(compared)) > 2


def test_what_cannot_be_exported_is_refused(cli, tmp_path):
    out = tmp_path / "out.onnx"
    for agent, message in (("neat", "Only dense and conv"), ("planner", "is code"), ("x", "named")):
        assert message in cli("export", "snake", agent, "--out", out).err and not out.exists()
    assert "in .onnx" in cli("export", "snake", "dqn", "--out", tmp_path / "out.zip").err
    assert cli("export", "snake", "dqn", "--out", out).status == 0
    assert "already exists" in cli("export", "snake", "dqn", "--out", out).err
    assert_refused(cli, out, "from an agent for snake", words=("--game", "pacman"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_the_manuals_recipes(cli, tmp_path, monkeypatch):
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

    monkeypatch.chdir(tmp_path)
    page = (SOURCES / "docs/networks.md").read_text(encoding="utf-8")
    plain, normalised, _ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(plain, {})
    assert cli("import", "mine.onnx", *BASIC, "--name", "plain").status == 0
    env = gym.make(IDS["snake"], senses="basic", config=SMALL, max_episode_steps=50)
    venv = VecNormalize(DummyVecEnv([lambda: env]))
    model = PPO("MlpPolicy", venv, n_steps=128, seed=0).learn(512)
    exec(normalised, {"model": model, "venv": venv})
    assert cli("import", "mine.onnx", *BASIC).status == 0
    agent, observation, actions = neurocade.load_agent("mine", "snake"), env.reset(seed=0)[0], []
    for _ in range(100):
        actions.append(int(model.predict(venv.normalize_obs(observation), deterministic=True)[0]))
        assert env.unwrapped.action_for(agent.act(env.unwrapped.view())) == actions[-1]
        observation, _, ended, cut, _ = env.step(actions[-1])
        observation = env.reset()[0] if ended or cut else observation
    assert len(set(actions)) > 1
