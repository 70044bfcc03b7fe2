"""`plot`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import say
from neurocade.game.core.paths import saves_folder

DEFAULT_METRICS = ("validation_progress", "episode_reward")


def plot(
    runs: Annotated[list[Path], Argument(metavar="DIR...", help="Runs, by folder or by name.")],
    metric: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Of metrics.csv. May be repeated.")
    ] = None,
    against: Annotated[str, Option(metavar="COLUMN", help="For the x axis.")] = "steps",
    out: Annotated[Path | None, Option(metavar="FILE", help="A .png, .svg or .pdf.")] = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Draw the learning curves of one run or several."""
    from neurocade.ai.training.curves import plot_runs

    options.read_config(config_file, assignments)
    folders = [options.run_folder(run) for run in runs]
    out = out or (folders[0] if len(folders) == 1 else saves_folder()) / "curves.png"
    plot_runs(folders, list(dict.fromkeys(metric or DEFAULT_METRICS)), against, out)
    say(f"Wrote {out}")
