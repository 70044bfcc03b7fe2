import subprocess
import sys
from statistics import fmean

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.learners.registry import LEARNERS, algorithms_for
from neurocade.ai.screens.training.advanced import main_settings
from neurocade.ai.screens.training.background import lesson_games
from neurocade.ai.screens.training.metrics import role_display
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.training.learner import make_learner
from neurocade.ai.training.validation import Validation
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import default_config, load_config
from neurocade.game.core.paths import SOURCES

FIELDS = {"validation_progress": "progress", "validation_score": "score", "validation_won": "won"}


@pytest.mark.parametrize(
    ("game", "seat", "agent", "lesson"),
    [
        ("pacman", "player", "neat", "{games: 2, moves: 300}"),
        ("snake", "player", "neat", "{games: 3, moves: 200, late: 0.3}"),
        ("pacman", "rival", "ghosts-neat", "{games: 2, opponent: neat, lives: 1}"),
        ("snake", "rival", "duel-dqn", "{games: 8, opponent: greedy, level: 8x8}"),
    ],
)
def test_baselines_play_the_very_games_of_the_curve(game, seat, agent, lesson):
    senses = RunPlan(default_config(), game, seat).senses
    validation = Validation(
        load_config(None, [f"validation.{senses.role.name}=[{lesson}]"]), senses
    )
    network = load_agent(AgentRegistry().find(game, agent, seat)[1]).network
    curve, metric = (
        validation.judge(network, open_workers(1)).first_lesson,
        role_display(senses.role).metric,
    )
    games = list(lesson_games(validation.lessons[0], AgentRegistry().load(game, agent, seat)))
    assert metric.estimate(games).mean == pytest.approx(getattr(curve, FIELDS[metric.column]))
    assert fmean(game.progress for game in games) == pytest.approx(curve.progress)


def test_a_short_run_validates_often_and_lightly_and_a_long_one_as_the_command_line_does():
    defaults = default_config().tree
    short, long = (RunPlan(default_config(), algorithm="dqn", minutes=m).config() for m in (1, 30))
    assert short.tree["dqn"]["validate_every"] == defaults["dqn"]["validate_every"] // 10
    assert (
        short.tree["validation"]["pacman"][0]["games"]
        < long.tree["validation"]["pacman"][0]["games"]
    )
    assert long.tree == defaults


def test_the_new_game_screens_choices_stay_out_of_training():
    assert (
        RunPlan(load_config(None, ["pacman.ghosts=still"])).config().tree["pacman"]["ghosts"]
        == "normal"
    )


@pytest.mark.parametrize("algorithm", LEARNERS)
def test_every_learner_takes_both_ends_of_each_main_setting(algorithm):
    seat = "player" if LEARNERS[algorithm].learns("snake") else "rival"
    plan = RunPlan(default_config(), "snake", seat=seat, algorithm=algorithm)
    offered = main_settings(algorithm, plan.role)
    assert len(offered) == (2 if LEARNERS[algorithm].imitates else 5)
    for end in (min, max):
        plan.changes = {setting.key: end(setting.values) for setting in offered}
        assert make_learner(algorithm, plan.config(), plan.senses, 0).network().weights.size


def test_the_window_imports_no_learning_or_plotting_library():
    code = (
        "import sys, neurocade.ai.screens.arcade;"
        "assert 'neurocade.ai.training.run' not in sys.modules;"
        "import neurocade.ai.screens.training.setup, neurocade.ai.screens.training.card;"
        "assert not {'torch', 'neat', 'stable_baselines3', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=SOURCES, check=True)


@pytest.mark.parametrize("algorithm", algorithms_for("pacman"))
def test_every_learner_takes_a_style_and_the_advanced_panel_lies_over_it(algorithm):
    plan = RunPlan(default_config(), "pacman", algorithm=algorithm, style="hungry")
    plan.changes = {f"{algorithm}.pacman.rewards.ghost": 7}
    rewards = plan.config().tree[algorithm]["pacman"]["rewards"]
    assert rewards["fruit"] > 10 * rewards["dot"] > 0 and rewards["ghost"] == 7
