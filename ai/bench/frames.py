"""The time that the window takes over a frame, at 1080p with a network driving."""

from collections.abc import Iterator

import numpy as np

from neurocade.ai.bench.figure import Figure
from neurocade.ai.bench.fresh_process import in_fresh_process
from neurocade.ai.bench.shipped import shipped_networks
from neurocade.game.core.config import Config

FRAMES_A_SECOND = 300  # of --seconds: the default gives the 99th percentile several frames above it


def _frame_seconds(config: Config, game: str, frames: int) -> dict[str, list[float]]:
    from neurocade.ai.screens.brain.view import opened_view
    from neurocade.game.ui.frame_timing import frame_seconds

    networks = list(shipped_networks(game).values())
    return {
        "1080p frame": frame_seconds(config, game, networks[-1], frames),
        "with the brain view": frame_seconds(config, game, networks[0], frames, [opened_view]),
    }


def measure_frames(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    frames = max(1, round(seconds * FRAMES_A_SECOND))
    runs = in_fresh_process(_frame_seconds, config, game, frames, PYGAME_HIDE_SUPPORT_PROMPT="1")
    for kind, times in runs.items():
        for name, rank in (("median", 50), ("99th percentile", 99)):
            yield Figure(game, f"{kind}, {name}", 1000 * float(np.percentile(times, rank)), "ms")
