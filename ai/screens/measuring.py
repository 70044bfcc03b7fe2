"""The screen that gives one of the player's own opponents a rating on the ladder's scale."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from threading import Lock

from pygame import Surface

from neurocade.ai.evaluation.placing import GAMES, Placing, rate_agent
from neurocade.game.agents import Agent
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.play.hud import opponent_picture
from neurocade.game.ui.system.record import Ladder, MeasuredFile
from neurocade.game.ui.versus.starting import start_match
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext


class Measuring(MenuScene):
    """Plays a newcomer's games one by one, and shows its rating as that settles."""

    title, title_y = "Measuring", 96
    column = (310, 500, 340, 120)

    def __init__(self, app: AppContext, ladder: Ladder, guest: str, agent: str) -> None:
        """`guest` is its name in the record, and `agent` the one to load."""
        super().__init__(app)
        self._ladder, self._guest, self._name = ladder, guest, agent
        self.placing: Placing | None = None
        self._agent: Agent | None = None
        self._file: MeasuredFile | None = None
        self._games: Iterator[Placing] | None = None
        self._playing, self._is_closed = Lock(), False
        self._play_on()

    @property
    def is_done(self) -> bool:
        return bool(self.placing and self.placing.games == GAMES)

    def rows(self) -> list[Row]:
        app, ladder = self.app, self._ladder
        if not self.is_done:
            return [Row("Cancel", app.pop)]
        play = partial(start_match, app, ladder, self._guest)
        return [Row("Play it", play, lit=True, colour=app.palette.person), Row("Back", app.pop)]

    def closed(self) -> None:
        self._is_closed = True
        key = self._playing, "close"  # the scene's own jobs are forgotten as it closes
        self.app.jobs.start(key, self._close, lambda _: None, self.app.warn)

    def draw_behind(self, surface: Surface) -> None:
        pen, palette, ladder = self.pen(surface), self.app.palette, self._ladder
        self.draw_panel(surface, 190, 48, 580, 590)
        pen.put(opponent_picture(*ladder, self._guest, pen.px(84), palette.ai), center=(480, 184))
        pen.write(ladder.name_of(self._guest), 24, bold=True, width=540, center=(480, 252))
        if not (placing := self.placing):
            pen.write("Getting ready", 19, FAINT, center=(480, 350))
            return
        pen.neon(str(placing.rating), 48, palette.gold, center=(480, 316))
        like = min(ladder.opponents.values(), key=lambda each: abs(each.rating - placing.rating))
        words = (
            f"Probably {placing.low} to {placing.high}. The nearest on the ladder is {like.name}."
        )
        pen.write(words, 18, width=550, center=(480, 378))
        pen.part(260, 414, 440, 10).gauge(placing.share_done, palette.ai)
        games = f"{placing.games} of {GAMES} games played, {placing.wins} won"
        pen.write(games, 17, FAINT, center=(480, 448))

    def _play_on(self) -> None:
        app, (game, seat) = self.app, self._ladder
        is_ready = partial(app.compiler.is_ready, game, None, seat)
        app.jobs.start((self, "game"), self._play_a_game, self._show, self._fail, is_ready)

    def _play_a_game(self) -> Placing | None:
        game, seat = self._ladder
        with self._playing:
            if self._is_closed:
                return None
            if self._games is None:
                self._agent = self.app.registry.load(game, self._name, seat)
                self._file = MeasuredFile.of(self._agent.card.file or Path(self._name))
                self._games = rate_agent(game, self._agent, seat)
            return next(self._games)

    def _show(self, placing: Placing | None) -> None:
        self.placing = placing
        if placing and self.is_done:
            self.title = "Measured"
            self.app.record.rate_guest(self._ladder, self._guest, placing.rating, self._file)
            self.app.speaker.play("medal")
        else:
            self._play_on()

    def _fail(self, problem: str) -> None:
        self.app.warn(problem)
        self.app.restack([scene for scene in self.app.scenes if scene is not self])

    def _close(self) -> None:
        """A plug-in's process is ended once the game in progress no longer needs it."""
        with self._playing:
            if self._agent:
                self._agent.close()
