"""A run's agents at play: on the run's screen, in a full game, or in a race."""

from contextlib import suppress

from neurocade.ai.agents.user_agents import listed_name
from neurocade.ai.screens.training.background import seating
from neurocade.ai.screens.training.history import RunHistory
from neurocade.ai.screens.training.metrics import game_display
from neurocade.ai.stepper.game import OTHER_SEAT
from neurocade.ai.training.rivals import rivals_of_run
from neurocade.ai.training.run_folder import snapshot_file
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Course
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.race.scene import Race
from neurocade.game.ui.spec import fresh_seed, versus_course, window_course
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.scene import AppContext

LINGER_SECONDS = 0.8
# Any trained agent survives a minute, so the race is long, and runs at four times the speed.
RACE_SECONDS, SPEED_STEPS = 300, 2
OWNER_SECONDS = 60


def course_of(run: RunHistory) -> Course:
    if run.record.seat == RIVAL:
        return versus_course(run.config, run.record.game, "")
    return window_course(run.config, run.record.game)


def _load(app: AppContext, run: RunHistory, stage: str) -> tuple[Course, dict[Seat, Agent]]:
    """Returns the course, and the agent of this stage and any opponent, ready to play."""
    course, seats = course_of(run), {}
    for seat, sitter in seating(run.role, str(snapshot_file(run.folder, stage))).items():
        seats[seat] = app.registry.load(course.game, *sitter)
    if run.record.rivals:
        with suppress(NeurocadeError):  # one that is Python must not run unasked
            rival, *_ = rivals_of_run(run.folder, run.record, run.config)
            seats[OTHER_SEAT[run.role.trains_in]] = rival
    for seat, agent in seats.items():
        warm_up(course, agent, seat)
    return course, seats


class Showcase(GameView[LiveMatch]):
    """This is the view on a run's screen, where one of its agents plays game after game."""

    def __init__(self, app: AppContext) -> None:
        super().__init__()
        self._app, self.stage, self.problem = app, "best", ""
        self._seats: dict[Seat, Agent] = {}
        self._asked: tuple[str, int] | None = None  # a stage, and when its file was written
        self._playing, self._lingered = "", 0.0

    def follow(self, run: RunHistory) -> None:
        """A new best takes over in mid-game. Another stage starts a game of its own."""
        app, stage = self._app, self.stage
        if stage not in run.stages or self._asked == (stage, run.stages[stage]):
            return
        self._asked = stage, run.stages[stage]
        app.jobs.start(
            (self, "load"),
            lambda: _load(app, run, stage),
            lambda loaded: self._seat(stage, *loaded),
            lambda problem: setattr(self, "problem", problem),
        )

    def update(self, seconds: float, speed: float = 1) -> int:
        happened = super().update(seconds, speed)
        if self.game and (self.game.match.over or self.game.match.stalled):
            self._lingered += seconds
            if self._lingered > LINGER_SECONDS:
                self._begin(self.game.course)
        return happened

    def close(self) -> None:
        self._app.jobs.forget(self)

    def _seat(self, stage: str, course: Course, seats: dict[Seat, Agent]) -> None:
        self._seats, self.problem = seats, ""
        if self.game and stage == self._playing:
            self._hand_over(self.game)
        else:
            self._playing = stage
            self._begin(course)

    def _begin(self, course: Course) -> None:
        live = LiveMatch(course, fresh_seed(), versus=RIVAL in self._seats)
        live.speed = self.game.speed if self.game else game_display(course.game).speed
        self._lingered = 0
        self._hand_over(live)
        self.show(live)

    def _hand_over(self, game: LiveMatch) -> None:
        for seat, agent in self._seats.items():
            game.hand_to(agent, seat)


def let_drive(app: AppContext, run: RunHistory, stage: str) -> None:
    """An agent for the rival's seat takes that, against the person."""
    course, asker = course_of(run), app.scene
    player = AgentLoader(app, course, PLAYER)
    rival = AgentLoader(app, course, RIVAL) if run.record.seat == RIVAL else None

    def begin(_: object) -> None:
        if app.scene is asker:
            app.push(Play(app, course, player, rival=rival))

    (rival or player).load(str(snapshot_file(run.folder, stage)), begin)


class SnapshotRace(Race):
    """A race between the run's snapshots and its best agent."""

    def __init__(self, app: AppContext, run: RunHistory) -> None:
        runners = [str(snapshot_file(run.folder, stage)) for stage in run.distinct_stages]
        super().__init__(app, run.record.game, runners, RACE_SECONDS, config=run.config)
        self._stages = run.distinct_stages

    def restart(self) -> None:
        """Lanes go by their stage, as the run's name would crowd it out."""
        for stage, loader in zip(self._stages, self._loaders, strict=True):
            if loader and (agent := loader.agent):
                loader.agent = agent.described(name=stage)
        super().restart()
        if self.track:
            self.track.change_speed(SPEED_STEPS)


def race(app: AppContext, run: RunHistory) -> None:
    """A clone races the person."""
    if run.imitates:
        runners = [None, listed_name(run.folder)]
        app.push(Race(app, run.record.game, runners, OWNER_SECONDS, config=run.config))
    else:
        app.push(SnapshotRace(app, run))
