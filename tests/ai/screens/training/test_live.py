import os
import subprocess
import sys
import time

import pygame
import pytest

from neurocade.ai.agents.run_files import CHECKPOINT, is_training
from neurocade.ai.screens.training.live import RunScene
from neurocade.ai.screens.training.setup import TrainingSetup
from neurocade.ai.training.curves import read_metrics
from neurocade.ai.training.run_folder import read_checkpoint, read_record
from neurocade.game.controller import RIVAL
from neurocade.game.core.paths import SOURCES
from neurocade.game.ui.race.scene import RaceResult
from tests.ai.screens.training.steps import TINY, open_setup, until, use, values
from tests.ai.training.runs import finish, start
from tests.game.ui.player import PATIENCE


@pytest.fixture
def no_baselines(monkeypatch):
    """They cost a process, and one test covers them."""
    monkeypatch.setattr(
        "neurocade.ai.screens.training.history.RunSession._measure_baselines", lambda *_: None
    )


def begin(player, points=2):
    player.choose("Start")
    session = player.scene.session
    player.wait(1, frame=1)
    assert session.waited == 1 and player.scene.chart().empty
    until(player, lambda: not session.training or len(player.scene.chart().points) >= points)
    assert session.training, session.problem
    return session


def open_run(player, name):
    player.choose("Your runs")
    player.settle()
    player.choose(name)
    player.settle()
    player.settle()
    return player.scene


def test_train_pause_drive_stop_name_and_resume_by_keyboard(arcade, scratch_home):
    player = open_setup(arcade)
    session, live = begin(player, points=4), player.scene
    folder = scratch_home / "runs" / "snake-neat-1"
    use(player, "Pause")
    until(player, lambda: not session.baseline_process.running)
    held = session.budget
    time.sleep(0.3)
    until(player, lambda: live.showcase.game and session.history.budget.steps == held.steps)
    assert session.budget == held and session.state == "Paused"
    chart, rows = live.chart(), read_metrics(folder)
    assert rows[0]["steps"] == 0
    assert chart.points == tuple((row["seconds"], row["validation_score"]) for row in rows)
    baselines = dict(chart.baselines)
    assert baselines["random"] < baselines["untrained"] and chart.best[1] > chart.points[0][1]
    assert not next(row for row in live.rows() if row.label == "Delete").act

    use(player, "Resume")
    use(player, "Let it drive")
    player.settle()
    assert player.live.driver.name == "snake-neat-1"
    until(player, lambda: session.budget.generations > held.generations)
    player.press("escape")
    player.choose("Back to training")
    use(player, "Stop")
    until(player, lambda: session.state == "Stopped")

    use(player, "Name it")
    player.type("../Sam")
    player.press("return")
    assert "letters" in player.scene.problem and folder.exists()
    player.press(*["backspace"] * 6)
    player.type("Sam wasd")
    player.press("return")
    assert player.scene is live and not player.app.preferences.window.muted
    stopped = read_checkpoint(folder.with_name("Sam wasd"))[0].budget

    player.press("escape")
    player.settle()
    session = open_run(player, "Sam wasd").session
    use(player, "Resume")
    until(player, lambda: session.budget.generations > stopped.generations)
    player.press("escape", "return")
    assert session.training and isinstance(player.scene, RunScene)
    player.post(pygame.QUIT)
    assert session.trainer.child.process.wait(PATIENCE) == 0
    assert read_checkpoint(session.folder)[0].budget.generations > stopped.generations


def test_a_trainer_that_dies_is_explained_and_resumed_by_mouse(arcade, no_baselines):
    player = open_setup(arcade)
    session = begin(player)
    session.trainer.child.process.kill()
    until(player, lambda: session.state == "Failed")
    assert "Its process" in session.problem and "checkpoint is kept" in session.problem
    player.click("Resume")
    until(player, lambda: session.state == "Training")
    player.click_hint("back")
    player.click("Stop")
    assert isinstance(player.scene, TrainingSetup)
    assert session.trainer.child.process.wait(PATIENCE) == 0


def test_a_setting_that_the_trainer_refuses_is_named(arcade, scratch_home):
    player = open_setup(arcade, "neat.population=2")
    player.choose("Start")
    session = player.scene.session
    until(player, lambda: not session.training)
    assert "neat.population" in session.problem and not list(scratch_home.glob("runs/*"))


WINDOW = """
import sys, time
from pathlib import Path
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.screens.training.history import RunSession
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.config import load_config
session = RunSession(None, Path(sys.argv[1]))
session.train(Limits(minutes=5), RunPlan(load_config(None, sys.argv[2:]), "snake").new_run())
while session.training and not session.budget.generations:
    time.sleep(0.1)
session.trainer.send("pause")
print(flush=True)
time.sleep(300)
"""


def test_killing_the_window_ends_even_a_paused_trainer(tmp_path):
    command = [sys.executable, "-c", WINDOW, tmp_path / "run", *TINY]
    env = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=SOURCES, env=env, **pipes) as window:
        window.stdout.readline()
        was_training = is_training(tmp_path / "run")
        window.kill()
        window.communicate(timeout=PATIENCE)  # until the trainer too lets go of standard error
    assert was_training and not is_training(tmp_path / "run")
    assert read_checkpoint(tmp_path / "run")[0].budget.generations >= 1


def test_advanced_choices_reach_the_run_and_the_last_curve_lies_behind_by_gamepad(
    arcade, scratch_home, no_baselines
):
    finish(start(scratch_home / "runs" / "before", "neat", *TINY, generations=1))
    player = open_setup(arcade)
    player.push_button(*["DPAD_DOWN"] * 6, "A", "DPAD_DOWN", "DPAD_LEFT")
    assert values(player)["Population"] == "10" and values(player)["Compare with"] == "before"
    player.push_button("DPAD_UP", "DPAD_RIGHT", "DPAD_DOWN", "DPAD_RIGHT")
    player.push_button("DPAD_UP", "DPAD_RIGHT", "DPAD_DOWN", "A", "B", *["DPAD_DOWN"] * 4, "A")
    live = player.scene
    until(player, lambda: live.chart().points)
    settings = read_record(live.session.folder).settings
    assert settings["neat"]["population"] == 10 and settings["senses"]["without"] == ["fatal"]
    assert settings["neat"]["snake"]["rewards"]["food"] == 2
    assert live.chart().earlier_name == "before" and len(live.chart().earlier) == 2
    player.push_button("DPAD_RIGHT", "A")
    until(player, lambda: live.session.state == "Stopped")
    player.push_button("DPAD_LEFT", "DPAD_LEFT", "A", "DPAD_DOWN", "A")
    assert [path.name for path in scratch_home.glob("runs/*")] == ["before"]


def test_each_snapshot_can_be_watched_raced_and_let_drive(arcade, scratch_home, no_baselines):
    changes = *TINY, "neat.validate_every=1", "snake.level=6x6"
    finish(start(scratch_home / "runs" / "old", "neat", *changes, generations=3))
    player = open_setup(arcade)
    live = open_run(player, "old")
    assert live.session.state == "Finished" and live.rows()[0].label == "Train more"
    for stage in ("untrained", "early", "middle"):
        player.press("down")
        player.settle()
        assert live.showcase.game.driver.name == f"old/{stage}"
    player.click("Race")
    player.settle()
    track = player.scene.track
    assert [lane.name for lane in track.lanes] == ["untrained", "early", "middle", "best"]
    assert {lane.live.match.course.level.name for lane in track.lanes} == {"6x6"}
    player.wait_until(lambda: isinstance(player.scene, RaceResult), seconds=200, frame=0.5)
    assert list(values(player)) == ["Race again", "Back to training"]
    player.click("Back to training")
    player.click_hint("early")
    player.click("Let it drive")
    player.settle()
    assert player.live.driver.name == "old/early"


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_a_rival_is_shown_in_its_seat_and_can_be_played(arcade, scratch_home, no_baselines, game):
    changes = (
        "neat.population=8",
        "neat.ghosts.curriculum=[{opponent: dqn, moves: 20}]",
        "validation.ghosts=[{games: 1, opponent: dqn, moves: 20, measure: minus_progress}]",
    )
    folder = scratch_home / "runs" / "foe"
    finish(start(folder, "neat", *changes, game=game, seat=RIVAL, generations=1))
    player = open_setup(arcade)
    live = open_run(player, "foe")
    player.wait(0.2)
    assert "foe" in [card.name for card in live.showcase.game.drivers.values()]
    assert live.showcase.game.match.state.tick > 0 and len(live.chart().points) == 2
    use(player, "Play it")
    player.settle()
    assert player.live.driver is None and player.live.drivers[RIVAL].name == "foe"


def test_train_more_is_off_while_the_checkpoint_is_missing(arcade, scratch_home, no_baselines):
    finish(start(folder := scratch_home / "runs" / "mine", "neat", *TINY, generations=1))
    (folder / CHECKPOINT).rename(scratch_home / CHECKPOINT)
    player = open_setup(arcade)
    live = open_run(player, "mine")
    button = live.rows()[0]
    assert (button.label, button.act) == ("Train more", None)
    assert "checkpoint.state is missing" in button.note
    (scratch_home / CHECKPOINT).rename(folder / CHECKPOINT)
    until(player, lambda: live.rows()[0].act)
