"""A run in words and figures."""

from pathlib import Path

from neurocade.ai.screens.training.chart import Chart
from neurocade.ai.screens.training.gauges import ROLE_NAMES, clock, counted
from neurocade.ai.screens.training.history import History
from neurocade.ai.screens.training.session import GETTING_READY, Session
from neurocade.ai.screens.training.tiles import Tile
from neurocade.game.ui.graphics.assets import Palette

STARTING = "Starting the trainer, in a process of its own."
FIRST_POINT = (
    "Measuring the untrained network, for the curve's first point. The first run of each kind "
    "also compiles its code for this computer, which can take half a minute."
)


def chart_of(run: History) -> Chart:
    lesson = run.config.tree["validation"][run.role][0]
    against = f" against {lesson['opponent']}" if lesson.get("opponent") else ""
    level = Path(str(lesson.get("level") or run.level)).stem
    subtitle = (
        f"Mean of {lesson.get('games', 1)} validation games on {level}{against}, by time trained"
    )
    seconds = 60 * (run.record.limits.minutes or 0)
    return Chart(run.gauge, subtitle, run.points, run.best, seconds)


def facts(session: Session) -> str:
    if not (run := session.history):
        return ""
    steps = f"{counted(session.budget.steps, 'move')} played"
    return "  ·  ".join([ROLE_NAMES[run.role], run.record.algorithm.upper(), steps])


def tiles(session: Session, planned_minutes: float, palette: Palette) -> list[Tile]:
    run, budget = session.history, session.budget
    best = Tile("Best so far", "…")
    if run and run.best and run.points:
        start = f"it began at {run.gauge.show(run.points[0][1])}"
        best = Tile("Best so far", run.gauge.show(run.best[1]), start, palette.accent)
    time = _time(session.seconds, run.record.limits.minutes if run else planned_minutes)
    if session.state == GETTING_READY:
        time = Tile("Getting ready", clock(session.waited), "so far", palette.gold)
    return [
        best,
        time,
        Tile("Games", f"{budget.episodes:,}", "played to learn"),
        _learner(run.metrics[-1] if run and run.metrics else {}, budget.generations),
    ]


def _time(seconds: float, minutes: float | None) -> Tile:
    if minutes is None:
        return Tile("Time trained", clock(seconds))
    return Tile("Time left", clock(60 * minutes - seconds), f"of {clock(60 * minutes)}")


def _learner(row: dict[str, float], generations: int) -> Tile:
    if "species" in row:
        return Tile("Species", f"{row['species']:.0f}", f"generation {generations:,}")
    if "loss" in row:
        chance = f"{row['exploration']:.0%} random" if "exploration" in row else ""
        return Tile("Loss", f"{row['loss']:.3g}", chance)
    return Tile("Generation", f"{generations:,}") if generations else Tile("Learner", "…")
