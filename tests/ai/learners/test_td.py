import numpy as np
import pytest

import neurocade
from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.player import player_of
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.learners.td.self_play import lambda_returns
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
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


@pytest.mark.parametrize("mode", ["classic", "battle"])
def test_the_shipped_champion_beats_the_best_network(mode):
    arguments = {"rival": "duel-dqn", "mode": mode, "size": 8, "games": 4, "workers": 1}
    games = neurocade.evaluate("snake", "duel-champion", **arguments).episodes
    assert sum(game["end"] == "won" for game in games) >= 3


def test_the_champion_can_be_fine_tuned(tmp_path, cli):
    changes = [word for change in QUICK for word in ("--set", change)]
    changes += ["--set", "validation.duel=[{games: 2, level: 6x6, opponent: greedy}]"]
    words = ["train", "snake", "--seat", "rival", "--from", "duel-champion", "--steps", 1]
    assert cli(*words, "--out", tmp_path / "run", *changes).status == 0
    tuned = load_agent(tmp_path / "run" / "best.safetensors")
    shipped = load_agent(BUNDLED / "snake" / "duel-champion.safetensors")
    assert tuned.info.algorithm == "td"
    assert 0 < np.abs(tuned.network.weights - shipped.network.weights).max() < 0.2
