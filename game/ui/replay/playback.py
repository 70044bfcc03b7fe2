"""Playing a recording back and drawing it, for the viewer or as a GIF. It needs no display."""

import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pygame
from PIL import Image
from pygame import Surface

from neurocade.game.controller import RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.outputs import marked_output
from neurocade.game.recording.file import Recording
from neurocade.game.recording.timeline import Clock, clock_face
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, TEXT, Palette
from neurocade.game.ui.graphics.board import Fact
from neurocade.game.ui.graphics.page import Page, backdrop
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play import hud
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.game_view import GameView

SLACK = 1e-6  # of a tick, for rounding on the way to seconds and back


class Playback:
    """A place in a recording, which moves with the clock."""

    def __init__(self, recording: Recording) -> None:
        """Plays the whole game through first, so the window makes it away from the frame thread."""
        self.recording, self.timeline = recording, recording.timeline()
        self.course, self.clock = self.timeline.course, Clock(self.timeline)
        self.seek(0)

    @property
    def state(self) -> Any:
        return self._moment.state

    @property
    def tick(self) -> int:
        return self._moment.tick

    @property
    def at_end(self) -> bool:
        return self.seconds >= self.clock.length

    @property
    def fraction(self) -> float:
        """Tells how far the clock has gone from the previous tick to the state's."""
        return min(1 - self.tick + self.clock.tick_at(self.seconds), 1)

    def seek(self, tick: int) -> None:
        self._moment = self.timeline.moment_at(tick)
        self.seconds = self.clock.seconds_at(self.tick)

    def seek_seconds(self, seconds: float) -> None:
        self.seek(round(self.clock.tick_at(seconds)))

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        """Calls `react` after each eventful tick, and returns all the events."""
        self.seconds = min(self.seconds + seconds, self.clock.length)
        until = math.ceil(self.clock.tick_at(self.seconds) - SLACK)
        return self.timeline.play(self._moment, until, react)


def draw_recording(
    surface: Surface, playback: Playback, view: GameView[Playback], layout: hud.HudLayout
) -> None:
    """Draws the view of a playback, with its two cards."""
    state, palette, page = playback.state, view.board.palette, layout.page
    surface.blit(backdrop(surface.size))
    view.draw(surface)
    numbers = [
        (Fact("Score", str(playback.course.score(state))), palette.gold),
        (Fact("Time", clock_face(playback.seconds)), palette.accent),
        *((fact, TEXT) for fact in view.board.facts(state, page.px(26))),
    ]
    if playback.course.is_duel:
        numbers = game_ui(playback.course.game).duel_facts(playback.course, state, palette)
    score_card, driver_card = layout.cards(view.board.frame)
    hud.draw_score_card(Pen(surface, page, score_card), numbers)
    _draw_driver_card(Pen(surface, page, driver_card), playback, palette)


def _draw_driver_card(card: Pen, playback: Playback, palette: Palette) -> None:
    summary, agent = playback.recording.summary, playback.timeline.driver_at(playback.tick)
    rival = playback.timeline.driver_at(playback.tick, RIVAL)
    hud.draw_driver(card, agent or "", "By hand", palette, top=54, step=54)
    lines = [
        (146, agent or "a person", True),
        (172, "" if rival is None else f"against {rival or 'a person'}", False),
        (234, find_game(summary.game).title, True),
        (260, summary.settings.level, False),
        (284, f"game no. {summary.seed}", False),
        (308, "rewound" if summary.rewound else "", False),
    ]
    for y, line, bold in lines:
        size, ink = (19, TEXT) if bold else (16, FAINT)
        card.write(line, size, ink, bold, hud.INNER_WIDTH, center=(card.middle, y))


SIZE = (800, 450)
FRAME_MS, LAST_FRAME_MS = 50, 1000
SECONDS, MOST_SECONDS = 10, 30  # every frame is held in memory
AFTERGLOW = 0.8  # seconds past the game's end, for the last sparks
SAMPLES = 8  # frames from which the colours are chosen
COLOURS = 255  # the last is for pixels that have not changed
COMMENT = "A clip from Neurocade"  # inside the GIF
CLIP = marked_output("a clip", COMMENT)


def _frames(
    playback: Playback, palette: Palette, start: float, seconds: float, count: int
) -> Iterator[Image.Image]:
    surface = Surface(SIZE, 0, 32)
    layout, view = hud.HudLayout(Page(SIZE), surface.get_rect()), GameView(playback)
    view.lay_out(layout.board_area, palette)
    playback.seek_seconds(start)
    for _ in range(count):
        draw_recording(surface, playback, view, layout)
        yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))
        view.update(seconds / count)


def _shared_colours(frames: Sequence[Image.Image]) -> Image.Image:
    """A clip has one set, so that what stands still neither flickers nor takes room."""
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
    next(rest).save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, comment=COMMENT
    )
    CLIP.write(path, file.getvalue())


def save_clip(
    recording: Recording,
    path: Path,
    palette: Palette,
    start: float | None = None,
    seconds: float = SECONDS,
) -> tuple[float, float]:
    """With no start, the clip ends as the game does. Returns its first and last second."""
    CLIP.require_place(path)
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
