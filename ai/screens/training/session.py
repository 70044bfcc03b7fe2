"""A run as the window follows it: its trainer, its folder and its baselines."""

import os
from functools import partial
from pathlib import Path

from neurocade.ai.agents.agent_file import Budget
from neurocade.ai.agents.run_files import CHECKPOINT, is_training
from neurocade.ai.screens.training import work
from neurocade.ai.screens.training.errand import PAUSE, STOP, Errand
from neurocade.ai.screens.training.history import History, read_history, stamp
from neurocade.ai.training.run_folder import Limits
from neurocade.game.ui.system.jobs import Jobs

GRACE_SECONDS = 15  # to save after the window has gone; past it, the last checkpoint stands
LOOK_SECONDS = 0.5
BASELINES = ("random", "untrained")
GETTING_READY = "Getting ready"


class Session:
    def __init__(self, jobs: Jobs, folder: Path) -> None:
        self._jobs, self.folder = jobs, folder
        self.history: History | None = None
        self.trainer: Errand[Budget] | None = None
        self.surveyor: Errand[dict[str, float]] | None = None
        self._stamp, self._unreadable, self._has_checkpoint = 0, "", False
        self._elsewhere, self._next_look = False, 0.0  # another process trains it
        self._reported, self._since_report = Budget(), 0.0
        self.waited = 0.0  # seconds, for the trainer to get ready

    @property
    def training(self) -> bool:
        return bool(self.trainer and self.trainer.running)

    @property
    def budget(self) -> Budget:
        news = self.trainer.news if self.trainer and self.training else None
        return news or (self.history.budget if self.history else Budget())

    @property
    def seconds(self) -> float:
        """Of training. It runs on between two reports, which can be a generation apart."""
        return self.budget.seconds + self._since_report * self.training

    @property
    def idle(self) -> bool:
        return bool(self.history) and not (self.training or self._elsewhere)

    @property
    def problem(self) -> str:
        if self.trainer and self.trainer.problem:
            kept = " The last checkpoint is kept." if self._has_checkpoint else ""
            return f"The trainer stopped. {self.trainer.problem.rstrip('.')}.{kept}"
        return self._unreadable

    @property
    def state(self) -> str:
        if self.trainer and self.training:
            begun = self.trainer.news and self.history and self.history.metrics
            going = "Training" if begun else GETTING_READY
            return {PAUSE: "Paused", STOP: "Saving"}.get(self.trainer.order, going)
        if self._elsewhere:
            return "Busy"
        if self.problem:
            return "Failed"
        return "Finished" if self.history and self.history.finished else "Stopped"

    @property
    def baselines(self) -> tuple[tuple[str, float | None], ...]:
        """None stands for one that is still being measured."""
        if not self.surveyor:
            return ()
        awaited = dict.fromkeys(BASELINES if self.surveyor.running else ())
        return tuple((awaited | (self.surveyor.news or {})).items())

    def train(self, limits: Limits | None, new: work.NewRun | None = None) -> None:
        self._since_report = self.waited = 0.0
        self.trainer = Errand(partial(work.train, self.folder, limits, new), GRACE_SECONDS)

    def move_to(self, folder: Path) -> None:
        self.folder, self._stamp = folder, 0

    def update(self, seconds: float) -> None:
        self.poll()
        if self.budget != self._reported:
            self._reported, self._since_report = self.budget, 0.0
        self._since_report += seconds * (self.state == "Training")
        self.waited += seconds * (self.state == GETTING_READY)
        self._next_look -= seconds
        if self.trainer is None and self._next_look <= 0:
            self._elsewhere, self._next_look = is_training(self.folder), LOOK_SECONDS

    def poll(self) -> None:
        now, has_checkpoint = stamp(self.folder), os.path.exists(self.folder / CHECKPOINT)
        if now and (now, has_checkpoint) != (self._stamp, self._has_checkpoint):
            self._stamp, self._has_checkpoint = now, has_checkpoint
            refuse = partial(setattr, self, "_unreadable")
            self._jobs.start((self, "read"), partial(read_history, self.folder), self._take, refuse)

    def close(self) -> None:
        self._jobs.forget(self)
        for errand in (self.trainer, self.surveyor):
            if errand:
                errand.close()

    def _take(self, history: History) -> None:
        self.history, self._unreadable = history, ""
        if history.metrics:  # any sooner, and the baselines would delay the first point
            self._survey(history)

    def _survey(self, run: History) -> None:
        if not (self.surveyor or run.record.senses_file):
            self.surveyor = Errand(partial(work.measure_baselines, run.record))
