"""A shadow: a see-through player on the person's own board, in a game from the same seed."""

from functools import partial
from typing import Any

from pygame import Surface

from neurocade.game.agents import Agent, needs_consent
from neurocade.game.controller import PLAYER
from neurocade.game.match import Match
from neurocade.game.recording.timeline import Moment, Timeline
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.graphics.pen import fitted
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.scene import Play, PlayExtension

SHADOWS = {"none": "None", "agent": "The AI agent", "best": "Your best game"}
OPACITY = 0.55
MOST_TICKS = 200  # that an agent plays in one frame, to catch up


class Shadow(PlayExtension):
    """Draws the shadow that the settings ask for. A retry with none gets the best earlier try."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._loader = AgentLoader(play.app, play.course)
        self.name = ""
        self._timeline: Timeline | None = None
        self._match: Match | None = None  # an agent's, which is played as far as it is needed
        self._moment: Moment | None = None

    def new_game(self) -> None:
        play, app = self.play, self.play.app
        kind = "none" if play.live.versus else play.shadow or app.preferences.window.shadow
        if kind == "agent":
            name = app.preferences.chosen_agent(play.game, PLAYER)
            self._loader.load("" if needs_consent(name) else name, self._take_agent)
            return
        if not play.live.versus and (kind == "best" or play.is_retry):
            read = partial(self._read_best, play.live.match.seed)
            app.jobs.start((self, "read"), read, self._take_recording, app.warn)

    def leave_game(self) -> None:
        self._loader.close()
        self.play.app.jobs.forget(self)
        self._timeline = self._match = self._moment = None

    def state_now(self) -> Any:
        """Return the shadow's state at the game's tick, or its last one, if there is a shadow."""
        if not self._timeline:
            return None
        tick, match = int(self.play.live.match.state.tick), self._match
        if match:
            for _ in range(min(tick - self._timeline.end, MOST_TICKS)):
                match.tick()
        if not self._moment or self._moment.tick > tick:
            self._moment = self._timeline.moment_at(tick)
        self._timeline.play(self._moment, tick, lambda state, happened: None)
        return self._moment.state

    def draw_over_board(self, surface: Surface) -> None:
        play, state = self.play, self.state_now()
        course, own = play.course, play.live.match.state
        is_itself = play.live.helpers == [self.name] and not play.live.person_drove
        if state is None or is_itself or course.level_at(state) is not course.level_at(own):
            return
        board, px, has_ended = play.board, play.app.page.px, state.tick < own.tick
        colour = board.palette.ai if self._match else board.palette.person
        trail, heading = board.trail_of(state, 1 if has_ended else play.live.fraction)
        surface.set_clip(board.frame)
        board.draw_shadow(surface, trail, heading, colour, OPACITY / (1 + has_ended))
        surface.set_clip(None)
        words = f"{self.name}  {course.score(state):,}"
        tag = fitted(play.app.page, words, 14, colour, True, px(200))
        x, y = board.pixel(*trail[0])
        place = tag.get_rect(midbottom=(x, y - board.tile * 3 // 4)).clamp(board.frame)
        put(surface, tag, center=place.center)

    def _read_best(self, seed: int) -> Timeline | None:
        archive = self.play.app.archive
        best = archive.best_game(self.play.course, seed)
        return archive.load(best.path).timeline() if best else None

    def _take_recording(self, timeline: Timeline | None) -> None:
        self.name, self._timeline = "Your best", timeline

    def _take_agent(self, agent: Agent) -> None:
        self._match = Match(self.play.course, self.play.live.match.seed, agent)
        self.name, self._timeline = agent.card.name, self._match.timeline
