"""Real processes, killed without warning at random moments. `-s` prints the figures."""

import multiprocessing
import random
import time
from contextlib import suppress

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import METRICS, SCRAPS
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.config import load_config
from neurocade.game.recording.file import load_recording
from neurocade.game.recording.library import Library
from neurocade.game.ui.system.history import Scores
from neurocade.game.ui.system.storage import Preferences
from tests.ai.training.runs import TINY, finish, outcome, rows, start
from tests.game.ui.player import PATIENCE
from tests.game.ui.steps import refuse
from tests.kills import victims

pytestmark = pytest.mark.slow
KILLS = 50
SETTINGS = [*TINY, "dqn.validate_every=1", "dqn.snake.curriculum=[{level: 6x6, moves: 60}]"]


class Victim:
    def __init__(self, work, *arguments):
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        if can_fork:
            context.set_forkserver_preload(["tests.kills.warm"])
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=work, args=(theirs, *arguments), daemon=True)
        self._process.start()
        theirs.close()
        assert self._pipe.poll(PATIENCE) and self._pipe.recv() == "ready"

    def kill(self):
        """Returns all that it has reported."""
        assert self._process.is_alive()
        self._process.kill()
        self._process.join()
        reports = []
        with suppress(EOFError, OSError), self._pipe:
            while True:
                reports.append(self._pipe.recv())
        return reports


@pytest.mark.parametrize("algorithm", ["neat", "dqn"])
def test_training_that_is_killed_again_and_again_carries_on(tmp_path, scratch_home, algorithm):
    chance, folder, steps, in_a_write = random.Random(0), tmp_path / "killed", [0], 0
    start(folder, algorithm, *SETTINGS, steps=10**12)
    for _ in range(KILLS):
        victim = Victim(victims.train, str(scratch_home), str(folder))
        time.sleep(chance.uniform(0, 1))
        victim.kill()
        in_a_write += any(folder.glob(SCRAPS))
        for agent in folder.glob("*.safetensors"):
            load_agent(agent)
        budget = Run.resume(folder).budget
        published = int(rows(folder)[-1]["steps"]) if (folder / METRICS).exists() else 0
        assert budget.steps >= max(steps[-1], published)
        steps.append(budget.steps)
    print(f"{in_a_write} of {KILLS} kills fell in a write; {len(set(steps)) - 1} after progress")
    assert in_a_write and steps[-1]
    limits = {"steps": steps[-1] + 1}
    assert finish(Run.resume(folder, Limits(**limits))).info.budget.steps > steps[-1]
    if algorithm == "neat":  # DQN refills its replay, and so takes another course
        finish(start(tmp_path / "whole", algorithm, *SETTINGS, **limits))
        assert outcome(folder) == outcome(tmp_path / "whole")


def test_two_copies_of_the_game_that_are_killed_in_turn_keep_all_they_saved(scratch_home):
    chance, home, scores = random.Random(0), str(scratch_home), set()
    settings = ["window.width", "window.height"]  # each copy counts its games in one

    def open_copy(turn):
        return Victim(victims.play, home, settings[turn % 2], 640 + 50 * turn)

    copies = [open_copy(0), open_copy(1)]
    for turn in range(KILLS):
        time.sleep(chance.uniform(0, 2))
        reports = copies.pop(0).kill()
        scores |= {what for kind, what in reports if kind == "score"}
        chosen = max((what for kind, what in reports if kind == "setting"), default=0)
        choices = Preferences(load_config(), refuse).file.content.choices
        assert choices.get(settings[turn % 2], 0) >= chosen
        kept = Scores(refuse).file.content.entries
        assert {(entry.table.level, entry.score) for entry in kept} >= scores
        assert not any(entry.problem for entry in Library().entries())
        if turn + 2 < KILLS:
            copies.append(open_copy(turn + 2))
    recordings = [load_recording(entry.path) for entry in Library().entries()]
    for recording in recordings:
        recording.timeline()
    scraps = len(list(scratch_home.rglob(SCRAPS)))
    print(f"{KILLS} kills cut {scraps} writes; {len(scores)} scores reported, {len(kept)} kept")
    assert scraps and scores and any(recording.summary.saved for recording in recordings)
