"""A few seconds of a recording, as an animated GIF. It needs no display."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pygame
from PIL import Image
from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import write_atomically
from neurocade.game.recording.file import Recording
from neurocade.game.ui.graphics.assets import Palette
from neurocade.game.ui.replay.playback import Playback, RecordingPicture

SIZE = (800, 450)
FRAME_MS, LAST_FRAME_MS = 50, 1000
SECONDS, MOST_SECONDS = 10, 30  # every frame is held in memory
AFTERGLOW = 0.8  # seconds past the game's end, for the last sparks
SAMPLES = 8  # frames from which the colours are chosen
COLOURS = 255  # the last is for pixels that have not changed


def _frames(
    playback: Playback, palette: Palette, start: float, seconds: float, count: int
) -> Iterator[Image.Image]:
    surface = Surface(SIZE, 0, 32)
    picture = RecordingPicture(playback, surface.get_rect(), palette)
    playback.seek_seconds(start)
    for _ in range(count):
        picture.draw(surface)
        yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))
        picture.advance(seconds / count)


def _shared_colours(frames: Sequence[Image.Image]) -> Image.Image:
    """One set for the whole clip, so that what stands still neither flickers nor takes room."""
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for place, frame in enumerate(frames):
        sheet.paste(frame, (0, height * place))
    return sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)


def write_gif(
    path: Path, frames: Iterable[Image.Image], samples: Sequence[Image.Image], durations: list[int]
) -> None:
    """The colours are chosen from `samples`. Durations are in milliseconds."""
    colours, file = _shared_colours(samples), io.BytesIO()
    rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    next(rest).save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    write_atomically(path, file.getvalue())


def save_clip(
    recording: Recording,
    path: Path,
    palette: Palette,
    start: float | None = None,
    seconds: float = SECONDS,
) -> tuple[float, float]:
    """With no start, the clip ends as the game does. Returns its first and last second."""
    playback = Playback(recording)
    length = playback.clock.length
    start = max(0, length - seconds) if start is None else start
    if start > length:
        raise NeurocadeError(f"{recording.source} lasts only {length:.1f} s. Start earlier.")
    end = min(start + seconds, length)
    shown = end - start + AFTERGLOW * (end >= length)
    samples = list(_frames(playback, palette, start, shown, SAMPLES))
    count = max(1, math.ceil(shown * 1000 / FRAME_MS))
    durations = [FRAME_MS] * (count - 1) + [LAST_FRAME_MS]
    write_gif(path, _frames(playback, palette, start, shown, count), samples, durations)
    return start, end
