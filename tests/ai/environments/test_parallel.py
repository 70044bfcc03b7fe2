"""The PettingZoo environment."""

import random
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from gymnasium.error import ResetNeeded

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


def test_a_finished_game_answers_no_actions_with_empty_dicts():
    env = neurocade.parallel_env("snake", size=6)
    env.reset(seed=0)
    while env.agents:
        env.step(dict.fromkeys(env.agents, 0))
    assert env.step({}) == ({}, {}, {}, {}, {})
    with pytest.raises(ResetNeeded):
        env.step({"player": 0})


def test_a_tour_goes_on_to_a_maze_with_more_ghosts():
    env = neurocade.parallel_env("pacman", level="tiny", mode="tour", lives=99)
    player, team = (neurocade.load_agent(name, "pacman") for name in ("dqn", "random"))
    _, infos = env.reset(seed=0)
    have_chosen = set()
    while infos["player"]["progress"] < 1.5:
        choosing = {a: player if a == "player" else team for a in infos if infos[a]["chooses"]}
        have_chosen |= choosing.keys()
        actions = {a: env.action_for(a, who.act(env.view(a))) for a, who in choosing.items()}
        observations, _, _, _, infos = env.step(actions)
        assert all(observations[a] in env.observation_space(a) for a in env.agents)
        assert env.state() in env.state_space
    assert have_chosen == {"player", "rival_0", "rival_1", "rival_2", "rival_3"}


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_the_state_is_the_whole_board_and_fits_every_generated_level(game):
    env = neurocade.parallel_env(game, level="random")
    lengths = set()
    for seed in range(25):
        env.reset(seed=seed)
        board, state = env.view("player").observation("board", senses_version=2), env.state()
        assert state in env.state_space and not state[len(board) :].any()
        assert state[: len(board)].tolist() == board.tolist()
        lengths.add(len(board))
    assert len(lengths) > 1


def test_games_that_one_thread_resets_and_others_step_see_what_they_would_alone():
    def begun(seed):
        env = neurocade.parallel_env("pacman", lives=5)
        env.reset(seed=seed)
        return env

    def observations(env):
        seen = []
        while env.agents and len(seen) < 1000:
            actions = dict.fromkeys(env.agents, len(seen) // 7 % 4)
            seen.append(env.step(actions)[0]["player"].tobytes())
        return seen

    alone = [observations(begun(seed)) for seed in range(4)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(observations, [begun(seed) for seed in range(4)])) == alone


def test_the_ghosts_can_be_given_the_board():
    env = neurocade.parallel_env("pacman", rival_senses="board")
    _, infos = env.reset(seed=0)
    while not infos["rival_0"]["chooses"]:
        observations, _, _, _, infos = env.step(dict.fromkeys(env.agents, 1))
    assert observations["rival_0"].tolist() == env.view("rival_0").observation("board").tolist()
    assert observations["rival_0"] in env.observation_space("rival_0")


@pytest.mark.parametrize("term", ["pack", "ahead", "guard", "ground", "threat"])
def test_a_costly_term_is_counted_when_it_alone_has_a_weight(term):
    game, course = ("snake", {"size": 6}) if term in ("ground", "threat") else ("pacman", {})
    env, chance = neurocade.parallel_env(game, rival_rewards={term: 1}, **course), random.Random(0)
    paid = 0
    for seed in range(300):
        env.reset(seed=seed)
        while env.agents and not paid:
            paid = env.step({agent: chance.randrange(3) for agent in env.agents})[1]["rival_0"]
        if paid:
            break
    assert paid
