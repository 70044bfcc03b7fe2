import numpy as np
import pytest

from neurocade.ai.agents.player import player_of
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.learners.td.self_play import lambda_returns
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.snake.level import open_field
from neurocade.game.snake.spec import SnakeCourse
from tests.ai.training.runs import finish, same_network, start

QUICK = [
    "td.nodes=0",
    "td.average_rate=0.05",
    "td.duel.curriculum=[{games: 30, opponent: self, mode: battle, level: 7x7}]",
]


def run_of(folder, steps, *changes):
    return start(folder, "td", *QUICK, *changes, seat="rival", steps=steps)


def test_returns_mix_later_turns_in_but_not_past_a_random_move():
    chances = np.array([0.5, 0.2, 0.4, 0.6])
    lambda_returns(chances, np.array([False, True, False, False]), 1.0, 0.5)
    assert chances.tolist() == pytest.approx([0.35, 0.2, 0.6, 0.8])


def test_it_learns_to_beat_the_weights_that_it_began_with(tmp_path):
    first = run_of(tmp_path / "first", 1)._learner.network()
    trained = finish(run_of(tmp_path / "run", 40_000))
    course = SnakeCourse(open_field(7, 7), is_duel=True, mode="battle")
    player, rival = (player_of(each, trained.senses) for each in (trained.network, first))
    ends = [play_episode(course, seed, player, rival=rival).end for seed in range(50)]
    assert ends.count("won") >= 40
    card = AgentRegistry().load("snake", str(tmp_path / "run"), "rival").card
    assert card.searches and card.algorithm == "td"


def test_a_resumed_run_and_one_with_more_workers_give_the_same_network(tmp_path):
    whole = finish(run_of(tmp_path / "whole", 5000), workers=2)
    finish(run_of(tmp_path / "halves", 2000))
    assert same_network(whole, finish(Run.resume(tmp_path / "halves", Limits(steps=5000))))


def test_it_refuses_any_rival_but_itself(tmp_path):
    with pytest.raises(NeurocadeError, match="only against itself"):
        run_of(tmp_path, 1, "td.duel.curriculum=[{opponent: greedy}]")
