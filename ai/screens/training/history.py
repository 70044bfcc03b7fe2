"""A run as the window knows it: what its folder holds, and the processes that work on it."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from neurocade.ai.agents.agent_file import Budget, load_agent
from neurocade.ai.agents.run_files import CHECKPOINT, FINAL, METRICS, RECORD, SNAPSHOTS, is_training
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.screens.training import background
from neurocade.ai.screens.training.background import BackgroundProcess
from neurocade.ai.screens.training.metrics import AGREEMENT, CurveMetric, role_display
from neurocade.ai.spec import RoleSpec, find_role
from neurocade.ai.training import run_folder
from neurocade.ai.training.curves import Metrics, curve, read_metrics
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, RunRecord
from neurocade.ai.training.run_settings import config_of_run
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import Stamp, stamp_of
from neurocade.game.core.paths import runs_folder
from neurocade.game.ui.system.jobs import Jobs

AGENT_STAGES = (*SNAPSHOTS, "best")
GRACE_SECONDS = 15  # to save after the window has gone; past it, the last checkpoint stands
LOOK_SECONDS = 0.5
BASELINES = ("random", "untrained")
GETTING_READY = "Getting ready"

Points = tuple[tuple[float, float], ...]  # seconds of training, and the metric's figure


def points_of(metrics: Metrics, metric: CurveMetric) -> Points:
    return tuple(zip(*curve(metrics, "seconds", metric.column), strict=True))


@dataclass(frozen=True)
class RunHistory:
    """This is what a run's folder held when it was read."""

    folder: Path
    record: RunRecord
    config: Config
    role: RoleSpec
    metrics: Metrics
    stages: dict[str, int]  # those that have a file, and when it was written
    lost_checkpoint: bool = False

    @cached_property
    def distinct_stages(self) -> list[str]:
        """`best` is often one of the snapshots too. That snapshot is left out."""
        by_steps = {}
        for stage in self.stages:
            with suppress(NeurocadeError):
                agent = load_agent(run_folder.snapshot_file(self.folder, stage))
                by_steps[agent.info.budget.steps] = stage
        return [stage for stage in self.stages if stage in by_steps.values()]

    @property
    def imitates(self) -> bool:
        spec = LEARNERS.get(self.record.algorithm)
        return bool(spec and spec.imitates)

    @property
    def metric(self) -> CurveMetric:
        return AGREEMENT if self.imitates else role_display(self.role).metric

    @property
    def level(self) -> str:
        return str(self.config.tree[self.record.game]["level"])

    @cached_property
    def points(self) -> Points:
        return points_of(self.metrics, self.metric)

    @cached_property
    def best(self) -> tuple[float, float] | None:
        """Finds the point of the agent that the run keeps as its best."""
        row = max(self.metrics, key=lambda row: row.get("validation", 0), default={})
        column = self.metric.column
        return (row.get("seconds", 0), row[column]) if column in row else None

    @cached_property
    def budget(self) -> Budget:
        """The last agent's file knows best, as a validation that was given up leaves no row."""
        with suppress(NeurocadeError):
            return load_agent(self.folder / FINAL).info.budget
        last = self.metrics[-1] if self.metrics else {}
        return Budget(
            steps=int(last.get("steps", 0)),
            episodes=int(last.get("episodes", 0)),
            generations=int(last.get("generation", 0)),
            seconds=last.get("seconds", 0),
        )

    @property
    def finished(self) -> bool:
        return self.record.limits.share_spent(self.budget) >= 1


def _stamp(folder: Path) -> Stamp:
    """This changes with each validation, as the metrics are written last."""
    return stamp_of(folder / METRICS) or stamp_of(folder / RECORD)


def read_history(folder: Path) -> RunHistory:
    record = run_folder.read_record(folder)
    config = config_of_run(record, str(folder / RECORD))
    role = find_role(record.game, record.seat)
    metrics = read_metrics(folder) if (folder / METRICS).exists() else []
    files = {stage: run_folder.snapshot_file(folder, stage) for stage in AGENT_STAGES}
    stages = {stage: path.stat().st_mtime_ns for stage, path in files.items() if path.exists()}
    lost_checkpoint = run_folder.has_lost_checkpoint(folder)
    return RunHistory(folder, record, config, role, metrics, stages, lost_checkpoint)


def read_histories() -> list[RunHistory]:
    """Reads the user's runs that can be read, newest first."""
    found = []
    for folder in sorted(runs_folder().glob("*"), key=_stamp, reverse=True):
        with suppress(NeurocadeError, OSError):
            found.append(read_history(folder))
    return found


def comparable(runs: list[RunHistory], role: RoleSpec, level: str) -> list[RunHistory]:
    """Picks the runs whose curves measure the same thing. A clone's is of its own recordings."""
    runs = [run for run in runs if not run.imitates]
    return [run for run in runs if (run.role, run.level) == (role, level) and run.points]


class RunSession:
    """Follows one run: it starts the trainer and the baselines, and rereads the folder."""

    def __init__(self, jobs: Jobs, folder: Path, has_baselines: bool = True) -> None:
        self._jobs, self.folder, self._has_baselines = jobs, folder, has_baselines
        self.history: RunHistory | None = None
        self.trainer: BackgroundProcess[Budget] | None = None
        self.baseline_process: BackgroundProcess[dict[str, float]] | None = None
        self._stamp: Stamp = ()
        self._unreadable, self._has_checkpoint = "", False
        self._elsewhere, self._next_look = False, 0.0  # another process trains it
        self._reported, self._since_report = Budget(), 0.0
        self.waited = 0.0  # seconds, for the trainer to get ready

    @property
    def training(self) -> bool:
        return bool(self.trainer and self.trainer.running)

    @property
    def budget(self) -> Budget:
        latest = self.trainer.latest if self.trainer and self.training else None
        return latest or (self.history.budget if self.history else Budget())

    @property
    def seconds(self) -> float:
        """The time trained runs on between two reports, which can be a generation apart."""
        return self.budget.seconds + (self._since_report if self.training else 0)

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
            begun = self.trainer.latest and self.history and self.history.metrics
            going = "Training" if begun else GETTING_READY
            held = {background.PAUSE: "Paused", background.STOP: "Saving"}
            return held.get(self.trainer.command, going)
        if self._elsewhere:
            return "Busy"
        if self.problem:
            return "Failed"
        return "Finished" if self.history and self.history.finished else "Stopped"

    @property
    def baselines(self) -> tuple[tuple[str, float | None], ...]:
        """None stands for one that is still being measured."""
        if (run := self.history) and run.imitates and run.metrics:
            return (("straight_on", run.metrics[0].get("straight_on", 0)),)
        if not self.baseline_process:
            return ()
        awaited = dict.fromkeys(BASELINES if self.baseline_process.running else ())
        return tuple((awaited | (self.baseline_process.latest or {})).items())

    def train(
        self, limits: Limits | None = None, open_run: Callable[..., Run] = Run.resume
    ) -> None:
        self._since_report = self.waited = 0.0
        work = partial(background.train, self.folder, limits, open_run)
        self.trainer = BackgroundProcess(work, GRACE_SECONDS)

    def move_to(self, folder: Path) -> None:
        self.folder, self._stamp = folder, ()

    def update(self, seconds: float) -> None:
        self.poll()
        if self.budget != self._reported:
            self._reported, self._since_report = self.budget, 0.0
        if self.state == "Training":
            self._since_report += seconds
        elif self.state == GETTING_READY:
            self.waited += seconds
        self._next_look -= seconds
        if self.trainer is None and self._next_look <= 0:
            self._elsewhere, self._next_look = is_training(self.folder), LOOK_SECONDS

    def poll(self) -> None:
        now, has_checkpoint = _stamp(self.folder), os.path.exists(self.folder / CHECKPOINT)
        if now and (now, has_checkpoint) != (self._stamp, self._has_checkpoint):
            self._stamp, self._has_checkpoint = now, has_checkpoint
            refuse = partial(setattr, self, "_unreadable")
            self._jobs.start((self, "read"), partial(read_history, self.folder), self._take, refuse)

    def close(self) -> None:
        self._jobs.forget(self)
        for process in (self.trainer, self.baseline_process):
            if process:
                process.close()

    def _take(self, history: RunHistory) -> None:
        self.history, self._unreadable = history, ""
        if history.metrics and self._has_baselines:  # any sooner would delay the first point
            self._measure_baselines(history)

    def _measure_baselines(self, run: RunHistory) -> None:
        if not (self.baseline_process or run.record.senses_file or run.imitates):
            work = partial(background.measure_baselines, run.folder, run.record)
            self.baseline_process = BackgroundProcess(work)
