"""The PettingZoo environment."""

import sys
import warnings

import pytest

import neurocade
from neurocade import NeurocadeError

KINDS = [("snake", {"size": 6}), ("snake", {"senses": "grid"}), ("pacman", {"level": "tiny"})]


@pytest.mark.parametrize(("game", "arguments"), KINDS)
def test_pettingzoos_own_tests_pass(game, arguments):
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
    from pettingzoo.utils import parallel_to_aec

    def make():
        return neurocade.parallel_env(game, **arguments)

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "reset has no option 'options'")
        parallel_api_test(make())
        parallel_seed_test(make)
        warnings.simplefilter("ignore")  # advice on names, and on observations of zeros
        api_test(parallel_to_aec(make()), 100)
        seed_test(lambda: parallel_to_aec(make()), 100)


@pytest.mark.parametrize(
    ("game", "names", "course"),
    [
        ("pacman", ["dqn", "ghosts-dqn"], {"lives": 1, "rival_rewards": "catches"}),
        ("snake", ["duel-dqn", "greedy"], {"size": 8}),
    ],
)
def test_agents_play_the_game_of_eval_and_are_paid_for_it(game, names, course):
    env = neurocade.parallel_env(game, rewards="score", **course)
    player, rival = (neurocade.load_agent(name, game) for name in names)
    _, infos = env.reset(seed=2)
    totals = dict.fromkeys(env.agents, 0)
    while env.agents:
        choosing = {a: player if a == "player" else rival for a in infos if infos[a]["chooses"]}
        actions = {a: env.action_for(a, who.act(env.view(a))) for a, who in choosing.items()}
        _, rewards, _, _, infos = env.step(actions)
        totals = {agent: totals[agent] + rewards[agent] for agent in totals}
    course = {key: value for key, value in course.items() if key != "rival_rewards"}
    [expected] = neurocade.evaluate(game, player, rival=rival, games=1, seed=2, **course).episodes
    assert totals.pop("player") == infos["player"]["score"] == expected["score"] > 0
    assert env.view("player").moves == expected["steps"]
    if game == "snake":
        assert totals == {"rival_0": env.view("rival_0").score}
    else:
        assert totals == {f"rival_{index}": 1 + (expected["score"] >= 10_000) for index in range(4)}


def test_bad_input_is_refused_and_moves_nothing(monkeypatch):
    env = neurocade.parallel_env("snake", render_mode="ansi")
    env.reset(seed=0)
    before = env.render()
    for actions, message in (({}, "rival_0 has a choice"), ({"rival_0": 3}, "cannot be 3")):
        with pytest.raises(NeurocadeError, match=message):
            env.step({"player": 0} | actions)
    assert env.render() == before and "R" in before
    with pytest.raises(NeurocadeError, match="Leave out `rival`"):
        neurocade.parallel_env("snake", rival="greedy")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(NeurocadeError, match="needs the `pettingzoo` extra"):
        neurocade.parallel_env("snake")
