"""A study's report: tables, verdicts and curves. Each training run counts as one sample."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from neurocade.ai.evaluation.measures import Estimate, Measure, difference_of, mean_of
from neurocade.ai.evaluation.scoreboard import TextTable
from neurocade.ai.study.plan import Study
from neurocade.ai.study.runner import GameResults, TestedRun
from neurocade.ai.training.curves import CHART, chart, curve
from neurocade.game.core.outputs import marked_output
from neurocade.game.core.text import escaped

CURVE_POINTS = 60
REPORT_FILE = "report.md"
METHOD = """\
Each learner was trained {seeds} times, with seeds 0 to {last_seed}. Each run's best checkpoint,
chosen on validation seeds, then played test seeds 0 to {last_game}. Brackets hold 95%
intervals: across training runs for a learner, and across games for the baselines. A difference
is clear if its interval (Welch's) leaves out zero; there is no correction for making several
comparisons. No agent here searches ahead. Curves show progress in validation games: the mean of
the runs, in a band from the lowest to the highest."""
# These words of the method tell a report from other files, so every release must keep them.
REPORT = marked_output("a study's report", "validation seeds, then played test seeds 0 to")


def _by_seed(measure: Measure, runs: Sequence[TestedRun]) -> list[float]:
    return [fmean(measure.values(run.episodes)) for run in runs]


def _cell(measure: Measure, estimate: Estimate) -> str:
    interval = measure.show_interval(measure.bounded(estimate))
    return measure.show(estimate.mean) + (f" [{interval}]" if interval else "")


def _table(results: GameResults, measures: Sequence[Measure]) -> TextTable:
    rows = [
        [arm.name, *(_cell(m, mean_of(_by_seed(m, runs))) for m in measures)]
        for arm, runs in results.arms
    ]
    rows += [
        [name, *(_cell(m, m.estimate(episodes)) for m in measures)]
        for name, episodes in results.baselines.items()
    ]
    return TextTable(["agent", *(measure.label for measure in measures)], rows)


def progress_table(results: GameResults) -> TextTable:
    return _table(results, results.measures[:2])


def _runs_table(results: GameResults) -> TextTable:
    progress = results.measures[0]
    rows = [
        [
            arm.name,
            ", ".join(f"{n:,} {unit}" for unit, n in arm.limits.model_dump().items() if n),
            f"{fmean(run.budget.steps for run in runs):,.0f}",
            f"{fmean(run.budget.seconds for run in runs):,.1f}",
            ", ".join(map(progress.show, _by_seed(progress, runs))),
        ]
        for arm, runs in results.arms
    ]
    headings = ["learner", "budget", "mean steps spent", "mean seconds", "progress by seed"]
    return TextTable(headings, rows)


def verdicts(results: GameResults) -> list[str]:
    """Compares the arm that made the most progress with each of the others."""
    progress = results.measures[0]
    samples = [(arm.name, _by_seed(progress, runs)) for arm, runs in results.arms]
    (leader, best), *others = sorted(samples, key=lambda sample: -fmean(sample[1]))
    lines = []
    for name, sample in others:
        gap = difference_of(best, sample)
        is_clear = gap.interval is not None and gap.interval[0] > 0
        answer = f"{leader} is ahead" if is_clear else "no clear difference"
        figures = f"{progress.show(gap.mean)}, 95% interval {progress.show_interval(gap)}"
        reason = f"The gap in {progress.label} is {figures}."
        lines.append(f"{leader} against {name}: {answer}. {reason}")
    return lines


def _draw_curves(results: GameResults, path: Path) -> None:
    clocks, label = ("steps", "seconds"), f"validation {results.measures[0].label}"
    names = [arm.name for arm, _ in results.arms]
    with chart(path, [(clock, label) for clock in clocks], names) as axes:
        for panel, clock in zip(axes, clocks, strict=True):
            for number, (_, runs) in enumerate(results.arms):
                curves = [curve(run.metrics, clock, "validation_progress") for run in runs]
                grid = np.linspace(0, min(x[-1] for x, _ in curves), CURVE_POINTS)
                heights, colour = np.array([np.interp(grid, *c) for c in curves]), f"C{number}"
                panel.plot(grid, heights.mean(0), color=colour)
                band = heights.min(0), heights.max(0)
                panel.fill_between(grid, *band, color=colour, alpha=0.15, linewidth=0)


def _plain(text: str) -> str:
    """Text that Markdown will not take for markup. Brackets are harmless without a link after."""
    text = re.sub(r"([\\`*_<>|#&~$]|(?<=\])[(:])", r"\\\1", escaped(" ".join(text.split())))
    return re.sub(r"^(\d*)([-+.)] )", r"\1\\\2", text)  # or it would start a list


def _markdown(table: TextTable) -> str:
    lines = [table.headings, ["---"] * len(table.headings), *table.rows]
    return "\n".join(f"| {' | '.join(map(_plain, line))} |" for line in lines)


def _picture_of(game: str) -> str:
    return f"{game}.png"


def require_place_for_report(study: Study, folder: Path) -> None:
    """Refuses a folder in which the report or its pictures would replace other files."""
    REPORT.require_place(folder / REPORT_FILE)
    for game in dict.fromkeys(arm.game for arm in study.arms):
        CHART.require_place(folder / _picture_of(game))


def write_report(study: Study, all_results: Sequence[GameResults], folder: Path) -> Path:
    counts = {"seeds": study.seeds, "last_seed": study.seeds - 1, "last_game": study.test_games - 1}
    parts = [f"# {_plain(study.title)}", METHOD.format(**counts)]
    if changes := study.config.changes():
        parts.append(_plain(f"Settings, over config.yaml: {json.dumps(changes, default=str)}"))
    for results in all_results:
        _draw_curves(results, folder / _picture_of(results.game))
        parts += [
            f"## {_plain(results.course)}",
            *map(_plain, verdicts(results)),
            _markdown(_table(results, results.measures)),
            _markdown(_runs_table(results)),
            f"![Learning curves]({_picture_of(results.game)})",
        ]
    path = folder / REPORT_FILE
    REPORT.write(path, ("\n\n".join(parts) + "\n").encode())
    return path
