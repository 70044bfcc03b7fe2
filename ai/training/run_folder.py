"""The files of a training run. docs/training.md describes them."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from neurocade.ai.agents.agent_file import SUFFIX, AgentInfo, Budget
from neurocade.ai.agents.tensor_file import Megabytes, open_tensors, write_tensors
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes, write_atomically
from neurocade.game.core.records import Array

FORMAT = 1
RECORD, CHECKPOINT, METRICS = "run.json", "checkpoint.state", "metrics.csv"
BEST, FINAL = f"best{SUFFIX}", f"final{SUFFIX}"
LOCK = ".lock"  # held while the run trains
EVENTS = "events.out.tfevents.*"  # TensorBoard's
SCRAPS = f".{'[0-9a-f]' * 32}.part"  # what a kill leaves of a write
MAX_RECORD_BYTES = 1024 * 1024
MAX_CHECKPOINT = Megabytes(file=512, header=64)  # DQN's holds its network six times over
COLUMNS = (
    "steps",
    "seconds",
    "episodes",
    "episode_reward",
    "score",
    "validation",
    "validation_progress",
    "validation_score",
    "validation_won",
)


class Limits(BaseModel):
    """Totals for the whole run, resumes included. It stops at the first that it reaches."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    minutes: float | None = Field(default=None, gt=0)
    steps: int | None = Field(default=None, gt=0)
    episodes: int | None = Field(default=None, gt=0)
    generations: int | None = Field(default=None, gt=0)

    def share_spent(self, budget: Budget) -> float:
        spent = budget.model_dump() | {"minutes": budget.seconds / 60}
        shares = [spent[name] / limit for name, limit in self.model_dump().items() if limit]
        return float(max(shares, default=0))


class RunRecord(BaseModel):
    kind: Literal["run"] = "run"
    format: Literal[1] = 1
    game: Literal["pacman", "snake"]
    seat: Seat = PLAYER
    algorithm: str
    senses: str
    senses_file: str = ""  # Python with more senses, or a reward. Resuming must name it again
    own_senses: list[str] = []
    seed: int = Field(ge=0)
    limits: Limits
    game_seeds: str
    best_chosen_by: str
    versions: dict[str, str | int]
    settings: dict[str, Any]


class Checkpoint(BaseModel):
    """With the learner's arrays, the best network's and the pool's, all that a run resumes from."""

    kind: Literal["checkpoint"] = "checkpoint"
    format: Literal[1] = 1
    budget: Budget
    mastery: float
    pool: int  # networks
    best_result: float
    best: AgentInfo
    network_kind: str | None = None  # of the best and the pool. Release 0.1.0 does not store it
    metrics: list[dict[str, int | float]]
    learner: dict[str, Any]


def sweep(folder: Path) -> None:
    """Only for the holder of the lock, as nobody else is writing then."""
    for scrap in folder.glob(SCRAPS):
        scrap.unlink(missing_ok=True)


def write_record(folder: Path, record: RunRecord) -> None:
    write_atomically(folder / RECORD, record.model_dump_json(indent=2).encode())


def read_record(folder: Path) -> RunRecord:
    path = folder / RECORD
    if not path.is_file():
        raise NeurocadeError(f"{folder}: not a training run, as it has no {RECORD}.")
    try:
        return RunRecord.model_validate(json.loads(read_bytes(path, MAX_RECORD_BYTES)))
    except (ValueError, RecursionError) as error:
        fault = error.errors()[0] if isinstance(error, ValidationError) else None
        if fault and fault["loc"] == ("format",) and isinstance(fault["input"], int):
            raise NeurocadeError(
                f"{path}: made by a newer Neurocade. Upgrade to open it."
            ) from error
        raise NeurocadeError(f"{path}: damaged, or not the record of a run.") from error


def write_checkpoint(folder: Path, checkpoint: Checkpoint, arrays: dict[str, Array]) -> None:
    write_tensors(folder / CHECKPOINT, checkpoint.model_dump(), arrays, MAX_CHECKPOINT)


def read_checkpoint(folder: Path) -> tuple[Checkpoint, dict[str, Array]]:
    with open_tensors(folder / CHECKPOINT, "checkpoint", FORMAT, MAX_CHECKPOINT) as (header, file):
        names = file.keys()
        return Checkpoint.model_validate(header), {name: file.get_tensor(name) for name in names}


def write_metrics(folder: Path, columns: Sequence[str], rows: list[dict[str, float]]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, [*COLUMNS, *columns], lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: round(value, 6) for name, value in row.items()} for row in rows)
    write_atomically(folder / METRICS, text.getvalue().encode())
