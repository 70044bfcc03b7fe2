"""The mode `battle`, wherever agents meet it."""

import gymnasium
import numpy as np
import pytest

import neurocade
from neurocade.ai.plugins.view import public_view
from neurocade.ai.spec import find_senses
from neurocade.game.core.directions import Direction
from tests.ai.training.runs import finish, start
from tests.game.snake.battles import BATTLE, row, staged

RING = [(3, 3), (4, 3), (4, 4), (3, 4)]  # its head is just below its tail


def test_the_view_has_the_foods_and_both_healths_from_either_seat():
    state = staged(row(1, 2, 3), row(9, 8, 7, y=0), [(4, 5), (6, 0)], health=(70, 40))
    first, second = (public_view(BATTLE.view(state, actor)) for actor in (0, 1))
    assert (first.foods, first.health, first.rival_health) == ([(4, 5), (6, 0)], 70, 40)
    assert (second.foods, second.health, second.rival_health) == ([(6, 0), (4, 5)], 40, 70)
    assert first.simulate(Direction.RIGHT).health == 100


@pytest.mark.parametrize("stacked", [0, 1])
def test_the_senses_know_that_a_stacked_tail_stays(stacked):
    state = staged(RING[:stacked] + RING, row(0, 1, 2, y=0))
    assert public_view(BATTLE.view(state)).is_fatal(Direction.UP) == stacked
    for seat in ("player", "rival"):
        senses = find_senses("snake", "moves", seat)
        rows, _ = senses.read(state, BATTLE.level)
        assert rows[Direction.UP, senses.labels.index("fatal")] == stacked


@pytest.mark.parametrize("name", ["duel-dqn", "duel-neat", "greedy", "dqn"])
def test_the_shipped_networks_beat_chance(name):
    result = neurocade.evaluate("snake", name, rival="random", mode="battle", games=20)
    assert sum(game["end"] == "won" for game in result.episodes) >= 18


def test_an_environment_starts_each_game_as_a_match_does():
    env = gymnasium.make("Neurocade/Snake-v0", mode="battle", rival="greedy", senses="grid")
    for seed in (1, 2):
        planes, _ = env.reset(seed=seed)
        view = env.unwrapped.view()
        assert view == public_view(BATTLE.view(BATTLE.new_state(seed)))
        assert {(x, y) for y, x in np.argwhere(planes[1])} == set(view.foods)
        while not any(env.step(0)[2:4]):
            pass


def test_both_seats_of_a_parallel_environment_play_to_the_end():
    env = neurocade.parallel_env("snake", mode="battle")
    env.reset(seed=1)
    turns = 0
    while env.agents:
        _, rewards, *_ = env.step(dict.fromkeys(env.agents, 0))
        turns += 1
    assert turns <= 10 and min(rewards.values()) < 0


def test_a_run_in_battle_records_the_board_that_it_was_given(tmp_path):
    changes = ["snake.mode=battle", "snake.level=20x20", "neat.duel.curriculum=[{opponent: self}]"]
    agent = finish(start(tmp_path / "run", "neat", *changes, seat="rival", generations=1))
    assert "snake.mode=" in agent.info.command and "snake.level=" in agent.info.command
