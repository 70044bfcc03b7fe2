"""The rows of metrics.csv as TensorBoard's events, in the run's folder."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from neurocade.ai.extras import needs
from neurocade.game.core.errors import NeurocadeError


def require_tensorboard() -> None:
    if not find_spec("tensorboard"):
        raise NeurocadeError(f"--tensorboard {needs('sb3')}")


class TensorBoardLog:
    """Each log holds the whole run, and TensorBoard shows only the latest."""

    def __init__(self, folder: Path) -> None:
        from torch.utils import tensorboard

        make: Any = tensorboard.SummaryWriter
        self._writer, self._logged = make(str(folder), purge_step=0), 0

    def follow(self, rows: list[dict[str, float]]) -> None:
        for row in rows[self._logged :]:
            for name in sorted(row.keys() - {"steps"}):
                self._writer.add_scalar(name, row[name], int(row["steps"]))
        self._logged = len(rows)
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()
