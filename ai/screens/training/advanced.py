"""The Advanced panel: a run's main settings, rewards and senses, beside an earlier run's curve."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Surface

from neurocade.ai.learners.registry import learner_spec
from neurocade.ai.learners.spec import PanelSetting
from neurocade.ai.screens.training.chart import Chart
from neurocade.ai.screens.training.history import RunHistory
from neurocade.ai.screens.training.metrics import game_display, role_display
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.training.run_settings import senses_of_run
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.definitions import definitions
from neurocade.game.ui.graphics.assets import FAINT, TEXT
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

PAGES = ("Settings", "Rewards", "Senses")
MOST_DIFFERENCES = 4
FIXED = "A run keeps its settings. Start a new one to try others."
_SIZES = [round(step * 10.0**power, 3) for power in range(-3, 2) for step in (1, 2, 5)] + [100]
REWARD_VALUES = (*(-size for size in reversed(_SIZES)), 0, *_SIZES)


def _words_for(name: str) -> str:
    return name.replace("_", " ").capitalize()


def main_settings(algorithm: str, role: RoleSpec) -> list[PanelSetting]:
    """Lists the settings that the learner declares, with their whole keys."""
    return [
        setting._replace(key=f"{algorithm}.{setting.key.format(role=role.name)}")
        for setting in learner_spec(algorithm).settings
    ]


def reward_settings(algorithm: str, role: RoleSpec) -> list[PanelSetting]:
    key, notes = f"{algorithm}.{role.name}.rewards", game_display(role.game).reward_notes
    if "rewards" not in default_config().value(f"{algorithm}.{role.name}"):
        return []
    return [
        PanelSetting(
            f"{key}.{term}",
            _words_for(term),
            f"Given for {notes.get(term, term)}. Below 0, it is a penalty.",
            REWARD_VALUES,
        )
        for term in default_config().value(key)
    ]


def _next_value(setting: PanelSetting, value: Any, step: int) -> Any:
    """Finds the next value up or down. It stops at either end."""
    default = default_config().value(setting.key)
    values = [*setting.values, default]
    try:
        sorted([value, *values])
    except TypeError:  # the user's own setting, which is checked only when training starts
        return default
    if step > 0:
        return min((each for each in values if each > value), default=value)
    return max((each for each in values if each < value), default=value)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return " + ".join(map(str, value)) or "None"
    return f"{value:,.6f}".rstrip("0").rstrip(".") if isinstance(value, float | int) else str(value)


def choose_earlier(runs: list[RunHistory], wanted: Path | bool) -> RunHistory | None:
    """Chooses the run in the wanted folder, or else the latest. False asks for none."""
    latest = runs[0] if runs and wanted else None
    return next((run for run in runs if run.folder == wanted), latest)


def with_earlier(chart: Chart, run: RunHistory | None) -> Chart:
    return replace(chart, earlier=run.points, earlier_name=run.folder.name) if run else chart


class Advanced(MenuScene):
    """Shows three pages of rows, a chart, and a list of what differs from an earlier run."""

    title = "Advanced"
    column = (24, 112, 430, 476)
    row_height = 40

    def __init__(
        self,
        app: AppContext,
        plan: RunPlan,
        earlier: list[RunHistory],
        run: RunHistory | None = None,
        chart: Callable[[], Chart] | None = None,
    ) -> None:
        """It changes the plan, or shows the settings and the chart of a `run` that has begun."""
        super().__init__(app)
        self._plan, self._earlier, self._run, self._chart = plan, earlier, run, chart
        source = run.record if run else plan
        self._algorithm, self._page = source.algorithm, PAGES[0]
        self._senses: Senses = senses_of_run(run.record) if run else plan.senses
        self._config: Config = run.config if run else plan.config()
        role = self._senses.role
        fixed = {} if run else plan.fixed
        self._settings = [s for s in main_settings(self._algorithm, role) if s.key not in fixed]
        self._rewards = reward_settings(self._algorithm, role)

    def rows(self) -> list[Row]:
        pages = {page: page for page in PAGES if page != "Rewards" or self._rewards}
        show = choice("Show", pages, self._page, partial(setattr, self, "_page"))
        rows = [replace(show, note="Settings, rewards or senses.", colour=self.app.palette.gold)]
        if self._page == "Senses":
            return [*rows, *map(self._sense_row, self._senses.parts)]
        if self._page == "Rewards":
            return [*rows, *map(self._setting_row, self._rewards)]
        restore = [] if self._run else [Row("Restore the defaults", self._restore)]
        settings = map(self._setting_row, self._settings)
        return [*rows, *settings, self._seed_row(), self._earlier_row(), *restore]

    def draw_behind(self, surface: Surface) -> None:
        earlier = choose_earlier(self._earlier, self._plan.earlier)
        empty = "After your first run here, its curve lies behind the next one's."
        metric = role_display(self._senses.role).metric
        blank = Chart(metric, empty=empty if self._plan.earlier else "")
        chart = self._chart() if self._chart else with_earlier(blank, earlier)
        chart.draw(self.pen(surface).part(488, 112, 448, 330), self.app.palette)
        panel = self.draw_panel(surface, 488, 452, 448, 132)
        lines = self._differences(earlier.config if earlier else default_config())
        if earlier and (before := earlier.record.algorithm) != self._algorithm:
            lines.insert(0, f"Algorithm: from {before.upper()} to {self._algorithm.upper()}")
        if len(lines) > MOST_DIFFERENCES:
            lines[MOST_DIFFERENCES - 1 :] = [f"and {len(lines) - MOST_DIFFERENCES + 1} more"]
        heading = f"Changed from {earlier.folder.name if earlier else 'the defaults'}"
        for index, line in enumerate([heading, *(lines or ["Nothing on these pages"])]):
            ink = FAINT if index else TEXT
            panel.write(line, 16, ink, bold=not index, width=420, topleft=(14, 8 + 23 * index))

    def _differences(self, other: Config) -> list[str]:
        lines = []
        for setting in (*self._settings, *self._rewards):
            before, now = (_shown(c.value(setting.key)) for c in (other, self._config))
            if before != now:
                label = f"{setting.label} reward" if setting in self._rewards else setting.label
                lines.append(f"{label}: from {before} to {now}")
        for name in self._senses.parts:
            was_off, off = (name in c.tree["senses"]["without"] for c in (other, self._config))
            if was_off != off:
                lines.append(f"{_words_for(name)}: {'off' if off else 'on'}")
        return lines

    def _row(self, label: str, value: str, note: str, turn: Callable[[int], None]) -> Row:
        if self._run:
            return Row(label, partial(self.app.tell, FIXED), value=value, note=note)
        return Row(label, turn=partial(self._change, turn), value=value, note=note)

    def _change(self, turn: Callable[[int], None], step: int) -> None:
        turn(step)
        self._config = self._plan.config()

    def _setting_row(self, setting: PanelSetting) -> Row:
        value = self._config.value(setting.key)

        def turn(step: int) -> None:
            self._plan.changes[setting.key] = _next_value(setting, value, step)

        default = _shown(default_config().value(setting.key))
        return self._row(setting.label, _shown(value), f"{setting.note} Default: {default}.", turn)

    def _sense_row(self, name: str) -> Row:
        role, without = self._senses.role.name, self._config.tree["senses"]["without"]

        def turn(_: int) -> None:
            self._plan.without[role] = sorted(set(without) ^ {name})

        is_picture = self._senses.grid or self._senses.form.shows_level
        verb = "Shows it" if is_picture else "Tells it, of each move"
        note = f"{verb}: {definitions('senses')[self._senses.glossary][name]}."
        row = self._row(_words_for(name), "Off" if name in without else "On", note, turn)
        colour = self.app.palette.warning if name in without else None
        return replace(row, act=row.act or partial(self._change, turn, 1), turn=None, colour=colour)

    def _seed_row(self) -> Row:
        plan = self._plan

        def turn(step: int) -> None:
            plan.seed = max(0, plan.seed + step)

        seed = self._run.record.seed if self._run else plan.seed
        return self._row("Seed", str(seed), "Another seed shows how much is luck.", turn)

    def _earlier_row(self) -> Row:
        runs: dict[Path | bool, str] = {run.folder: run.folder.name for run in self._earlier}
        now = choose_earlier(self._earlier, self._plan.earlier)
        note = "An earlier run in this seat and on this level."
        if not runs:
            return Row("Compare with", value="No run yet", note=note)
        choose = partial(setattr, self._plan, "earlier")
        options = runs | {False: "None"}
        return choice("Compare with", options, now.folder if now else False, choose, note)

    def _restore(self) -> None:
        self._plan.changes, self._plan.without, self._plan.seed = {}, {}, 0
        self._config = self._plan.config()
