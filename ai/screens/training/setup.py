"""The screen that sets up a new run, and the list of the user's runs."""

from functools import partial
from pathlib import Path
from typing import Any

from pygame import Surface

from neurocade.ai.agents.user_agents import checked_name
from neurocade.ai.learners.registry import LEARNERS, algorithms_for
from neurocade.ai.screens.training.advanced import Advanced
from neurocade.ai.screens.training.clone_setup import CloneSetup
from neurocade.ai.screens.training.dialogs import ask_for_name
from neurocade.ai.screens.training.evolution import EvolutionSetup
from neurocade.ai.screens.training.history import RunHistory, comparable, read_histories
from neurocade.ai.screens.training.live import RunScene, start_run
from neurocade.ai.screens.training.metrics import clock, role_display
from neurocade.ai.screens.training.plan import MINUTES, STANDARD, RunPlan, level_choices
from neurocade.ai.spec import roles_of
from neurocade.ai.training.fine_tuning import Origin
from neurocade.ai.training.run_folder import Limits
from neurocade.game.controller import Seat
from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.widgets.levels import Preview
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

PREVIEW = (478, 108, 456, 462)
MINUTES_NOTE = "You can stop sooner, or train more later."
FINE_TUNING = "A copy of it trains on from what it knows. The agent itself stays as it is."


def _seats(game: str) -> dict[Seat, str]:
    """Those that some learner learns, with their labels."""
    roles = [role for role in roles_of(game) if algorithms_for(role.name)]
    return {role.seat: role_display(role).seat_label for role in roles}


class RunList(MenuScene):
    """The user's runs, newest first. Choosing one opens its screen."""

    title = "Your runs"
    column = (130, 120, 700, 500)
    row_height = 62

    def __init__(self, app: AppContext, plan: RunPlan) -> None:
        super().__init__(app)
        self._plan = plan
        self._rows: list[Row] = []

    def rows(self) -> list[Row]:
        return [*self._rows, Row("Train a new agent", self.app.pop)]

    def shown(self) -> None:
        super().shown()
        self.app.jobs.start((self, "runs"), read_histories, self._list, self.app.warn)

    def _list(self, runs: list[RunHistory]) -> None:
        self._rows = [self._row(run) for run in runs]

    def _row(self, run: RunHistory) -> Row:
        facts = [run.role.title, run.record.algorithm.upper(), Path(run.level).stem]
        facts.append(f"trained for {clock(run.budget.seconds)}")
        if run.best:
            facts.append(f"best: {run.metric.show(run.best[1])} {run.metric.unit}")
        unfinished = "Cannot resume" if run.lost_checkpoint else "Can resume"
        return Row(
            run.folder.name,
            lambda: self.app.push(RunScene(self.app, run.folder, self._plan)),
            value="Finished" if run.finished else unfinished,
            detail="  ·  ".join(facts),
        )


class TrainingSetup(MenuScene):
    """Chooses what to train, and starts it."""

    title = "Train an agent"
    column = (36, 104, 420, 512)
    row_height = 35

    def __init__(self, app: AppContext, origin: Origin | None = None) -> None:
        """With an `origin`, it fine-tunes that agent."""
        super().__init__(app)
        config = app.preferences.config
        self.plan = RunPlan.from_agent(config, origin) if origin else RunPlan(config)
        if origin:
            self.title = "Fine-tune an agent"
        self._levels = {game: level_choices(game) for game in GAMES}
        self._runs: list[RunHistory] = []
        self.preview = Preview(self, PREVIEW)
        self._free_name = ""

    def rows(self) -> list[Row]:
        app, plan = self.app, self.plan
        algorithms = {name: name.upper() for name in plan.algorithms}
        minutes = {minutes: str(minutes) for minutes in MINUTES}
        mixed = "Several levels, easy ones first. It is measured on this one."
        level_note = "It trains only on this level." if plan.chosen_level else mixed
        name, levels = plan.name or self._free_name, self._levels[plan.game]
        return [
            Row("Start", self._start, lit=True, colour=app.palette.person),
            *self._role_rows(),
            choice("Level", levels, plan.chosen_level, self._choose_level, level_note),
            self._choice("Algorithm", algorithms, "algorithm", LEARNERS[plan.algorithm].note),
            *self._style_rows(),
            self._choice("Minutes", minutes, "minutes", MINUTES_NOTE),
            Row("Name", partial(ask_for_name, app, name, self._name), value=name),
            Row(
                "Advanced",
                self._open_advanced,
                value="Changed" if plan.changes or plan.without or plan.seed else "Defaults",
                note="Settings, rewards and senses.",
            ),
            Row(
                "Your runs",
                (lambda: app.push(RunList(app, plan))) if self._runs else None,
                value=str(len(self._runs) or "None yet"),
                note="Watch them, resume them or delete them.",
            ),
            *([] if plan.origin else [self._clone_row(), self._evolution_row()]),
        ]

    def shown(self) -> None:
        super().shown()
        self._refresh()
        listed = partial(setattr, self, "_runs")
        self.app.jobs.start((self, "runs"), read_histories, listed, self.app.warn)

    def draw_behind(self, surface: Surface) -> None:
        pen, (left, top, width, height) = self.pen(surface), PREVIEW
        self.preview.draw(surface)
        words = FINE_TUNING if self.plan.origin else role_display(self.plan.role).task
        pen.paragraph(
            words, 17, FAINT, width=width - 30, midtop=(left + width / 2, top + height + 32)
        )

    def _choice(self, label: str, options: dict[Any, str], key: str, note: str = "") -> Row:
        def choose(value: Any) -> None:
            setattr(self.plan, key, value)
            if self.plan.seat not in (seats := _seats(self.plan.game)):
                self.plan.seat = next(iter(seats))
            if self.plan.algorithm not in self.plan.algorithms:
                self.plan.algorithm = self.plan.algorithms[0]
            self._refresh()

        return choice(label, options, getattr(self.plan, key), choose, note)

    def _role_rows(self) -> list[Row]:
        if origin := self.plan.origin:
            return [Row("Starts from", value=origin.name, colour=self.app.palette.ai)]
        games = {game: find_game(game).title for game in GAMES if _seats(game)}
        seats = _seats(self.plan.game)
        return [self._choice("Game", games, "game"), self._choice("Seat", seats, "seat")]

    def _clone_row(self) -> Row:
        app, note = self.app, "It learns from the games that you have played."
        return Row(CloneSetup.title, lambda: app.push(CloneSetup(app, self.plan.game)), note=note)

    def _evolution_row(self) -> Row:
        app, note = self.app, "See each generation play, from its first clumsy one."
        return Row(EvolutionSetup.title, lambda: app.push(EvolutionSetup(app)), note=note)

    def _style_rows(self) -> list[Row]:
        """One, if the role has styles."""
        styles = self.plan.styles
        if not styles:
            return []
        titles = {STANDARD: "Standard"} | {name: style.title for name, style in styles.items()}
        chosen = styles.get(self.plan.style)
        note = chosen.note if chosen else "The algorithm's own rewards."
        return [self._choice("Style", titles, "style", note)]

    def _choose_level(self, level: str) -> None:
        self.plan.levels[self.plan.game] = level
        self._refresh()

    def _name(self, typed: str) -> None:
        self.plan.name = checked_name(typed)

    def _refresh(self) -> None:
        plan = self.plan
        self._free_name = plan.free_name()
        self.preview.load(plan.config(), plan.game)

    def _open_advanced(self) -> None:
        earlier = comparable(self._runs, self.plan.role, self.plan.level)
        self.app.push(Advanced(self.app, self.plan, earlier))

    def _start(self) -> None:
        start_run(self.app, self.plan, Limits(minutes=self.plan.minutes))
