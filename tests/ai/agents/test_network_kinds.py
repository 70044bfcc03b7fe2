"""Policies and convolutions: equal to torch, stored, checked, played and explained."""

from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest
import torch

import neurocade  # noqa: F401
from neurocade.ai.agents.agent_file import load_agent, save_agent
from neurocade.ai.agents.explanation import explain
from neurocade.ai.agents.networks import (
    dense_network,
    network_fault,
    value_moves,
    without_senses,
    workspace,
)
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.spec import find_senses
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from
from tests.ai.agents.examples import convolutional, policy
from tests.ai.games import play

POLICIES = [("pacman", "moves", 108, 4), ("snake", "moves", 72, 3), ("snake", "basic", 14, 3)]


def stored(folder, game, senses, network):
    agent = load_agent(BUNDLED / game / "dqn.safetensors")
    info = agent.info.model_copy(update={"senses": senses, "senses_version": 1})
    save_agent(folder / "agent", replace(agent, info=info, network=network))
    agent = load_agent(folder / "agent")
    return NetworkPlayer(agent.network, agent.senses)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
@pytest.mark.parametrize(("game", "senses", "inputs", "actions"), POLICIES)
def test_a_stored_policy_plays_as_in_its_environment(
    tmp_path, game, senses, inputs, actions, activation
):
    model, network = policy(inputs, actions, activation)
    player, course = stored(tmp_path, game, senses, network), course_from(default_config(), game)
    env = gym.make(f"Neurocade/{'PacMan' if game == 'pacman' else 'Snake'}-v0", senses=senses)
    for seed in range(3):
        observation, over = env.reset(seed=seed)[0], False
        while not over:
            action = int(model(torch.from_numpy(observation)).argmax())
            observation, _, ended, cut, _ = env.step(action)
            over = ended or cut
        state = course.new_state(seed)
        play(course, state, player.network, player.senses)
        assert env.unwrapped._games.states[0] == state
    match = Match(course, seed, player)
    match.play_out()
    assert match.state == state


def test_convolutions_equal_torch_and_can_lose_a_plane(tmp_path):
    model, network = convolutional(4)
    player, values = stored(tmp_path, "snake", "grid", network), np.zeros(4)
    rows = np.random.default_rng(0).random((4, 484), np.float32)
    value_moves(player.network, rows, 0b1111, workspace(), values)
    assert values == pytest.approx(model(rows).tolist(), abs=1e-6)
    choice = explain(network, rows, 0b1111, workspace())
    assert choice.signals[-1] == pytest.approx(values.max(), abs=1e-6)
    food = player.senses.parts["food"]
    value_moves(without_senses(network, food), rows, 0b1111, workspace(), values)
    rows[:, food] = 0
    assert values == pytest.approx(model(rows).tolist(), abs=1e-6)


def test_the_weightiest_of_hundreds_of_senses_is_found():
    weights = np.full((1, 484), 1e-3)
    weights[0, 301] = 9
    rows = np.random.default_rng(0).random((4, 484), np.float32)
    choice = explain(dense_network([(weights, np.zeros(1))]), rows, 0b0011, workspace())
    assert choice.reasons[0] == (301, pytest.approx(9 * abs(rows[0, 301] - rows[1, 301]), rel=1e-4))


@pytest.mark.parametrize(("game", "planes"), [("pacman", 9), ("snake", 4)])
def test_a_compiled_game_on_the_grid_equals_a_match(game, planes):
    course = course_from(default_config(), game)
    player = NetworkPlayer(convolutional(planes)[1], find_senses(game, "grid"))
    match, state = Match(course, 7, player), course.new_state(7)
    assert play(course, state, player.network, player.senses).end == match.play_out()
    assert bytes_of(state) == bytes_of(match.state)


def test_a_ghost_team_hunts_a_player_with_other_senses():
    course, team = (
        course_from(default_config(), "pacman"),
        AgentRegistry().load("pacman", "ghosts-dqn", "rival"),
    )
    player = NetworkPlayer(convolutional(9)[1], find_senses("pacman", "grid"))
    match = Match(course.with_rival(), 7, player, rival=team)
    match.play_out()
    assert play_episode(course, 7, player, rival=team).steps == match.state.moves


def test_no_changed_number_in_a_convolutions_shape_gets_past_the_check():
    network = convolutional(4)[1]
    for name in ("widths", "convolutions"):
        table = getattr(network, name)
        assert network_fault(network._replace(**{name: table[:-1]}), 484)
        for index in range(len(table)):
            for wrong in (0, -table[index], table[index] + 1, 2**62):
                spoilt = np.where(np.arange(len(table)) == index, wrong, table)
                assert network_fault(network._replace(**{name: spoilt}), 484)


@pytest.mark.parametrize(
    ("network", "message"),
    [
        (policy(72, 4)[1], "not the actions"),
        (policy(73, 3)[1], "takes 73 senses"),
        (policy(72, 5)[1], "1 to 4 outputs"),
        (policy(72, 3)[1]._replace(activations=np.array([2])), "unknown function"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(tmp_path, network, message):
    with pytest.raises(NeurocadeError, match=message):
        stored(tmp_path, "snake", "moves", network)
