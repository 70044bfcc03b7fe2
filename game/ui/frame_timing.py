"""How long real play frames take, for the benchmark."""

import os
import time
from collections.abc import Callable, Sequence

from neurocade.game.agents import AgentCard
from neurocade.game.controller import PLAYER, Controller, Seat
from neurocade.game.core.config import Config
from neurocade.game.ui.app import App
from neurocade.game.ui.attachment import Attachment
from neurocade.game.ui.drive import Agent
from neurocade.game.ui.games import window_course
from neurocade.game.ui.rehearsal import NoCompiler, rehearse
from neurocade.game.ui.scenes.play import Play
from neurocade.game.ui.understudy import Understudy

SIZE = (1920, 1080)
FRAME = 1 / 60
CARD = AgentCard("benchmark", "", "", shipped=False)


class _OneAgent:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        return [CARD]

    def strongest(self, game: str, seat: Seat = PLAYER) -> str:
        return CARD.name

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[AgentCard, Controller]:
        return CARD, self._controller


def frame_seconds(
    config: Config,
    game: str,
    controller: Controller,
    frames: int,
    attachments: Sequence[Callable[[Play], Attachment]] = (),
) -> list[float]:
    """Whole frames at 1x, off-screen: events, the controller's moves, the rules and drawing."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    course = window_course(config, game)
    rehearse(course, controller)
    app = App(config, _OneAgent(controller), NoCompiler(), hidden=True)
    try:
        app.preferences.use({"window.full_screen": False})
        app.screen.window.size, app.attachments = SIZE, attachments
        understudy = Understudy(app, course)
        understudy.agent = Agent(CARD, controller)
        app.push(play := Play(app, course, understudy, seed=0))
        app.frame(0)  # lays out for the new size
        times = []
        for _ in range(frames):
            if play.drive.match.over:
                play.restart()
            start = time.perf_counter()
            app.frame(FRAME)
            if not app.scenes:  # SDL turns a request to terminate into a closed window
                raise KeyboardInterrupt
            times.append(time.perf_counter() - start)
        return times
    finally:
        app.close()
