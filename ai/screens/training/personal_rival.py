"""The screen that trains a rival against a clone of the person, and then offers the rematch."""

from dataclasses import replace
from functools import partial

from neurocade.ai.agents.user_agents import free_name, listed_name
from neurocade.ai.learners.clone.recordings import RecordedPlay, find_play
from neurocade.ai.screens.training.background import STOP
from neurocade.ai.screens.training.chart import Chart
from neurocade.ai.screens.training.history import RunSession
from neurocade.ai.screens.training.live import RunScene
from neurocade.ai.screens.training.metrics import counted
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.screens.training.rival_plan import plan_clone, plan_rival
from neurocade.ai.screens.training.showcase import Showcase
from neurocade.ai.training.run_folder import Limits
from neurocade.game.controller import RIVAL
from neurocade.game.core.paths import runs_folder
from neurocade.game.ui.system.record import Ladder
from neurocade.game.ui.versus.starting import start_match
from neurocade.game.ui.widgets.menu import Row
from neurocade.game.ui.widgets.scene import AppContext

COPYING = "Step 1 of 2: a clone learns to make the moves that you made."
PRACTISING = "Step 2 of 2: your rival practises against that clone."
REMATCH = "It has practised against a clone of your play. It may be no harder for you than before."


class PersonalRivalScene(RunScene):
    """Shows the clone's run and then the rival's, which follows by itself."""

    def __init__(self, app: AppContext, clone: RunPlan, limits: Limits) -> None:
        super().__init__(app, runs_folder() / free_name(f"you-{clone.game}"), clone)
        self._is_cloning = True
        self.session.train(limits, clone.new_run())

    def rows(self) -> list[Row]:
        app, session = self.app, self.session
        step = COPYING if self._is_cloning else PRACTISING
        if session.training:
            stop = partial(self._send, STOP)
            return [Row("Rematch", note=step), Row("Stop", stop, note=step)]
        if self._is_cloning or not (session.history and "best" in session.history.stages):
            return [Row("Back", app.pop)]
        return [
            Row("Rematch", self._rematch, note=REMATCH, colour=app.palette.person),
            Row("Back", app.pop, note=f"It stays among your agents, as {session.folder.name}."),
        ]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        session = self.session
        if self._is_cloning and session.state == "Finished":
            self._start_rival()

    def chart(self) -> Chart:
        chart = super().chart()
        if self.session.history and not self._is_cloning:
            return replace(chart, subtitle="In games against your clone, by time trained")
        return chart

    def _start_rival(self) -> None:
        app, game = self.app, self._plan.game
        self._plan, limits = plan_rival(self._plan.base, game, self.session.folder)
        self.closed()
        folder = runs_folder() / free_name(f"rival-{game}")
        self.session = RunSession(app.jobs, folder, has_baselines=False)
        self.showcase, self._is_cloning = Showcase(app), False
        self.lay_out()
        self.session.train(limits, self._plan.new_run())

    def _rematch(self) -> None:
        start_match(self.app, Ladder(self._plan.game), listed_name(self.session.folder))


def train_personal_rival(app: AppContext, game: str) -> None:
    """Start the training, or say how much more of the person's play it needs."""
    asker, (clone, limits) = app.scene, plan_clone(app.preferences.config, game)

    def start(play: RecordedPlay) -> None:
        if not play.is_enough:
            games = counted(play.games_needed, "more duel" if clone.seat == RIVAL else "more game")
            app.tell(f"Your rival learns from your play. It needs about {games} from you.")
        elif app.scene is asker:
            app.push(PersonalRivalScene(app, clone, limits))

    app.jobs.start((asker, "play"), partial(find_play, clone.base, clone.role), start, app.warn)
