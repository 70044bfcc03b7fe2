"""Learning curves: reading a run's metrics.csv, plotting it, and logging it for TensorBoard."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import AgentInfo
from neurocade.ai.agents.run_files import EARLIER, METRICS, is_in_run
from neurocade.ai.extras import needs
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text, write_atomically
from neurocade.game.core.outputs import marked_output
from neurocade.game.core.text import escaped

MAX_METRICS_BYTES = 16 * 1024 * 1024
PICTURES = (".png", ".svg", ".pdf")
_CREATOR = "Neurocade learning curves"  # in the picture's metadata
CHART = marked_output("a picture of learning curves", _CREATOR)
USUAL_METRICS = ("validation_progress", "episode_reward", "agreement")  # a run has two of them
TOTALS = ("steps", "seconds", "episodes", "generation")  # the columns that only grow
RESULTS = ("validation_progress", "validation_score", "validation_won")
_STYLE: Any = {
    "text.parse_math": False,  # a run's name may hold dollar signs
    "axes.grid": True,
    "grid.alpha": 0.3,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}

Metrics = list[dict[str, float]]  # a row leaves out its empty cells


def read_metrics(folder: Path, name: str = METRICS) -> Metrics:
    path = folder / name
    if not path.is_file():
        raise NeurocadeError(f"{folder}: not a training run, as it has no {name}.")
    reader = csv.DictReader(io.StringIO(read_text(path, MAX_METRICS_BYTES), newline=""))
    try:
        if "steps" not in (reader.fieldnames or ()):
            hint = "It must be as training wrote it, with commas."
            raise NeurocadeError(f"{path}, line 1: there is no `steps` column. {hint}")
        rows = [{name: float(cell) for name, cell in row.items() if cell} for row in reader]
    except (ValueError, TypeError, csv.Error) as error:
        cause = "not one plain number for each column"
        raise NeurocadeError(f"{path}, line {reader.line_num}: {cause}.") from error
    return [{name: value for name, value in row.items() if math.isfinite(value)} for row in rows]


class AgentHistory(NamedTuple):
    """This is all the training behind an agent. Its totals count from the first run's start."""

    earlier: Metrics  # up to the agent that it was fine-tuned from
    own: Metrics  # its own run, which may go on past it. A lone file has none
    reached: dict[str, float]  # the agent itself, as a row


def _after(before: dict[str, float], row: dict[str, float]) -> dict[str, float]:
    return row | {column: before.get(column, 0) + row.get(column, 0) for column in TOTALS}


def read_agent_history(file: Path, info: AgentInfo) -> AgentHistory:
    """A file outside a run's folder has its curves in a folder of its own name, if anywhere."""
    folder = file.parent if is_in_run(file) else file.with_suffix("")
    earlier: Metrics = []
    own: Metrics = []
    with suppress(NeurocadeError):
        rows = read_metrics(folder)
        if any(row.get("steps") == info.budget.steps for row in rows):  # or it is another's curve
            own = rows
            earlier = read_metrics(folder, EARLIER)
    reached = info.budget.model_dump() | {"generation": info.budget.generations}
    if measured := info.validation:
        reached |= zip(RESULTS, (measured.progress, measured.score, measured.won), strict=True)
    before = earlier[-1] if earlier else {}
    return AgentHistory(earlier, [_after(before, row) for row in own], _after(before, reached))


def keep_earlier_curve(folder: Path, file: Path, info: AgentInfo) -> None:
    """Copies an agent's history into the run that fine-tunes it, as the agent may move or go."""
    earlier, own, reached = read_agent_history(file, info)
    rows = [*earlier, *(row for row in own if row["steps"] < reached["steps"]), reached]
    write_metrics(folder / EARLIER, [*TOTALS, *RESULTS], rows)


def write_metrics(path: Path, columns: list[str], rows: Metrics) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: round(value, 6) for column, value in row.items()} for row in rows)
    write_atomically(path, text.getvalue().encode())


def curve(metrics: Metrics, against: str, metric: str) -> tuple[list[float], list[float]]:
    rows = [row for row in metrics if against in row and metric in row]
    return [row[against] for row in rows], [row[metric] for row in rows]


@contextmanager
def chart(path: Path, panels: Sequence[tuple[str, str]], names: Sequence[str]) -> Iterator[Any]:
    """Yields axes for each (x, y) label, and saves them. Draw the nth name in colour `Cn`."""
    import matplotlib  # only here: the window reads curves too
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter

    if path.suffix.lower() not in PICTURES:
        raise NeurocadeError(f"{path}: end the picture's name in {', '.join(PICTURES)}.")
    CHART.require_place(path)
    with matplotlib.rc_context(_STYLE):
        columns, rows = min(2, len(panels)), math.ceil(len(panels) / 2)
        height = 3.6 * rows + 0.25 * math.ceil(len(names) / columns)
        figure = Figure((5.5 * columns, height), dpi=120, layout="constrained")
        axes = [figure.add_subplot(rows, columns, n + 1) for n in range(len(panels))]
        for panel, (x, y) in zip(axes, panels, strict=True):
            panel.set(xlabel=x.replace("_", " "), ylabel=y.replace("_", " "))
            panel.xaxis.set_major_formatter(EngFormatter(sep="") if x == "steps" else "{x:,g}")
        yield axes
        keys = [axes[0].plot([], [], color=f"C{n}")[0] for n in range(len(names))]
        figure.legend(keys, list(map(escaped, names)), loc="outside lower center", ncols=columns)
        picture = io.BytesIO()
        figure.savefig(picture, format=path.suffix[1:].lower(), metadata={"Creator": _CREATOR})
    CHART.write(path, picture.getvalue())


def plot_runs(folders: Sequence[Path], metrics: Sequence[str], against: str, out: Path) -> None:
    """Draws a panel for each metric, or for the usual ones, with a line for each run with it."""
    runs = [read_metrics(folder) for folder in folders]
    known = dict.fromkeys(name for run in runs for row in run for name in row)
    metrics = metrics or [name for name in USUAL_METRICS if name in known] or USUAL_METRICS
    for name in (against, *metrics):
        if name not in known:
            raise NeurocadeError(f"No run here has figures for '{name}'. Try: {', '.join(known)}.")
    names = [folder.resolve().name for folder in folders]
    if len(set(names)) < len(names):
        names = [str(Path(*folder.resolve().parts[-2:])) for folder in folders]
    if len(set(names)) < len(names):
        names = list(map(str, folders))
    with chart(out, [(against, metric) for metric in metrics], names) as axes:
        for panel, metric in zip(axes, metrics, strict=True):
            for number, run in enumerate(runs):
                panel.plot(*curve(run, against, metric), color=f"C{number}", marker=".")


def require_tensorboard() -> None:
    if not find_spec("tensorboard"):
        raise NeurocadeError(f"--tensorboard {needs('sb3')}")


class TensorBoardLog:
    """This logs rows of metrics. Each log holds the whole run, and only the latest is shown."""

    def __init__(self, folder: Path) -> None:
        from torch.utils import tensorboard

        make: Any = tensorboard.SummaryWriter
        self._writer, self._logged = make(str(folder), purge_step=0), 0

    def add_new(self, rows: list[dict[str, float]]) -> None:
        for row in rows[self._logged :]:
            for name in sorted(row.keys() - {"steps"}):
                self._writer.add_scalar(name, row[name], int(row["steps"]))
        self._logged = len(rows)
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()
