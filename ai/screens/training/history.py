"""What a run's folder says of it so far."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from neurocade.ai.agents.agent_file import Budget
from neurocade.ai.agents.run_files import METRICS, RECORD, SNAPSHOTS
from neurocade.ai.agents.user_agents import runs_folder
from neurocade.ai.screens.training.gauges import GAUGES, Gauge
from neurocade.ai.spec import find_senses
from neurocade.ai.training.curves import Metrics, curve, read_metrics
from neurocade.ai.training.run_folder import (
    RunRecord,
    has_lost_checkpoint,
    read_record,
    snapshot_file,
)
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.errors import NeurocadeError

STAGES = (*SNAPSHOTS, "best")
Points = tuple[tuple[float, float], ...]  # seconds of training, and the gauge's figure


def points_of(metrics: Metrics, gauge: Gauge) -> Points:
    return tuple(zip(*curve(metrics, "seconds", gauge.column), strict=True))


@dataclass(frozen=True)
class History:
    folder: Path
    record: RunRecord
    config: Config
    role: str
    metrics: Metrics
    stages: dict[str, int]  # those that have a file, and when it was written
    lost_checkpoint: bool = False

    @property
    def gauge(self) -> Gauge:
        return GAUGES[self.role]

    @property
    def level(self) -> str:
        return str(self.config.tree[self.record.game]["level"])

    @cached_property
    def points(self) -> Points:
        return points_of(self.metrics, self.gauge)

    @cached_property
    def best(self) -> tuple[float, float] | None:
        """The point of the agent that the run keeps as its best."""
        row = max(self.metrics, key=lambda row: row.get("validation", 0), default={})
        column = self.gauge.column
        return (row.get("seconds", 0), row[column]) if column in row else None

    @property
    def budget(self) -> Budget:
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


def stamp(folder: Path) -> int:
    """Changes with each validation, as the metrics are written last."""
    for name in (METRICS, RECORD):
        with suppress(OSError):
            status = (folder / name).stat()
            return status.st_mtime_ns + status.st_size
    return 0


def read_history(folder: Path) -> History:
    record = read_record(folder)
    config = default_config().updated(record.settings, str(folder / RECORD))
    role = find_senses(record.game, record.senses, record.seat).role.name
    metrics = read_metrics(folder) if (folder / METRICS).exists() else []
    files = {stage: snapshot_file(folder, stage) for stage in STAGES}
    stages = {stage: path.stat().st_mtime_ns for stage, path in files.items() if path.exists()}
    return History(folder, record, config, role, metrics, stages, has_lost_checkpoint(folder))


def read_histories() -> list[History]:
    """The user's runs that can be read, newest first."""
    found = []
    for folder in sorted(runs_folder().glob("*"), key=stamp, reverse=True):
        with suppress(NeurocadeError, OSError):
            found.append(read_history(folder))
    return found


def comparable(runs: list[History], role: str, level: str) -> list[History]:
    """Those whose curves measure the same thing."""
    return [run for run in runs if (run.role, run.level) == (role, level) and run.points]
