"""Remakes takeover.gif: `python -m docs.images.takeover`, in a checkout.

A script presses the keys of a real game, and each frame is what the window drew.
"""

import os
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.screens.brain.view import BrainView
from neurocade.game.core.config import load_config
from neurocade.game.pacman.state import SECOND
from neurocade.game.pacman.view import PacManStateView
from neurocade.game.ui.app import App
from neurocade.game.ui.arcade import build_arcade
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.replay.playback import write_gif
from neurocade.game.ui.system.warm_up import Compiler

SIZE, SEED, AGENT = (1024, 576), 1, "neat"
ROUTE = 17  # seeds the script's turns
FIRST, TAKEOVER, LAST = 796, 892, 1174  # ticks
EVERY = 3  # ticks to a frame of the clip


def press(key: str) -> None:
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=0))


def wander(view: PacManStateView, chance: random.Random) -> str:
    return chance.choice([way for way in view.legal if way != view.heading.opposite]).name.lower()


def finish_loading(app: App) -> None:
    app.frame(0)
    while app.jobs:
        time.sleep(0.01)
        app.frame(0)


def film(app: App) -> list[Image.Image]:
    app.screen.window.size = SIZE
    app.push(Starting(app, "pacman", seed=SEED))
    finish_loading(app)
    press("b")
    finish_loading(app)
    assert isinstance(app.scene, Play)
    match, chance, frames = app.scene.live.match, random.Random(ROUTE), []
    for tick in range(LAST):
        if tick < TAKEOVER and match.state.asking:
            press(wander(match.course.view(match.state), chance))
        elif tick == TAKEOVER:
            press("tab")
        app.frame(1 / SECOND)
        if tick >= FIRST and tick % EVERY == 0:
            pixels = pygame.image.tobytes(app.screen.surface, "RGB")
            frames.append(Image.frombytes("RGB", SIZE, pixels))
    return frames


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", NEUROCADE_HOME=home)
        config = load_config(assignments=[f"window.agent.pacman={AGENT}"])
        app = build_arcade(config, AgentRegistry(), Compiler(), extensions=[BrainView])
        frames = film(app)
        app.close()
    write_gif(
        Path(__file__).with_suffix(".gif"),
        frames,
        frames[::20],
        [1000 * EVERY // SECOND] * len(frames),
    )


if __name__ == "__main__":
    main()
