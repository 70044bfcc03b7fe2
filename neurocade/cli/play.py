"""Opens the window, with the real agents and a compiler behind it."""

import os
from contextlib import closing

from ai.shelf import AgentShelf
from game.config import Config
from game.course import GAMES, course_from
from game.dice import checked_seed
from neurocade.cli.warm_up import WarmUp


def open_window(
    config: Config, game: str | None = None, agent: str | None = None, seed: int | None = None
) -> None:
    """At the menu, or straight into a game. Bad input is refused before anything opens."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame reads it on import
    from ai.screens.brain.view import BrainView
    from game.ui.arcade import build_arcade
    from game.ui.scenes.starting import Starting

    shelf = AgentShelf(config)
    for each in [game] if game else GAMES:
        course_from(config, each)
    if game and agent is not None:
        shelf.load(game, agent)
    if seed is not None:
        checked_seed(seed)
    with closing(WarmUp()) as warm_up:
        app = build_arcade(config, shelf, warm_up, attachments=[BrainView])
        warm_up.start(game, agent)
        if game:
            app.push(Starting(app, game, agent, seed))
        app.run()
