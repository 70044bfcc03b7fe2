"""The benchmark times a first start in the real window, off-screen, with an empty cache."""

import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from neurocade.ai.bench.timing import Figure, in_fresh_process
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError

if TYPE_CHECKING:
    from neurocade.game.ui.app import App

MENU, KEYS, TAB = "the menu opens", "a game takes keys", "Tab works"


def _moments(config: Config, game: str) -> dict[str, float]:
    """By the wall clock, for a player who chooses the game as soon as the menu is there."""
    from neurocade.cli.play import open_window

    moments: dict[str, float] = {}

    def follow(app: "App") -> bool:
        from neurocade.game.ui.play.scene import Play
        from neurocade.game.ui.play.starting import Starting

        if app.seconds and not moments:
            moments[MENU] = time.time()
            app.push(Starting(app, game))
        elif play := next((scene for scene in app.scenes if isinstance(scene, Play)), None):
            moments.setdefault(KEYS, time.time())
            if play.loader.agent:
                moments[TAB] = time.time()
        if moments and len(app.scenes) == 1:  # it has given up, and said why
            raise NeurocadeError(" ".join(app.notices.showing))
        return TAB in moments

    open_window(config, until=follow)
    return moments


def measure_first_start(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    """It takes as long as it takes, whatever the seconds."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        places = {"NEUROCADE_CACHE": f"{folder}/cache", "NEUROCADE_HOME": f"{folder}/saves"}
        start = time.time()
        moments = in_fresh_process(
            _moments, config, game, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", **places
        )
    for name, moment in moments.items():
        yield Figure(game, f"first start: {name}", moment - start, "s")
