"""The screen that trains a clone of the player, and shows how much play it has to learn from."""

from functools import partial

from pygame import Surface

from neurocade.ai.agents.user_agents import checked_name
from neurocade.ai.learners.clone import SPEC
from neurocade.ai.learners.clone.recordings import LEAST_GAMES, RecordedPlay, find_play
from neurocade.ai.screens.training.dialogs import ask_for_name
from neurocade.ai.screens.training.live import start_run
from neurocade.ai.screens.training.metrics import counted
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.spec import find_role
from neurocade.ai.training.run_settings import default_limits
from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

PANEL = (478, 140, 456, 400)
ENOUGH = "That is enough. More play makes it more like you."
HOW = (
    "It studies the moves that you made in your recordings, and leaves out those that an AI made. "
    "Then it is tested on games of yours that it has not seen."
)


class CloneSetup(MenuScene):
    """Chooses the game whose recordings a clone is to learn from, and starts it."""

    title = "Train an agent that plays like me"
    column = (36, 140, 420, 400)

    def __init__(self, app: AppContext, game: str) -> None:
        super().__init__(app)
        games = [each for each in GAMES if SPEC.learns(find_role(each).name)]
        self._titles = {each: find_game(each).title for each in games}
        game = game if game in games else games[0]
        self.plan = RunPlan(app.preferences.config, game, algorithm=SPEC.name)
        self.play: RecordedPlay | None = None
        self._free_name = ""

    def rows(self) -> list[Row]:
        app, plan, name = self.app, self.plan, self.plan.name or self._free_name
        if self.play and self.play.is_enough:
            start = Row("Start", self._start, lit=True, colour=app.palette.person)
        else:
            start = Row("Start", note="Play some more first." if self.play else "")
        return [
            start,
            choice("Game", self._titles, plan.game, self._choose_game),
            Row("Name", partial(ask_for_name, app, name, self._name), value=name),
            Row(
                f"Play {self._titles[plan.game]}",
                lambda: app.push(NewGame(app, plan.game)),
                note="Every game that you play is recorded.",
            ),
        ]

    def shown(self) -> None:
        super().shown()
        self._choose_game(self.plan.game)

    def draw_behind(self, surface: Surface) -> None:
        panel, play = self.draw_panel(surface, *PANEL), self.play
        pen = panel.part(28, 24, panel.width - 56, panel.height - 48)
        pen.write(f"Your games of {self._titles[self.plan.game]}", 22, bold=True, topleft=(0, 0))
        pen.paragraph(HOW, 16, FAINT, pen.width, midbottom=(pen.middle, pen.height))
        if play:
            self._draw_gauge(pen, 68, "game", play.games, LEAST_GAMES)
            self._draw_gauge(pen, 138, "move", play.moves, play.least_moves)
            verdict = ENOUGH if play.is_enough else "That is not enough yet."
            pen.write(verdict, 17, center=(pen.middle, 222))

    def _draw_gauge(self, pen: Pen, y: int, thing: str, has: int, needs: int) -> None:
        colour = self.app.palette.person if has >= needs else self.app.palette.gold
        pen.write(counted(has, thing), 20, colour, bold=True, midleft=(0, y))
        pen.write(f"It needs {needs:,}", 16, FAINT, midright=(pen.width, y))
        pen.part(0, y + 20, pen.width, 12).gauge(has / needs, colour)

    def _choose_game(self, game: str) -> None:
        self.plan.game, self.play = game, None
        self._free_name = self.plan.free_name()
        find = partial(find_play, self.plan.base, self.plan.role)
        self.app.jobs.start((self, "play"), find, partial(setattr, self, "play"), self.app.warn)

    def _name(self, typed: str) -> None:
        self.plan.name = checked_name(typed)

    def _start(self) -> None:
        start_run(self.app, self.plan, default_limits(SPEC.name))
