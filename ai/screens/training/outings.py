"""Taking a run's agents out of the training screen, into a game or a race."""

from dataclasses import replace

from neurocade.ai.screens.training.history import History
from neurocade.ai.screens.training.showcase import course_of
from neurocade.ai.training.run_folder import snapshot_file
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.race.scene import Race
from neurocade.game.ui.widgets.scene import AppContext

# Any trained agent survives a minute, so the race is long, and runs at four times the speed.
RACE_SECONDS, SPEED_STEPS = 300, 2


def let_drive(app: AppContext, run: History, stage: str) -> None:
    """An agent for the rival's seat takes that, against the person."""
    course, asker = course_of(run), app.scene
    player = AgentLoader(app, course, PLAYER)
    rival = AgentLoader(app, course, RIVAL) if run.record.seat == RIVAL else None

    def begin(_: object) -> None:
        if app.scene is asker:
            app.push(Play(app, course, player, rival=rival))

    (rival or player).load(str(snapshot_file(run.folder, stage)), begin)


class SnapshotRace(Race):
    def __init__(self, app: AppContext, run: History) -> None:
        runners = [str(snapshot_file(run.folder, stage)) for stage in run.stages]
        super().__init__(app, run.record.game, runners, RACE_SECONDS, config=run.config)
        self._stages = list(run.stages)

    def restart(self) -> None:
        """Lanes go by their stage, as the run's name would crowd it out."""
        for stage, loader in zip(self._stages, self._loaders, strict=True):
            if loader and (agent := loader.agent):
                loader.agent = agent._replace(card=replace(agent.card, name=stage))
        super().restart()
        if self.track:
            self.track.change_speed(SPEED_STEPS)


def race(app: AppContext, run: History) -> None:
    app.push(SnapshotRace(app, run))
