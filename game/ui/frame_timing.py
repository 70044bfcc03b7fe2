"""How long real play frames take, for the benchmark."""

import os
import time
from collections.abc import Callable, Sequence

from neurocade.game.agents import Agent, AgentSource
from neurocade.game.core.config import Config
from neurocade.game.ui.app import App
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.spec import window_course
from neurocade.game.ui.system.warm_up import Compiler, warm_up
from neurocade.game.ui.widgets.scene import Scene

SIZE = (1920, 1080)
FRAME = 1 / 60


def frame_seconds(
    config: Config,
    registry: AgentSource,
    game: str,
    agent: Agent,
    frames: int,
    extensions: Sequence[Callable[[Play], PlayExtension]] = (),
) -> list[float]:
    """Whole frames at 1x, off-screen: events, the agent's moves, the rules and drawing."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    course = window_course(config, game)
    warm_up(course, agent)
    app = App(config, registry, Compiler(), hidden=True)
    try:
        app.preferences.use({"window.full_screen": False})
        app.screen.window.size, app.extensions[Play] = SIZE, list(extensions)
        loader = AgentLoader(app, course)
        loader.agent = agent
        app.push(Scene(app))  # a game asks the screen beneath it what the occasion is
        app.push(play := Play(app, course, loader, seed=0))
        app.frame(0)  # lays out for the new size
        times = []
        for _ in range(frames):
            if play.live.match.over:
                play.restart()
            start = time.perf_counter()
            app.frame(FRAME)
            if not app.scenes:  # SDL turns a request to terminate into a closed window
                raise KeyboardInterrupt
            times.append(time.perf_counter() - start)
        return times
    finally:
        app.close()
