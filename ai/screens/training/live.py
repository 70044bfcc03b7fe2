"""A run's own screen: its curve and figures, its agents at play, and what can be done with it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.ai.agents.run_files import CHECKPOINT
from neurocade.ai.agents.user_agents import checked_name
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.screens.training import history
from neurocade.ai.screens.training.advanced import Advanced, choose_earlier, with_earlier
from neurocade.ai.screens.training.background import PAUSE, RESUME, STOP
from neurocade.ai.screens.training.chart import Chart, Tile, draw_heading, draw_tiles
from neurocade.ai.screens.training.dialogs import ask_to_delete, ask_to_rename
from neurocade.ai.screens.training.history import RunHistory, RunSession
from neurocade.ai.screens.training.metrics import (
    AGREEMENT,
    clock,
    counted,
    curve_subtitle,
    role_display,
)
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.screens.training.showcase import Showcase, let_drive, race
from neurocade.ai.training.curriculum import listed_names, read_lessons
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.training.validation import for_rivals
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import shareable_name
from neurocade.game.core.paths import runs_folder
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, Palette, mix
from neurocade.game.ui.graphics.lettering import neon_margin
from neurocade.game.ui.graphics.page import draw_spinner
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.dialogs import Question
from neurocade.game.ui.widgets.menu import FOCUSED, ButtonBar, Row
from neurocade.game.ui.widgets.scene import AppContext

MORE_MINUTES = 2
BOARD_SHARE = 0.39  # of the width
RACE_NOTE = "The snapshots play the same game, side by side."
RACE_OWNER = "You and your clone play the same game, side by side."
UNSEEN = "In recorded games that it does not train on, by time trained"
NO_RACE = "Only agents for the player's seat can race."
ADVANCED_NOTE = "Its settings, rewards and senses, and the run to compare with."
STARTING = "Starting the trainer, in a process of its own."
FIRST_POINT = (
    "Measuring the network that it begins with, for the curve's first point. The first run of "
    "each kind also compiles its code for this computer, which can take half a minute."
)


def _chart_of(run: RunHistory) -> Chart:
    key = f"validation.{run.role.name}"
    lesson = run.config.value(key)[0]
    rivals = [shareable_name(rival.name) for rival in run.record.rivals]
    if rivals:
        games = for_rivals(read_lessons(run.config, run.role, key), len(rivals))[0].games
        lesson = lesson | {"opponent": listed_names(rivals), "games": games}
    against = f" against {lesson['opponent']}" if lesson.get("opponent") else ""
    level = Path(str(lesson.get("level") or run.level)).stem
    subtitle = UNSEEN if run.imitates else curve_subtitle(lesson.get("games", 1), level + against)
    seconds = 60 * (run.record.limits.minutes or 0)
    return Chart(run.metric, subtitle, run.points, run.best, seconds)


def _facts(session: RunSession) -> list[str]:
    if not (run := session.history):
        return []
    steps = f"{counted(session.budget.steps, 'move')} {'studied' if run.imitates else 'played'}"
    origin = f"from {run.record.origin}" if run.record.origin else ""
    return [run.role.title, run.record.algorithm.upper(), origin, steps]


def _tiles(session: RunSession, planned_minutes: float, palette: Palette) -> list[Tile]:
    run, budget = session.history, session.budget
    best = Tile("Best so far", "…")
    if run and run.best and run.points:
        start = f"it began at {run.metric.show(run.points[0][1])}"
        best = Tile("Best so far", run.metric.show(run.best[1]), start, palette.accent)
    time = _time_tile(session.seconds, run.record.limits.minutes if run else planned_minutes)
    if session.state == history.GETTING_READY:
        time = Tile("Getting ready", clock(session.waited), "so far", palette.gold)
    games = Tile("Games", f"{budget.episodes:,}", "played to learn")
    if run and run.imitates:
        done = min(1, run.record.limits.share_spent(budget))
        games = Tile("Done", f"{done:.0%}", "of its training")
    return [best, time, games, _learner_tile(run, budget.generations)]


def _time_tile(seconds: float, minutes: float | None) -> Tile:
    if minutes is None:
        return Tile("Time trained", clock(seconds))
    return Tile("Time left", clock(60 * minutes - seconds), f"of {clock(60 * minutes)}")


def _learner_tile(run: RunHistory | None, generations: int) -> Tile:
    """Shows the figure that the learner's spec names, from the last row of the metrics."""
    spec = LEARNERS.get(run.record.algorithm) if run else None
    row = run.metrics[-1] if run and run.metrics else {}
    if spec is None or spec.headline.column not in row:
        return Tile("Generation", f"{generations:,}") if generations else Tile("Learner", "…")
    column, label, style, detail = spec.headline
    figures = defaultdict(float, row, generations=generations)
    return Tile(label, format(row[column], style), detail.format_map(figures))


def _when(ready: object, act: Callable[..., None], *given: object) -> Callable[[], None] | None:
    """Returns a button's action if it is ready. Without one, the button is greyed out."""
    return partial(act, *given) if ready else None


class RunScene(ButtonBar):
    """Shows a run, whether it is training or not, over a bar of buttons."""

    home_label = "Back to training"
    hints = (
        ("confirm", "Select"),
        ("down", "Snapshot"),
        ("slower", "Slower"),
        ("faster", "Faster"),
        ("back", "Back"),
    )

    def __init__(self, app: AppContext, folder: Path, plan: RunPlan) -> None:
        super().__init__(app)
        self.session, self.showcase, self._plan = RunSession(app.jobs, folder), Showcase(app), plan
        self._runs: list[RunHistory] = []

        def keep_others(runs: list[RunHistory]) -> None:
            self._runs = [run for run in runs if run.folder != folder]

        app.jobs.start((self, "runs"), history.read_histories, keep_others, app.warn)

    @property
    def caption(self) -> str:
        return self.session.state.lower()

    def rows(self) -> list[Row]:
        app, session, run = self.app, self.session, self.session.history
        stage, idle = self.showcase.stage, session.idle
        playable = run if run and self.showcase.game else None
        against = bool(run and run.record.seat == RIVAL)
        wait = "" if idle else " Stop the training first."
        stop = _when(session.training, self._send, STOP)
        drive = _when(playable, let_drive, app, run, stage)
        drive_label = "Play it" if against else "Let it drive"
        drive_note = f"A full game {'against' if against else 'for'} the {stage} agent."
        drive_note += " Training goes on meanwhile." * session.training
        can_race = (
            playable and not against and (playable.imitates or len(playable.distinct_stages) > 1)
        )
        race_note = NO_RACE if against else RACE_OWNER if run and run.imitates else RACE_NOTE
        rename = _when(idle, ask_to_rename, app, session.folder, session.move_to)
        delete = _when(idle, ask_to_delete, app, session.folder)
        return [
            self._first_row(),
            Row("Stop", stop, note="Saves the run. You can resume it later."),
            Row(drive_label, drive, note=drive_note, colour=app.palette.ai),
            Row("Race", _when(can_race, race, app, run), note=race_note),
            Row("Advanced", _when(run, self._open_advanced), note=ADVANCED_NOTE),
            Row("Name it", rename, note=f"The picker lists it under its name.{wait}"),
            Row("Delete", delete, note=f"Removes this run.{wait}"),
        ]

    def press(self, action: str) -> None:
        run, showcase = self.session.history, self.showcase
        if action in ("up", "down") and run and showcase.stage in run.stages:
            stages = list(run.stages)
            index = stages.index(showcase.stage) + (1 if action == "down" else -1)
            showcase.stage = stages[index % len(stages)]
        elif action in history.AGENT_STAGES:
            showcase.stage = action
        elif action in ("slower", "faster") and showcase.game:
            showcase.game.change_speed(1 if action == "faster" else -1)
        elif action == "pause" and self.session.training and (act := self._first_row().act):
            act()
        elif action == "ai" and run and showcase.game:
            let_drive(self.app, run, showcase.stage)
        elif action == "back" and self.session.training:
            words = "Stop training? The run is saved, and you can resume it from Your runs."
            self.app.push(Question(self.app, words, "Stop", self.app.pop))
        else:
            super().press(action)

    def lay_out(self) -> None:
        self.showcase.lay_out(self.app.page.rect(*self._right(92, 428)), self.app.palette)

    def closed(self) -> None:
        self.session.close()
        self.showcase.close()

    def update(self, seconds: float) -> None:
        self.session.update(seconds)
        if self.session.history:
            self.showcase.follow(self.session.history)
        self.showcase.update(seconds)

    def chart(self) -> Chart:
        self.session.poll()  # also while the Advanced panel covers this screen
        if not (run := self.session.history):
            imitates = LEARNERS[self._plan.algorithm].imitates
            metric = AGREEMENT if imitates else role_display(self._plan.role).metric
            return Chart(metric, empty=STARTING * self.session.training)
        empty = FIRST_POINT * self.session.training
        chart = replace(_chart_of(run), baselines=self.session.baselines, empty=empty)
        return with_earlier(chart, choose_earlier(self._earlier(run), self._plan.earlier))

    def draw_behind(self, surface: Surface) -> None:
        pen, palette, session = self.pen(surface), self.app.palette, self.session
        left, right = self.span
        draw_heading(pen, left, right - left - 290, session.folder.name, _facts(session))
        colours = {
            "Training": palette.person,
            "Finished": palette.accent,
            "Failed": palette.warning,
        }
        colour, margin = colours.get(session.state, palette.gold), neon_margin(22)
        pen.neon(session.state, 22, colour, midright=(right + margin, 36))
        self.chart().draw(pen.part(*self._left(92, 372)), palette)
        below = pen.part(*self._left(472, 88))
        if session.problem:
            self._draw_words(below, session.problem, warning=True)
        else:
            draw_tiles(below, _tiles(session, self._plan.minutes, palette))
        self._draw_showcase(pen)
        self._draw_stages(pen.part(*self._right(528, 32)))

    def _left(self, top: int, height: int) -> tuple[float, float, float, float]:
        left, right = self.span
        return left, top, (right - left) * (1 - BOARD_SHARE) - 16, height

    def _right(self, top: int, height: int) -> tuple[float, float, float, float]:
        left, right = self.span
        width = (right - left) * BOARD_SHARE
        return right - width, top, width, height

    def _draw_words(self, panel: Pen, words: str, warning: bool) -> None:
        edge, ink = (self.app.palette.warning, TEXT) if warning else (RULE, FAINT)
        panel.panel(14, edge)
        panel.paragraph(words, 15, ink, panel.width - 24, center=panel.centre)

    def _draw_showcase(self, pen: Pen) -> None:
        app, showcase, run = self.app, self.showcase, self.session.history
        if run and showcase.game and not showcase.problem:
            showcase.draw(pen.surface)
            whose = role_display(run.role).score_label
            facts = f"{whose} {showcase.game.match.score:,}  ·  {showcase.game.speed:g}× speed"
            own_colour = game_ui(run.record.game).side(PLAYER, app.palette).colour
            ink = own_colour if run.role.has_self_play else FAINT
            pen.write(facts, 17, ink, midright=(self.span[1], 68))
            return
        panel = pen.part(*self._right(92, 428))
        words = showcase.problem or "The best agent so far plays here."
        self._draw_words(panel, words, bool(showcase.problem))
        if self.session.training and not showcase.problem:
            centre = panel.at(panel.middle, panel.height / 2 - 50)
            draw_spinner(pen.surface, centre, pen.px(20), app.palette.gold, app.seconds)

    def _draw_stages(self, row: Pen) -> None:
        run, width = self.session.history, row.width / len(history.AGENT_STAGES)
        for index, stage in enumerate(history.AGENT_STAGES):
            tab = row.part(index * width + 2, 0, width - 4, row.height)
            exists, chosen = bool(run and stage in run.stages), stage == self.showcase.stage
            fill, edge = (FOCUSED, self.app.palette.ai) if chosen else (PANEL, RULE)
            tab.panel(16, edge, fill=fill)
            ink = TEXT if exists else mix(RULE, FAINT, 0.4)
            name = "Original" if run and run.record.origin and not index else stage.capitalize()
            tab.write(name, 14, ink, bold=chosen, center=tab.centre)
            if exists:
                self.hotspots.append((tab.area, stage))

    def _first_row(self) -> Row:
        session, run = self.session, self.session.history
        if session.state == "Paused":
            return Row("Resume", partial(self._send, RESUME), note="The clock stands still.")
        if session.training:
            pause = None if session.state == "Saving" else partial(self._send, PAUSE)
            return Row("Pause", pause, note="Holds the training, and its clock.")
        if run and not session.idle:
            return Row("Resume", note="Another process is training this run, or still saving it.")
        if run and run.lost_checkpoint:
            note = f"Its {CHECKPOINT} is missing. Put that file back, or train a new run."
            return Row("Train more" if run.finished else "Resume", note=note)
        if run and run.finished and run.imitates:
            more = Limits(steps=2 * run.budget.steps)
            note = "As long again, on the same recordings. For newer ones, train a new clone."
            return Row("Train more", partial(session.train, more), note=note)
        if run and run.finished:
            more = Limits(minutes=run.budget.seconds / 60 + MORE_MINUTES)
            note = f"For another {MORE_MINUTES} minutes."
            return Row("Train more", partial(session.train, more), note=note)
        return Row("Resume", session.train if run else None, note="Carries on from the checkpoint.")

    def _send(self, command: str) -> None:
        if self.session.trainer:
            self.session.trainer.send(command)

    def _earlier(self, run: RunHistory) -> list[RunHistory]:
        return [] if run.imitates else history.comparable(self._runs, run.role, run.level)

    def _open_advanced(self) -> None:
        if run := self.session.history:
            self.app.push(Advanced(self.app, self._plan, self._earlier(run), run, self.chart))


def start_run(app: AppContext, plan: RunPlan, limits: Limits) -> None:
    """Starts the trainer, and opens the run's screen."""
    try:
        name = checked_name(plan.name or plan.free_name())
    except NeurocadeError as error:
        app.warn(str(error))
        return
    plan.name = ""
    live = RunScene(app, runs_folder() / name, plan)
    live.session.train(limits, plan.new_run())
    app.push(live)
