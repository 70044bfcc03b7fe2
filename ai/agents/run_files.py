"""The names of the files in a training run's folder. Training writes them; the registry reads."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from neurocade.ai.agents.agent_file import RUN_RECORD, SUFFIX

RECORD, CHECKPOINT, METRICS = RUN_RECORD, "checkpoint.state", "metrics.csv"
EARLIER = "earlier.csv"  # the curve of the agent that the run fine-tunes
BEST, FINAL = f"best{SUFFIX}", f"final{SUFFIX}"
SNAPSHOTS = ("untrained", "early", "middle")  # earlier agents, kept to watch or to race
NEXT_MIDDLE = "next-middle.state"
LOCK = ".lock"  # held while the run trains
RUN_FILES = (
    *(f"{stage}{SUFFIX}" for stage in SNAPSHOTS),
    *(BEST, FINAL, NEXT_MIDDLE, CHECKPOINT, METRICS, EARLIER, LOCK, RECORD),
)

# Patterns, for `glob`.
EVENTS = "events.out.tfevents.*"  # TensorBoard's
RIVALS = "rival-*.state"  # the copies of the agents that a run trains against
SCRAPS = f".{'[0-9a-f]' * 32}.part"  # what a kill leaves of a write


def is_in_run(path: Path) -> bool:
    return path.with_name(RECORD).is_file()


def is_snapshot(path: Path) -> bool:
    return path.stem in SNAPSHOTS and is_in_run(path)


def is_training(folder: Path) -> bool:
    if not (folder / LOCK).exists():
        return False
    try:
        with suppress(PermissionError), FileLock(folder / LOCK, blocking=False):
            pass
    except Timeout:
        return True
    return False
