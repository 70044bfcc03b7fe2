"""Trying a moment of a reviewed game again. Such a game is neither scored nor recorded."""

from pygame import Surface

from neurocade.ai.review.findings import Finding
from neurocade.ai.review.review import deaths_of, has_rival
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.difficulty import SECOND_PERSON
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.play.agent_loader import AgentLoader, safe_names
from neurocade.game.ui.play.extensions import Recorder
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.replay.playback import Playback
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

RUN_UP_SECONDS = 1.5


class StartingTry(Starting):
    """Loads the game again up to a moment before a finding, with the opponent that it had."""

    def __init__(self, app: AppContext, playback: Playback, seat: Seat, finding: Finding) -> None:
        super().__init__(app, playback.course.game)
        self._playback, self._own_seat, self._finding = playback, seat, finding

    def read_course(self) -> Course:
        playback, tick = self._playback, self._finding.turn.tick
        self._timeline = timeline = playback.recording.timeline()
        if has_rival(timeline) and self._own_seat == PLAYER:
            self._rival = self._opponent(RIVAL)
        elif has_rival(timeline):
            self._agent, self._rival = self._opponent(PLAYER), SECOND_PERSON
        earlier = round(playback.clock.tick_at(playback.clock.seconds_at(tick) - RUN_UP_SECONDS))
        timeline.cut(max([0, earlier, *(at for at, _ in timeline.landmarks if at <= tick)]))
        return timeline.course

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        return SecondTry(self.app, self._timeline, loader, rival, self._own_seat, self._finding)

    def _opponent(self, seat: Seat) -> str:
        """The default agent stands in for a person, a plug-in, or an agent that has gone."""
        name = self._timeline.driver_at(self._finding.turn.tick, seat) or ""
        return name if name in safe_names(self.app, self._timeline.course, seat) else ""


class SecondTry(Play):
    """A game that ends as soon as it is clear whether the person has done better this time."""

    shadow, ranks_games = "none", False

    def __init__(
        self,
        app: AppContext,
        timeline: Timeline,
        loader: AgentLoader,
        rival: AgentLoader | None,
        seat: Seat,
        finding: Finding,
    ) -> None:
        """It begins at the end of the timeline."""
        super().__init__(app, timeline.course, loader, timeline.seed, rival, seat)
        self.finding, self._start, self.series = finding, timeline.end, None
        self.extensions = [each for each in self.extensions if not isinstance(each, Recorder)]
        self.carry_on(timeline)
        self.restart()

    @property
    def has_succeeded(self) -> bool:
        """A hunter needs a catch, and any other seat has only to live."""
        hunts, timeline = self.finding.is_missed_catch, self.live.match.timeline
        deaths = deaths_of(timeline, PLAYER if hunts else self.own_seat)
        return hunts == any(self._start < tick <= self.live.state.tick for tick in deaths)

    def is_over(self) -> bool:
        match = self.live.match
        has_ended = any(
            self._start < tick <= match.state.tick and event & events.DIED
            for tick, event in match.timeline.landmarks
        )
        return has_ended or match.over or bool(match.state.moves >= self.finding.last_move)

    def restart(self, same_seed: bool = False) -> None:
        """Go back to the same moment, which stands still until the person steers."""
        self.seats[self.own_seat].take_back()
        self.rewind(self._start)
        self.live.waiting = False
        self.live.ease_in()
        self.live.waiting = True

    def press(self, action: str) -> None:
        if action == "restart":  # there is nothing to lose, however long the game had been
            self.restart()
        else:
            super().press(action)

    def banner(self) -> str:
        goal = "Catch him this time" if self.finding.is_missed_catch else "Get out alive"
        return f"{goal}. Press a direction to start" if self.live.waiting else ""

    def open_result(self) -> None:
        self.app.push(TryResult(self))


class TryResult(MenuScene):
    """Tells whether the second try succeeded."""

    title_y, floats = 240, True
    column = (310, 340, 340, 120)
    hints = (("confirm", "Select"), ("restart", "Try again"), ("back", "Back to the review"))

    def __init__(self, play: SecondTry) -> None:
        super().__init__(play.app)
        self._play, self.has_succeeded = play, play.has_succeeded
        who = "The AI" if play.live.drivers[play.own_seat] else "You"
        deed = "caught him" if play.finding.is_missed_catch else "got out"
        self.title = f"{who} {deed}!" if self.has_succeeded else "Not this time"

    def rows(self) -> list[Row]:
        again = Row("Try again", self.leave_and(self._play.restart), action="restart")
        back = Row(self.app.home.home_label, self.app.go_home, action="back")
        return [back, again] if self.has_succeeded else [again, back]

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 200, 184, 560, 302)
        self.pen(surface).write("Your score and your record stand.", 17, FAINT, center=(480, 298))
