"""The wait for a game's level, compiled code and first agent. It is seldom long enough to see."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.lettering import neon, text
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.play.agent_loader import AgentLoader, safe_names
from neurocade.game.ui.play.extensions import Recorder
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.spec import versus_course, window_course
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.scene import AppContext, Scene

UNSEEN_SECONDS = 0.15
FIRST_START = "First start: compiling the game for this computer."


class Starting(Scene):
    game: str

    def __init__(
        self,
        app: AppContext,
        game: str,
        agent: str | None = None,
        seed: int | None = None,
        rival: str | None = None,
    ) -> None:
        """With an agent ("" is the strongest), the AI starts at the controls.

        A rival is an agent too, or a difficulty, or SECOND_PERSON.
        """
        super().__init__(app)
        self.game, self._agent, self._seed = game, agent, seed
        self._rival = rival
        self._loaders: dict[Seat, AgentLoader] = {}  # until the game takes them over
        self._since = app.seconds

    @property
    def caption(self) -> str:
        return "getting ready"

    def read_course(self) -> Course:
        """Called away from the frame thread."""
        if self._rival is not None:
            return versus_course(self.app.preferences.config, self.game, self._rival)
        return window_course(self.app.preferences.config, self.game)

    def shown(self) -> None:
        self.app.jobs.start((self, "start"), self.read_course, self._prepare, self._refuse)

    def hidden(self) -> None:
        self.app.jobs.forget(self)
        for loader in self._loaders.values():
            loader.close()

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        app, page = self.app, self.app.page
        if app.seconds - self._since < UNSEEN_SECONDS:
            return
        title = neon(find_game(self.game).title, page.px(52), app.palette.accent)
        put(surface, title, center=page.at(480, 210))
        self.draw_wait(surface, FIRST_START if app.compiler.busy else "Getting ready")
        if app.compiler.busy:
            once = text("This happens only once.", page.px(19), FAINT)
            put(surface, once, center=page.at(480, 430))
        self.draw_hints(surface, [("back", "Back")], page.at(480, 688))

    def _prepare(self, course: Course) -> None:
        app, loader = self.app, AgentLoader(self.app, course)
        rival = None if self._rival is None else AgentLoader(app, course, RIVAL)
        self._loaders = {each.seat: each for each in (loader, rival) if each}

        def seat_player(_: object) -> None:
            if self._agent is None:
                seat_rival(None)
            else:
                loader.load(self._agent, seat_rival, app.pop)

        def seat_rival(_: object) -> None:
            if rival and self._rival is not None and self._rival != SECOND_PERSON:
                rival.load(self._rival, begin, app.pop)
            else:
                begin(None)

        def begin(_: object) -> None:
            self._loaders = {}
            app.go_home(Play(app, course, loader, self._seed, rival))

        seat: Seat = RIVAL if rival else PLAYER
        ready = partial(app.compiler.is_ready, self.game, None, seat)
        work = partial(warm_up, course, None, seat)
        app.jobs.start((self, "start"), work, seat_player, self._refuse, ready)

    def _refuse(self, problem: str) -> None:
        self.app.warn(problem)
        self.app.pop()


class Takeover(NamedTuple):
    tick: int
    agent: str | None = None  # None is the person, and "" the strongest


class Resuming(Starting):
    def __init__(
        self, app: AppContext, game: str, path: Path, takeover: Takeover | None = None
    ) -> None:
        """With no takeover, a saved game goes on in its own file, with its last drivers."""
        super().__init__(app, game)
        self._path, self._takeover = path, takeover
        self._agents: dict[Seat, str] = {}  # still to be loaded

    def shown(self) -> None:
        app = self.app
        app.jobs.start(
            (self, "start"),
            self._read,
            self._choose_agents,
            self._refuse,
            when=lambda: app.compiler.is_ready(self.game),
        )

    def _read(self) -> tuple[Timeline, Slot | None, dict[Seat, set[str]]]:
        recording = self.app.archive.load(self._path)
        timeline = recording.timeline()
        has_rival = timeline.driver_at(timeline.end, RIVAL) is not None
        warm_up(timeline.course, None, RIVAL if has_rival else PLAYER)
        continues = recording.summary.saved and self._takeover is None
        seats: tuple[Seat, ...] = (PLAYER, RIVAL)
        names = {seat: safe_names(self.app.registry, self.game, seat) for seat in seats}
        return timeline, Slot(self._path, recording.summary) if continues else None, names

    def _choose_agents(self, found: tuple[Timeline, Slot | None, dict[Seat, set[str]]]) -> None:
        self._timeline, self._slot, names = found
        timeline, takeover = self._timeline, self._takeover
        tick = takeover.tick if takeover else timeline.end
        drivers = {seat: timeline.driver_at(tick, seat) for seat in (PLAYER, RIVAL)}
        has_rival = drivers[RIVAL] is not None or timeline.course.is_duel
        self._loaders, self._agents = {}, {}
        for seat in (PLAYER, RIVAL) if has_rival else (PLAYER,):
            loader = self._loaders[seat] = AgentLoader(self.app, timeline.course, seat)
            if seat == PLAYER and takeover:
                self._agents |= {} if takeover.agent is None else {seat: takeover.agent}
            elif name := drivers[seat]:
                known = {*names[loader.agent_seat], *(DIFFICULTIES if seat == RIVAL else ())}
                self._agents[seat] = name if name in known else ""
                if not self._agents[seat]:
                    self.app.tell(f"{name} is not on the shelf. The strongest agent stands in.")
        if not self._slot:
            timeline.cut(timeline.clamp(tick))
        self._load_next()

    def _load_next(self, _: object = None) -> None:
        if self._agents:
            seat, name = self._agents.popitem()
            self._loaders[seat].load(name, self._load_next, self.app.pop)
            return
        player, rival = self._loaders[PLAYER], self._loaders.get(RIVAL)
        play = Play(self.app, self._timeline.course, player, rival=rival)
        self._loaders = {}
        play.carry_on(self._timeline)
        if self._slot or play.live.attended:
            play.press(FREEZE)
        for extension in play.extensions:
            if self._slot and isinstance(extension, Recorder):
                extension.slot = self._slot
        self.app.go_home(play)
