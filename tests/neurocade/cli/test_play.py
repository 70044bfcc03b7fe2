"""The real program, on a real X server, with real key presses."""

import re
import subprocess
import sys
import time

import pytest

from neurocade.game.core.paths import SOURCES
from tests.desktop import new_desktop, without_display

PATIENCE = 180  # seconds; a cold cache on a busy machine
PLAY = [sys.executable, str(SOURCES / "main.py"), "play"]


@pytest.fixture
def desktop():
    with new_desktop() as environment:
        yield environment


class Keyboard:
    def __init__(self, desktop, program):
        self.desktop, self.program = desktop, program

    def xdotool(self, *words):
        command = ["xdotool", *words]
        return subprocess.run(command, env=self.desktop, capture_output=True, text=True).stdout

    def title(self):
        return self.xdotool("getwindowfocus", "getwindowname")

    def wait_for(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, title := self.title())):
            assert self.program.poll() is None, "the program has ended"
            assert time.monotonic() < deadline, f"the title is still {title!r}"
            time.sleep(0.05)
        return found

    def score(self):
        self.xdotool("key", "p")
        score = int(self.wait_for(r"paused at (\d+)")[1])
        self.xdotool("key", "p")
        self.wait_for("drive")
        return score

    def play_until(self, score):
        deadline = time.monotonic() + PATIENCE
        while (now := self.score()) < score:
            assert time.monotonic() < deadline, f"the score is still {now}"
            time.sleep(2)  # a pause is followed by slow motion
        return now


def test_a_person_plays_the_ai_scores_and_control_comes_back(desktop):
    options = ["pacman", "--seed", "1", "--set", "pacman.lives=99"]
    with subprocess.Popen(
        [*PLAY, *options, "--set", "window.agent.pacman=dqn"], env=desktop
    ) as run:
        try:
            keys = Keyboard(desktop, run)
            keys.wait_for("you drive")
            assert keys.xdotool("search", "--class", "neurocade")
            keys.xdotool("key", "Right")
            own = keys.play_until(10)
            keys.xdotool("keydown", "Left", "key", "Tab")
            keys.wait_for("the AI drives")
            keys.play_until(own + 300)  # far more than one corridor holds
            keys.xdotool("keyup", "Left", "key", "alt+Tab", "sleep", "0.3")
            assert "the AI drives" in keys.title()
            for key in ("Tab", "Up"):
                keys.xdotool("key", key)
                keys.wait_for("you drive")
                keys.xdotool("key", "Tab")
                keys.wait_for("the AI drives")
            keys.xdotool("key", "Escape", "Up", "Return", "Escape", "Down", "Return")
            assert run.wait(PATIENCE) == 0
        finally:
            run.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_play_says_so_in_one_line():
    run = subprocess.run([*PLAY, "snake"], env=without_display(), capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (2, "")
    assert len(run.stderr.splitlines()) == 1 and "no display" in run.stderr


def test_the_window_imports_no_trainer():
    code = "import sys, neurocade.cli.play, neurocade.game.ui.arcade; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=SOURCES, capture_output=True, text=True)
    assert {"pygame", "torch", "neat", "matplotlib"} & set(run.stdout.split()) == {"pygame"}
