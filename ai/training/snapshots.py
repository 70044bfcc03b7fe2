"""The stages of a run that are kept beside its best agent, to watch or to race."""

from pathlib import Path

from neurocade.ai.agents.agent_file import SUFFIX, Agent, load_agent, save_agent
from neurocade.ai.training.run_folder import RECORD

SNAPSHOTS = ("untrained", "early", "middle")
NEXT_MIDDLE = "next-middle.state"


def snapshot_file(folder: Path, stage: str) -> Path:
    return folder / f"{stage}{SUFFIX}"


def is_snapshot(path: Path) -> bool:
    return path.stem in SNAPSHOTS and path.with_name(RECORD).is_file()


def _is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


def keep_snapshots(folder: Path, number: int, agent: Agent) -> None:
    """`agent` was judged in the validation of this number, which counts from 0.

    A run can stop or be extended at any moment, so its middle moves: the agents of validations
    2, 4, 8, ... wait, and become `middle` at validations 3, 6, 12, ...
    """
    waiting = folder / NEXT_MIDDLE
    if number < 2:
        save_agent(snapshot_file(folder, SNAPSHOTS[number]), agent)
    elif _is_power_of_two(number):
        save_agent(waiting, agent)
    elif number % 3 == 0 and _is_power_of_two(number // 3) and waiting.exists():
        save_agent(snapshot_file(folder, "middle"), load_agent(waiting))
