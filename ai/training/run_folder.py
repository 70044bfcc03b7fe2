"""The files of a training run, and the checks that keep a run from overwriting another.

docs/training.md describes the files.
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from neurocade.ai.agents import run_files
from neurocade.ai.agents.agent_file import (
    MAX_RECORD_BYTES,
    SUFFIX,
    AgentInfo,
    Budget,
    TrainedAgent,
    load_agent,
    save_agent,
)
from neurocade.ai.agents.run_files import CHECKPOINT, LOCK, RECORD, SCRAPS
from neurocade.ai.agents.tensor_file import Megabytes, open_tensors, write_tensors
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Frozen
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import Stamp, read_bytes, stamp_of, write_atomically
from neurocade.game.core.records import Array
from neurocade.game.spec import GameName

FORMAT = 1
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


class Limits(Frozen):
    """These are totals for the whole run, resumes included. It stops at the first it reaches."""

    minutes: float | None = Field(default=None, gt=0)
    steps: int | None = Field(default=None, gt=0)
    episodes: int | None = Field(default=None, gt=0)
    generations: int | None = Field(default=None, gt=0)

    def share_spent(self, budget: Budget) -> float:
        spent = budget.model_dump() | {"minutes": budget.seconds / 60}
        shares = [spent[name] / limit for name, limit in self.model_dump().items() if limit]
        return float(max(shares, default=0))


class StoredRival(BaseModel):
    """This is what a run keeps of an agent that --rival named."""

    name: str  # as --rival takes it, from any folder
    has_copy: bool = False  # the run's folder holds its agent file
    is_thinking: bool = False  # so that file's network is to think ahead
    is_python: bool = False  # or a server, so resuming must name it again


class RunRecord(BaseModel):
    """This is run.json, which says how the run was started."""

    kind: Literal["run"] = "run"
    format: Literal[1] = 1
    game: GameName
    seat: Seat = PLAYER
    algorithm: str
    senses: str
    senses_file: str = ""  # Python with more senses, or a reward. Resuming must name it again
    own_senses: list[str] = []
    origin: str = ""  # the agent that it started from. Its first snapshot is a copy
    inherited: list[str] = []  # the keys of the settings that this agent offered
    rivals: list[StoredRival] = []  # in place of its lessons' opponents
    seed: int = Field(ge=0)
    limits: Limits
    game_seeds: str
    best_chosen_by: str
    versions: dict[str, str | int]  # of Python, the libraries, the rules and the senses
    settings: dict[str, Any]
    levels: dict[str, str] = {}  # the digest of each, by name. Release 0.1.0 does not store them

    def version_of(self, part: Literal["rules", "senses"]) -> int:
        version = self.versions.get(part)
        if not isinstance(version, int) or version < 1:
            raise NeurocadeError(f"{RECORD}: damaged, as it has no version of the {part}.")
        return version


class Checkpoint(BaseModel):
    """A run resumes from this, and from the arrays of its learner, its best and its pool."""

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
    """Deletes what kills left of writes. Only the holder of the lock may."""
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
            cause = "made by a newer Neurocade. Upgrade to open it."
        elif fault and fault["loc"]:
            key = ".".join(str(part)[:40] for part in fault["loc"])
            cause = f"damaged, or not the record of a run ({key}: {fault['msg']})."
        else:
            cause = "damaged, or not the record of a run."
        raise NeurocadeError(f"{path}: {cause}") from error


def write_checkpoint(folder: Path, checkpoint: Checkpoint, arrays: dict[str, Array]) -> None:
    write_tensors(folder / CHECKPOINT, checkpoint.model_dump(), arrays, MAX_CHECKPOINT)


def read_checkpoint(folder: Path) -> tuple[Checkpoint, dict[str, Array]]:
    with open_tensors(folder / CHECKPOINT, "checkpoint", FORMAT, MAX_CHECKPOINT) as (header, file):
        names = file.keys()
        return Checkpoint.model_validate(header), {name: file.get_tensor(name) for name in names}


def snapshot_file(folder: Path, stage: str) -> Path:
    return folder / f"{stage}{SUFFIX}"


def origin_file(folder: Path) -> Path:
    """Name the file of the network that the run begins with."""
    return snapshot_file(folder, run_files.SNAPSHOTS[0])


def rival_file(folder: Path, place: int) -> Path:
    """Name the run's copy of a rival. Its suffix keeps it out of the lists of agents."""
    return folder / run_files.RIVALS.replace("*", str(1 + place))


def _is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


def keep_snapshots(folder: Path, number: int, agent: TrainedAgent) -> None:
    """Save the agent of this validation, counting from 0, if a snapshot is due.

    A run can stop or be extended at any moment, so its middle moves: the agents of validations
    2, 4, 8, ... wait, and become `middle` at validations 3, 6, 12, ...
    """
    waiting = folder / run_files.NEXT_MIDDLE
    if number < 2:
        save_agent(snapshot_file(folder, run_files.SNAPSHOTS[number]), agent)
    elif _is_power_of_two(number):
        save_agent(waiting, agent)
    elif number % 3 == 0 and _is_power_of_two(number // 3) and waiting.exists():
        save_agent(snapshot_file(folder, "middle"), load_agent(waiting))


class WouldOverwrite(NeurocadeError):
    """Training in this folder would replace what it holds."""


class Unwritable(NeurocadeError):
    """A new run's folder cannot be made or written to."""


def _holds_training(folder: Path) -> bool:
    """Tell whether it holds more than a run writes before its first checkpoint."""
    later = [folder / name for name in (run_files.BEST, run_files.METRICS, run_files.NEXT_MIDDLE)]
    later += [snapshot_file(folder, stage) for stage in run_files.SNAPSHOTS[1:]]
    if any(map(os.path.lexists, later)):
        return True
    final = folder / run_files.FINAL
    try:
        return os.path.lexists(final) and load_agent(final).info.budget.steps > 0
    except NeurocadeError:
        return True


def has_lost_checkpoint(folder: Path) -> bool:
    # In this order, as another process may be writing the run's first checkpoint.
    return _holds_training(folder) and not os.path.exists(folder / CHECKPOINT)


def require_resumable(folder: Path) -> None:
    if has_lost_checkpoint(folder):
        cause = f"{CHECKPOINT} is missing, and starting over would replace its agents and curve"
        raise WouldOverwrite(f"{folder}: {cause}. Put that file back, or train a new run.")


def _taken(folder: Path) -> WouldOverwrite:
    can_resume = os.path.isfile(folder / RECORD) and not has_lost_checkpoint(folder)
    hint = "Choose another, or use --resume." if can_resume else "Choose another."
    return WouldOverwrite(f"{folder}: already exists. {hint}")


def require_vacant(folder: Path) -> None:
    if not os.path.exists(folder):
        return
    if not folder.is_dir() or any(p.name != LOCK and not p.match(SCRAPS) for p in folder.iterdir()):
        raise _taken(folder)


def stamp(folder: Path) -> Stamp:
    """Make a stamp that changes when the run's record or checkpoint is written or removed."""
    return stamp_of(folder / RECORD) + stamp_of(folder / CHECKPOINT)


def claim(
    folder: Path,
    record: RunRecord,
    origin: TrainedAgent | None = None,
    rivals: Sequence[bytes | None] = (),
) -> Stamp:
    """Writes a new run's record. Of two that start in one folder at once, only one does."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, blocking=False):
            require_vacant(folder)
            if origin:
                save_agent(origin_file(folder), origin)
            for place, copy in enumerate(rivals):
                if copy:
                    write_atomically(rival_file(folder, place), copy)
            write_record(folder, record)
            return stamp(folder)
    except Timeout as error:
        raise _taken(folder) from error
    except OSError as error:
        raise Unwritable(f"{folder}: cannot be written ({error.strerror}).") from error


def require_unchanged(folder: Path, opened: Stamp) -> None:
    """Checks, once the lock is held, that the run is still as it was read."""
    require_resumable(folder)
    if stamp(folder) != opened:
        hint = "Resume it to carry on from where it is now."
        raise NeurocadeError(f"{folder}: another process has changed this run meanwhile. {hint}")
