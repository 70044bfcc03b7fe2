"""The time that the window takes over a frame, at 1080p with a network driving."""

from collections.abc import Iterator

import numpy as np

from ai.bench.figure import Figure
from ai.bench.fresh_process import in_fresh_process
from ai.bench.shipped import shipped_networks
from game.config import Config

FRAMES_A_SECOND = 300  # of --seconds: the default gives the 99th percentile several frames above it


def _frame_seconds(config: Config, game: str, frames: int) -> list[float]:
    from game.ui.frame_timing import frame_seconds

    slowest = list(shipped_networks(game).values())[-1]
    return frame_seconds(config, game, slowest, frames)


def measure_frames(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    frames = max(1, round(seconds * FRAMES_A_SECOND))
    times = in_fresh_process(_frame_seconds, config, game, frames, PYGAME_HIDE_SUPPORT_PROMPT="1")
    for name, rank in (("median", 50), ("99th percentile", 99)):
        yield Figure(game, f"1080p frame, {name}", 1000 * float(np.percentile(times, rank)), "ms")
