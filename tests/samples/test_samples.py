"""Files as each release wrote them. Later ones must open them: add samples, change none."""

import re
import shutil
from datetime import date
from pathlib import Path

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.agents.run_files import BEST
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.study.plan import read_study
from neurocade.ai.study.runner import _TestGames
from neurocade.ai.training.curves import read_agent_history, read_metrics
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import default_config, load_config
from neurocade.game.pacman.level import load_maze
from neurocade.game.recording.library import Library
from neurocade.game.spec import course_from
from neurocade.game.ui.editor.draft import Drafts
from neurocade.game.ui.system.history import Table
from neurocade.game.ui.system.record import Ladder
from tests.ai.training.runs import finish, same_network
from tests.game.recording.games import course_of
from tests.game.ui.steps import refuse

SAMPLES = Path(__file__).parent


@pytest.mark.parametrize(
    ("game", "player", "rival", "score"),
    [
        ("pacman", "agents/pacman-neat", "agents/pacman-ghosts-neat", 1240),
        ("snake", "agents/snake-duel-neat", "runs/neat/best", 3),
        ("snake", "agents/snake-neat", None, 10),
    ],
)
def test_agents_play_as_they_did(game, player, rival, score):
    def seated(name, seat):
        return AgentRegistry().load(game, str(SAMPLES / f"{name}.safetensors"), seat).copy()

    first = seated(player, RIVAL if rival and game == "snake" else PLAYER)
    second, course = rival and seated(rival, RIVAL), course_from(default_config(), game)
    assert play_episode(course, 0, first, moves=150, rival=second).score == score


@pytest.mark.parametrize("algorithm", LEARNERS)
def test_a_run_of_every_learner_resumes(tmp_path, algorithm):
    folder = shutil.copytree(SAMPLES / "runs" / algorithm, tmp_path / "run")
    run = Run.resume(folder)
    assert run.finished and same_network(run.best, load_agent(folder / BEST))
    steps = run.budget.steps
    assert finish(Run.resume(folder, Limits(steps=steps + 1))).info.budget.steps > steps
    assert steps in [row["steps"] for row in read_metrics(folder)[1:3]]


def test_a_fine_tuned_run_keeps_its_earlier_curve_and_its_rival(tmp_path):
    folder = shutil.copytree(SAMPLES / "runs" / "tuned-against-a-rival", tmp_path / "run")
    history = read_agent_history(folder / BEST, load_agent(folder / BEST).info)
    assert [row["steps"] for row in history.earlier] == [0, 176]
    assert [row["steps"] for row in history.own] == [176, 176 + 255]
    run = Run.resume(folder, Limits(generations=2))
    assert run.validation.lessons[0].opponents[0].card.file == folder / "rival-1.state"
    assert finish(run).info.validation.opponent == "duel-neat"


def test_a_runs_curve():
    assert read_metrics(SAMPLES / "runs" / "neat")[1]["generation"] == 1


def test_scores_settings_drafts_and_a_saved_game(arcade, scratch_home):
    shutil.copytree(SAMPLES / "saves", scratch_home, dirs_exist_ok=True)
    player, table = arcade(), Table.of(course_of("snake", "snake.level=8x8"))
    tops = [player.app.scores.top(table, assisted) for assisted in (False, True)]
    assert [(entry.initials, entry.score) for (entry,) in tops] == [("ABC", 1), ("ABC", 61)]
    window = player.app.preferences.window
    assert (window.volume, window.agent["snake"], window.keys["mute"]) == (30, "dqn", ["f9"])
    assert "#" in "".join(Drafts(refuse).of("snake").rows)
    player.choose("Continue")
    player.settle()
    assert (player.state.tick, player.live.match.score, player.live.helpers) == (7, 1, ["neat"])
    assert player.notices == []


def test_medals_streaks_wins_and_a_score_with_its_recording(arcade, scratch_home):
    shutil.copytree(SAMPLES / "goals", scratch_home, dirs_exist_ok=True)
    player = arcade()
    player.settle()
    achieved = player.app.achievements
    assert achieved.award("small-room").medal == 3
    assert achieved.streak("snake", date(2026, 12, 29)) == 2
    assert achieved.wins("pacman", PLAYER, "easy") == 1
    (entry,) = player.app.scores.top(Table.of(course_of("snake", "snake.level=4x4")), True)
    assert (entry.score, entry.moves) == (13, 44)
    occasions = {each.path.name: each.summary.occasion for each in Library().entries()}
    assert occasions.pop(entry.recording) == ""
    assert list(occasions.values()) == ["the challenge A small room"]
    assert player.notices == []


def test_a_record_and_its_open_match(arcade, scratch_home):
    shutil.copytree(SAMPLES / "record", scratch_home, dirs_exist_ok=True)
    player = arcade()
    record = player.app.record.on(Ladder("snake"))
    assert (record.rating, record.guests) == (628, {"greedy": 930})
    assert (record.against["novice"].wins, record.against["easy"].losses) == (1, 1)
    player.choose("Continue")
    player.settle()
    assert (player.play.counts, player.play.series.tally, player.state.tick) == (True, "0-1", 2)
    assert player.notices == []


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("pacman-time-attack", 51_670),
        ("pacman-tour", 22_430),
        ("snake-time-attack", 61),
        ("snake-orchard", 59),
        ("snake-battle", 3),
    ],
)
def test_a_recording_of_each_mode_plays_through(name, score, cli):
    result = cli("replay", SAMPLES / "modes" / f"{name}.replay", "--verify")
    assert f"a score of {score} " in result.out


def test_levels_and_a_config():
    maze = load_maze(str(SAMPLES / "levels" / "maze.txt"))
    field = course_of("snake", f"snake.level={SAMPLES / 'levels' / 'field.txt'}").level
    assert [(level.width, level.height) for level in (maze, field)] == [(9, 7), (8, 6)]
    assert load_config(SAMPLES / "config.yaml").tree["pacman"]["lives"] == 5


def test_a_study_and_its_test_games():
    assert read_study(SAMPLES / "study" / "study.yaml", load_config()).runs == 8
    games = _TestGames.model_validate_json((SAMPLES / "study" / "test.json").read_bytes())
    assert [episode.steps for episode in games.episodes] == [6, 4]


def test_no_sample_names_a_folder():
    files = [path for path in SAMPLES.rglob("*.*") if path.suffix not in (".py", ".pyc")]
    folder = re.compile(rb'["\s=](/[a-z]{3,}/|[A-Z]:\\\\)')
    assert files and [path for path in files if folder.search(path.read_bytes())] == []
