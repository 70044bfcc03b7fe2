"""The wait for a game's level, compiled code and first agent. It is seldom long enough to see."""

from functools import partial

from pygame import Surface

from game.course import Course
from game.ui.app import App
from game.ui.assets import FAINT, TEXT
from game.ui.games import CABINETS, window_course
from game.ui.lettering import neon, text
from game.ui.notices import draw_spinner
from game.ui.paint import put
from game.ui.rehearsal import rehearse
from game.ui.scene import Scene
from game.ui.scenes.play import Play
from game.ui.understudy import Understudy

UNSEEN_SECONDS = 0.15
FIRST_START = "First start: compiling the game for this computer."


class Starting(Scene):
    game: str

    def __init__(
        self, app: App, game: str, agent: str | None = None, seed: int | None = None
    ) -> None:
        """With an agent ("" is the strongest), the AI starts at the controls."""
        super().__init__(app)
        self.game, self._agent, self._seed = game, agent, seed
        self._understudy: Understudy | None = None
        self._since = app.seconds

    @property
    def caption(self) -> str:
        return "getting ready"

    def read_course(self) -> Course:
        """Called away from the frame thread."""
        return window_course(self.app.preferences.config, self.game)

    def shown(self) -> None:
        self.app.jobs.start((self, "start"), self.read_course, self._prepare, self._refuse)

    def hidden(self) -> None:
        self.app.jobs.forget(self)
        if self._understudy:
            self._understudy.dismiss()

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        app, page = self.app, self.app.page
        if app.seconds - self._since < UNSEEN_SECONDS:
            return
        title = neon(CABINETS[self.game].title, page.px(52), app.palette.accent)
        put(surface, title, center=page.at(480, 210))
        draw_spinner(surface, page.at(480, 320), page.px(26), app.palette.gold, app.seconds)
        words = FIRST_START if app.compiler.busy else "Getting ready"
        put(surface, text(words, page.px(22), TEXT), center=page.at(480, 396))
        if app.compiler.busy:
            once = text("This happens only once.", page.px(19), FAINT)
            put(surface, once, center=page.at(480, 430))
        self.draw_hints(surface, [("back", "Back")], page.at(480, 688))

    def _prepare(self, course: Course) -> None:
        app = self.app
        self._understudy = understudy = Understudy(app, course)

        def begin(_: object) -> None:
            app.go_home(Play(app, course, understudy, self._seed))

        if self._agent is None:
            ready = partial(app.compiler.is_ready, self.game)
            app.jobs.start((self, "start"), partial(rehearse, course), begin, self._refuse, ready)
        else:
            understudy.load(self._agent, begin, app.pop)

    def _refuse(self, problem: str) -> None:
        self.app.warn(problem)
        self.app.pop()
