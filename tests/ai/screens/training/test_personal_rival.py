from functools import partial

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode, save_game
from neurocade.ai.learners.clone.recordings import find_play
from neurocade.ai.screens.training.personal_rival import train_personal_rival
from neurocade.ai.screens.training.rival_plan import plan_clone
from neurocade.ai.training.run_folder import read_record
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import load_config
from neurocade.game.spec import course_from
from tests.ai.screens.training.steps import open_arcade, until, use

QUICK = (
    "personal_rival={clone_steps: 5000, steps: 3000}",
    "personal_rival.duel.validation=[{games: 2, moves: 50, measure: won}]",
    "clone.player=greedy",
)


def record(folder, seeds, moves, rival="duel-neat"):
    course, load = course_from(load_config(), "snake"), partial(AgentRegistry().load, "snake")
    names = ["greedy", rival] if rival else ["greedy"]
    folder.mkdir(exist_ok=True)
    for seed in seeds:
        seated = {"rival": load(rival, RIVAL)} if rival else {}
        keep = partial(save_game, folder, names)
        play_episode(course, seed, load("greedy"), moves=moves, record=keep, **seated)


def test_it_counts_the_duels_that_it_still_needs_by_the_length_of_those_so_far(tmp_path):
    config = load_config(None, QUICK).updated({"clone.recordings": str(tmp_path)}, "a test")

    def needed():
        return find_play(config, plan_clone(config, "snake")[0].role).games_needed

    record(tmp_path, [9], 500, rival=None)
    assert needed() == 3
    record(tmp_path, range(4), 25)
    assert needed() == 36


def test_with_no_play_it_says_what_it_needs_and_trains_nothing(arcade, scratch_home):
    player = open_arcade(arcade)
    player.choose("Versus")
    player.choose("Train my rival")
    player.settle()
    assert "3 more games" in player.notices[-1]
    assert not (scratch_home / "runs").exists()


@pytest.mark.slow
def test_it_clones_the_play_trains_against_the_clone_and_offers_the_rematch(
    arcade, scratch_home, tmp_path
):
    record(tmp_path / "games", range(6), 400)
    player = open_arcade(arcade, *QUICK, f"clone.recordings={tmp_path / 'games'}")
    train_personal_rival(player.app, "snake")
    player.settle()
    scene = player.scene
    until(player, lambda: scene.session.folder.name == "rival-snake-1" or scene.session.problem)
    until(player, lambda: not scene.session.training)
    player.settle()
    assert not scene.session.problem
    run = read_record(scratch_home / "runs" / "rival-snake-1")
    assert run.origin == "duel-dqn" and "you-snake-1" in run.rivals[0].name
    use(player, "Rematch")
    player.settle()
    assert player.live.drivers[RIVAL].name == "rival-snake-1"
