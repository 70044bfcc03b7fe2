"""The list of the user's training runs."""

from pathlib import Path

from neurocade.ai.screens.training.gauges import ROLE_NAMES, clock
from neurocade.ai.screens.training.history import History, read_histories
from neurocade.ai.screens.training.live import Live
from neurocade.ai.screens.training.plan import Plan
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext


class Runs(MenuScene):
    title = "Your runs"
    column = (130, 120, 700, 500)
    row_height = 62

    def __init__(self, app: AppContext, plan: Plan) -> None:
        super().__init__(app)
        self._plan = plan
        self._rows: list[Row] = []

    def rows(self) -> list[Row]:
        return [*self._rows, Row("Train a new agent", self.app.pop)]

    def shown(self) -> None:
        super().shown()
        self.app.jobs.start((self, "runs"), read_histories, self._list, self.app.warn)

    def _list(self, runs: list[History]) -> None:
        self._rows = [self._row(run) for run in runs]

    def _row(self, run: History) -> Row:
        facts = [ROLE_NAMES[run.role], run.record.algorithm.upper(), Path(run.level).stem]
        facts.append(f"trained for {clock(run.budget.seconds)}")
        if run.best:
            facts.append(f"best: {run.gauge.show(run.best[1])} {run.gauge.unit}")
        unfinished = "Cannot resume" if run.lost_checkpoint else "Can resume"
        return Row(
            run.folder.name,
            lambda: self.app.push(Live(self.app, run.folder, self._plan)),
            value="Finished" if run.finished else unfinished,
            detail="  ·  ".join(facts),
        )
