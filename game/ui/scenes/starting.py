"""The wait for a game's level, compiled code and first agent. It is seldom long enough to see."""

from functools import partial

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import SECOND_PERSON
from neurocade.game.spec import Course
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FAINT
from neurocade.game.ui.games import CABINETS, versus_course, window_course
from neurocade.game.ui.lettering import neon, text
from neurocade.game.ui.paint import put
from neurocade.game.ui.rehearsal import rehearse
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.scenes.play import Play
from neurocade.game.ui.understudy import Understudy

UNSEEN_SECONDS = 0.15
FIRST_START = "First start: compiling the game for this computer."


class Starting(Scene):
    game: str

    def __init__(
        self,
        app: App,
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
        self._understudies: dict[Seat, Understudy] = {}  # until the game takes them over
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
        for understudy in self._understudies.values():
            understudy.retire()

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        app, page = self.app, self.app.page
        if app.seconds - self._since < UNSEEN_SECONDS:
            return
        title = neon(CABINETS[self.game].title, page.px(52), app.palette.accent)
        put(surface, title, center=page.at(480, 210))
        self.draw_wait(surface, FIRST_START if app.compiler.busy else "Getting ready")
        if app.compiler.busy:
            once = text("This happens only once.", page.px(19), FAINT)
            put(surface, once, center=page.at(480, 430))
        self.draw_hints(surface, [("back", "Back")], page.at(480, 688))

    def _prepare(self, course: Course) -> None:
        app, understudy = self.app, Understudy(self.app, course)
        rival = None if self._rival is None else Understudy(app, course, RIVAL)
        self._understudies = {each.seat: each for each in (understudy, rival) if each}

        def seat_player(_: object) -> None:
            if self._agent is None:
                seat_rival(None)
            else:
                understudy.load(self._agent, seat_rival, app.pop)

        def seat_rival(_: object) -> None:
            if rival and self._rival is not None and self._rival != SECOND_PERSON:
                rival.load(self._rival, begin, app.pop)
            else:
                begin(None)

        def begin(_: object) -> None:
            self._understudies = {}
            app.go_home(Play(app, course, understudy, self._seed, rival))

        seat: Seat = RIVAL if rival else PLAYER
        ready = partial(app.compiler.is_ready, self.game, None, seat)
        work = partial(rehearse, course, None, seat)
        app.jobs.start((self, "start"), work, seat_player, self._refuse, ready)

    def _refuse(self, problem: str) -> None:
        self.app.warn(problem)
        self.app.pop()
