"""One of a run's agents playing, game after game, while the run goes on."""

from pygame import Rect, Surface

from neurocade.ai.screens.training.history import History
from neurocade.ai.screens.training.work import TEST_OPPONENTS
from neurocade.ai.training.run_folder import snapshot_file
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.play.live_match import LiveMatch, LoadedAgent
from neurocade.game.ui.spec import board_for, fresh_seed, window_course
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.scene import AppContext

LINGER_SECONDS = 0.8
SPEEDS = {"pacman": 2, "snake": 4}
Cast = tuple[Course, dict[Seat, LoadedAgent]]


def course_of(run: History) -> Course:
    course = window_course(run.config, run.record.game)
    return course.with_rival() if run.record.seat == RIVAL else course


def _cast(app: AppContext, run: History, stage: str) -> Cast:
    game, seat, course = run.record.game, run.record.seat, course_of(run)
    agent = LoadedAgent(*app.registry.load(game, str(snapshot_file(run.folder, stage)), seat))
    seats: dict[Seat, LoadedAgent] = {PLAYER: agent}
    if run.role == "ghosts":
        seats = {PLAYER: LoadedAgent(*app.registry.load(game, TEST_OPPONENTS[game])), RIVAL: agent}
    elif run.role == "duel":
        seats[RIVAL] = LoadedAgent(*app.registry.load(game, TEST_OPPONENTS[game], RIVAL))
    for each, sitter in seats.items():
        warm_up(course, sitter.controller, each)
    return course, seats


class Showcase:
    def __init__(self, app: AppContext) -> None:
        self._app, self._area = app, Rect()
        self.stage = "best"
        self.drive: LiveMatch | None = None
        self.problem = ""
        self._board: BoardRenderer | None = None
        self._seats: dict[Seat, LoadedAgent] = {}
        self._asked: tuple[str, int] | None = None  # a stage, and when its file was written
        self._playing, self._lingered = "", 0.0

    def follow(self, run: History) -> None:
        """A new best takes over in mid-game. Another stage starts a game of its own."""
        app, stage = self._app, self.stage
        if stage not in run.stages or self._asked == (stage, run.stages[stage]):
            return
        self._asked = stage, run.stages[stage]
        app.jobs.start(
            (self, "cast"),
            lambda: _cast(app, run, stage),
            lambda cast: self._seat(stage, *cast),
            lambda problem: setattr(self, "problem", problem),
        )

    def lay_out(self, area: Rect) -> None:
        self._area = area
        if self.drive:
            self._board = board_for(self.drive.match.course, area, self._app.palette)

    def update(self, seconds: float) -> None:
        if not (self.drive and self._board):
            return
        match = self.drive.match
        self._board.seconds += seconds
        self.drive.advance(seconds, self._board.react)
        self._lingered += seconds * (match.over or match.stalled)
        if self._lingered > LINGER_SECONDS:
            self._begin(match.course)

    def draw(self, surface: Surface) -> None:
        if self.drive and self._board:
            self._board.draw_game(surface, self.drive.match.state, self.drive.fraction)
            self._board.draw_effects(surface)

    def close(self) -> None:
        self._app.jobs.forget(self)

    def _seat(self, stage: str, course: Course, seats: dict[Seat, LoadedAgent]) -> None:
        self._seats, self.problem = seats, ""
        if self.drive and stage == self._playing:
            self._hand_over(self.drive)
        else:
            self._playing = stage
            self._begin(course)
            self.lay_out(self._area)

    def _begin(self, course: Course) -> None:
        speed = self.drive.speed if self.drive else SPEEDS[course.game]
        self.drive, self._lingered = LiveMatch(course, fresh_seed(), versus=RIVAL in self._seats), 0
        self.drive.speed = speed
        self._hand_over(self.drive)

    def _hand_over(self, drive: LiveMatch) -> None:
        for seat, agent in self._seats.items():
            drive.hand_to(agent, seat)
