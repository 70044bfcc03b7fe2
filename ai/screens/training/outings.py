"""Taking a run's agents out of the training screen, into a game of their own."""

from ai.screens.training.history import History
from ai.screens.training.showcase import course_of
from ai.training.snapshots import snapshot_file
from game.controller import PLAYER, RIVAL
from game.ui.app import App
from game.ui.scenes.play import Play
from game.ui.understudy import Understudy


def let_drive(app: App, run: History, stage: str) -> None:
    """An agent for the rival's seat takes that, against the person."""
    course, asker = course_of(run), app.scene
    player = Understudy(app, course, PLAYER)
    rival = Understudy(app, course, RIVAL) if run.record.seat == RIVAL else None

    def begin(_: object) -> None:
        if app.scene is asker:
            app.push(Play(app, course, player, rival=rival))

    (rival or player).load(str(snapshot_file(run.folder, stage)), begin)
