import json

import numpy as np
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import dense_network
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.plugins.custom_senses import network_policy, with_script
from neurocade.ai.plugins.source import Source
from neurocade.ai.spec import find_senses
from neurocade.ai.training.curriculum import LessonSettings, make_lessons
from neurocade.game.agents import PluginError
from neurocade.game.core.config import default_config
from neurocade.game.spec import course_from

MINE = """\
def senses(view, move):
    return {"gap": min(view.distance(view.ahead(move), view.food), 9) / 9, "up": move == 0}

def reward(before, move, after):
    return after.score - before.score
"""
SMALL = {
    "neat": "--generations 1 --set neat.population=10 --set neat.heats=[]"
    " --set neat.snake.curriculum=[{moves:_30}]",
    "dqn": "--steps 300 --set dqn.replay=1000 --set dqn.batch=8 --set dqn.hidden=[4]",
}


def train(cli, algorithm, *words):
    line = f"snake --algo {algorithm} --size 5x5 {SMALL[algorithm]}"
    line += " --set validation.snake=[{games:_3}]"
    return cli("train", *(word.replace("_", " ") for word in line.split()), *words)


def scripted(code, game="snake", seat="player"):
    source, course = Source("mine.py", "/mine.py", code), course_from(default_config(), game)
    return with_script(find_senses(game, seat=seat), source, course)


def bout_of(senses, pool=(), **lesson):
    settings = LessonSettings(moves=40, **lesson)
    (lesson,) = make_lessons(default_config(), senses, [settings], rewards=senses.role.weights())
    return lesson.start(2_000_001, pool)


def weighing(senses, **weights):
    row = [weights.get(label, 0) for label in senses.labels]
    return dense_network([(np.array([row]), np.zeros(1))])


@pytest.mark.parametrize(
    ("game", "seat", "agent", "opponent"),
    [
        ("snake", "player", "neat", None),
        ("snake", "rival", "greedy", "greedy"),
        ("pacman", "player", "neat", None),
        ("pacman", "rival", "ghosts-neat", "neat"),
    ],
)
def test_the_python_loop_equals_the_compiled_one_plus_the_reward(game, seat, agent, opponent):
    code = "def reward(before, move, after): return 10 * (move in before.legal)"
    player, own = AgentRegistry().load(game, agent, seat), scripted(code, game, seat)
    assert isinstance(player, NetworkPlayer)
    terms = own.role.terms(*[1.0] * len(own.role.terms._fields))
    bout = bout_of(own, opponent=opponent)._replace(rewards=terms)
    compiled = bout.play(player.network, player.senses)
    wanted = compiled._replace(reward=pytest.approx(compiled.reward + 400, abs=1e-9))
    assert bout.play(player.network, own) == wanted


def test_a_network_and_its_earlier_self_both_get_the_new_senses():
    own = scripted("def senses(view, move): return {'up': move == 0}", seat="rival")
    network = weighing(own, up=1)
    bout = bout_of(own, [network], opponent="self")
    game = bout.game(own.role)
    assert game.play(network_policy(network, own), moves=1).steps == 1
    assert [snake.heading for snake in game.state.snakes] == [0, 0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return {'a': 1 / (view.moves - 2)}", "line 2: ZeroDivisionError"),
        ("return {'a': view.distance(None, None)}", "line 1: the sense 'a' is inf"),
        ("return {'a': 'far'}", "the sense 'a' is 'far'"),
        ("return {'a': 10 ** 999}", "the sense 'a' is 1000"),
        ("return [1, 2]", r"returned \[1, 2\], not a dict"),
        ("return {'room': 1}", "'room' is a built-in sense"),
        ("return {f'at {view.moves}': 1}", "senses gave at 1, not at 0"),
    ],
)
def test_bad_senses_are_told(body, message):
    with pytest.raises(PluginError, match=message):
        own = scripted(f"def senses(view, move):\n    {body}\n")
        bout_of(own).play(weighing(own), own)


@pytest.mark.parametrize("algorithm", ["neat", "dqn"])
def test_an_agent_that_needs_a_file_says_so_and_runs_it_only_when_named(cli, tmp_path, algorithm):
    file, mark = tmp_path / "c++.py", tmp_path / "ran"
    file.write_text(f"open({str(mark)!r}, 'w').close()\n{MINE}")
    trained = train(
        cli, algorithm, "--senses", file, "--name", "mine", "--set", "senses.without=[up]"
    )
    assert (trained.status, f"+{file}" in trained.out) == (0, True)
    mark.unlink()

    best = AgentRegistry().find("snake", "mine")[1]
    facts = json.loads(cli("check", best, "--json").out)
    assert (facts["own_senses"], facts["senses_file"]) == (["gap", "up"], str(file))
    card = {card.name: card for card in AgentRegistry().cards("snake")}[f"mine+{file}"]
    assert card.python_to_confirm == str(file)
    for name in ("mine", "latest"):
        assert f"name both: {name}+{file}" in cli("eval", "snake", name).err
    assert f"--senses {file}" in cli("train", "--resume", "mine").err
    assert not mark.exists()

    course = "--size", "5x5", "--seed", 1_000_000, "--games", 3, "--workers", 1
    played = json.loads(cli("eval", "snake", card.name, *course, "--json").out)["results"][0]
    assert played["summary"]["progress"]["mean"] == load_agent(best).info.validation.progress
    assert cli("train", "--resume", "mine", "--senses", file, "--episodes", 1).status == 0
    file.write_text(MINE.replace("gap", "far"))
    assert "as the run began: gap, up" in cli("train", "--resume", "mine", "--senses", file).err


@pytest.mark.parametrize("algorithm", ["neat", "dqn"])
def test_a_reward_of_zero_trains_the_same_agent_and_it_needs_no_file(cli, tmp_path, algorithm):
    (tmp_path / "zero.py").write_text("def reward(before, move, after): return 0")
    longer = ["--steps", 1200, "--set", "dqn.validate_every=300"] * (algorithm == "dqn")
    for name, senses in (("plain", "moves"), ("own", tmp_path / "zero.py")):
        assert train(cli, algorithm, "--senses", senses, "--name", name, *longer).status == 0
    plain, own = (AgentRegistry().load("snake", f"{name}/final") for name in ("plain", "own"))
    assert plain.network.weights.tolist() == own.network.weights.tolist()
