"""The checks that keep a run from overwriting what is already in its folder."""

import os
from pathlib import Path

from filelock import FileLock, Timeout

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.training.run_folder import (
    BEST,
    CHECKPOINT,
    FINAL,
    LOCK,
    METRICS,
    RECORD,
    SCRAPS,
    RunRecord,
    write_record,
)
from neurocade.ai.training.snapshots import NEXT_MIDDLE, SNAPSHOTS, snapshot_file
from neurocade.game.core.errors import NeurocadeError

Stamp = list[tuple[int, int] | None]


class WouldOverwrite(NeurocadeError):
    """Training in this folder would replace what it holds."""


class Unwritable(NeurocadeError):
    """A new run's folder cannot be made or written to."""


def _holds_training(folder: Path) -> bool:
    """Before its first checkpoint, a run writes only `untrained` and a `final` of no steps."""
    later = [folder / name for name in (BEST, METRICS, NEXT_MIDDLE)]
    later += [snapshot_file(folder, stage) for stage in SNAPSHOTS[1:]]
    if any(map(os.path.lexists, later)):
        return True
    try:
        return os.path.lexists(folder / FINAL) and load_agent(folder / FINAL).info.budget.steps > 0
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
    cure = "Choose another, or use --resume." if can_resume else "Choose another."
    return WouldOverwrite(f"{folder}: already exists. {cure}")


def require_vacant(folder: Path) -> None:
    if not os.path.exists(folder):
        return
    if not folder.is_dir() or any(p.name != LOCK and not p.match(SCRAPS) for p in folder.iterdir()):
        raise _taken(folder)


def stamp(folder: Path) -> Stamp:
    """Changes when the run's record or checkpoint is written or removed."""
    paths = folder / RECORD, folder / CHECKPOINT
    found = (path.stat() if os.path.exists(path) else None for path in paths)
    return [(status.st_mtime_ns, status.st_size) if status else None for status in found]


def claim(folder: Path, record: RunRecord) -> Stamp:
    """Writes a new run's record. Of two that start in one folder at once, only one does."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, blocking=False):
            require_vacant(folder)
            write_record(folder, record)
            return stamp(folder)
    except Timeout as error:
        raise _taken(folder) from error
    except OSError as error:
        raise Unwritable(f"{folder}: cannot be written ({error.strerror}).") from error


def require_unchanged(folder: Path, opened: Stamp) -> None:
    """For the holder of the lock: a run is read before the lock is taken."""
    require_resumable(folder)
    if stamp(folder) != opened:
        cure = "Resume it to carry on from where it is now."
        raise NeurocadeError(f"{folder}: another process has changed this run meanwhile. {cure}")
