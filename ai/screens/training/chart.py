"""Drawing for the training screens: a learning curve, a heading, and a line of tiles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.ai.screens.training.history import Points
from neurocade.ai.screens.training.metrics import CurveMetric, clock
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import Size
from neurocade.game.ui.graphics.pen import Pen

MOST_POINTS, MOST_DOTS = 300, 60
TIME_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 3600)
BASELINE_NAMES = {
    "random": "Random moves",
    "untrained": "Best of 100 untrained",
    "straight_on": "Always straight on",
}


@dataclass(frozen=True)
class Chart:
    """A chart shows a learning curve, an earlier run's curve, and the baselines across them."""

    metric: CurveMetric
    subtitle: str = ""
    points: Points = ()
    best: tuple[float, float] | None = None
    seconds: float = 0  # the time axis reaches at least this far
    earlier: Points = ()
    earlier_name: str = ""
    baselines: tuple[tuple[str, float | None], ...] = ()  # None while it is being measured
    ring: str = "its best"  # what `best` stands for
    empty: str = ""  # shown if there is no curve

    def draw(self, panel: Pen, palette: Palette) -> None:
        panel.panel(16)
        inner = panel.area.inflate(-panel.px(28), -panel.px(20))
        panel.surface.blit(_painted(self, panel.page, palette, inner.size), inner)


@lru_cache(maxsize=2)
def _painted(chart: Chart, page: Page, palette: Palette, size: Size) -> Surface:
    return _Painter(chart, page, palette, size).paint()


def _round_step(span: float) -> float:
    """Finds a step of 1, 2 or 5 times a power of ten, of which five cover the span."""
    power = 10.0 ** math.floor(math.log10(span / 5))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 5 >= span)


class _Painter:
    def __init__(self, chart: Chart, page: Page, palette: Palette, size: Size) -> None:
        self._chart, self._px, self._palette = chart, page.px, palette
        self._sheet = Surface(size, 0, 32)
        self._pen = Pen(self._sheet, page, self._sheet.get_rect())
        self._colours = {"random": FAINT, "untrained": palette.gold, "straight_on": palette.gold}
        keys = bool(chart.points) + bool(chart.earlier) + len(chart.baselines)
        top, below = page.px(62), page.px(28 + 22 * math.ceil(keys / 2))
        self._plot = Rect(page.px(46), top, size[0] - page.px(64), size[1] - top - below)
        both = chart.points + chart.earlier
        highest = max([0, *(y for _, y in both), *(y or 0 for _, y in chart.baselines)])
        highest = max(highest, 1 if chart.metric.is_share or not highest else 0.01)
        self._step = _round_step(highest)
        self._top = self._step * math.ceil(highest / self._step)
        self._end = max([1, chart.seconds, *(x for x, _ in both)])

    def paint(self) -> Surface:
        chart, sheet, pen, px = self._chart, self._sheet, self._pen, self._px
        sheet.fill(PANEL)
        pen.write(chart.metric.title, 20, bold=True, topleft=(0, 0))
        pen.write(chart.subtitle, 14, FAINT, topleft=(0, 27))
        if not (chart.points or chart.earlier):
            pen.paragraph(chart.empty, 18, FAINT, pen.width - 60, center=pen.centre)
            return sheet
        if len(chart.points) > 1:
            line = self._line(chart.points)
            floor = [(line[-1].x, self._plot.bottom), (line[0].x, self._plot.bottom)]
            pygame.draw.polygon(sheet, mix(PANEL, self._palette.accent, 0.1), [*line, *floor])
        self._draw_axes()
        for name, value in chart.baselines:
            if value is not None:
                self._draw_dashes(self._at(0, value), self._plot.width, self._colours[name])
        self._draw_curve(chart.earlier, self._palette.ai, px(2))
        self._draw_curve(chart.points, self._palette.accent, px(3))
        if chart.best:
            pygame.draw.aacircle(sheet, WHITE, self._at(*chart.best), px(8), px(2))
        self._draw_keys()
        return sheet

    def _at(self, seconds: float, value: float) -> Vector2:
        plot, across, up = self._plot, max(0, seconds / self._end), max(0, value / self._top)
        return Vector2(plot.left + plot.width * across, plot.bottom - plot.height * up)

    def _beside(self, pixel: Vector2, across: float, down: float) -> tuple[float, float]:
        """Give a place near a pixel in page units, for the pen."""
        return pixel.x / self._pen.unit + across, pixel.y / self._pen.unit + down

    def _line(self, points: Points) -> list[Vector2]:
        every = max(1, math.ceil(len(points) / MOST_POINTS))
        return [self._at(*point) for point in points[:-1][::every] + points[-1:]]

    def _draw_axes(self) -> None:
        pen, plot, sheet = self._pen, self._plot, self._sheet
        for number in range(round(self._top / self._step) + 1):
            value = number * self._step
            at, colour = self._at(0, value), mix(PANEL, RULE, 0.5 if number else 1)
            pygame.draw.line(sheet, colour, at, (plot.right, at.y))
            label = format(value, ".0%" if self._chart.metric.is_share else "g")
            pen.write(label, 14, FAINT, width=40, midright=self._beside(at, -6, 0))
        hours = 3600 * math.ceil(self._end / 6 / 3600)
        step = next((step for step in TIME_STEPS if step * 6.5 >= self._end), hours)
        for seconds in range(0, int(self._end) + 1, step):
            pen.write(clock(seconds), 14, FAINT, midtop=self._beside(self._at(seconds, 0), 0, 4))

    def _draw_dashes(self, start: Vector2, length: int, colour: Colour) -> None:
        px = self._px
        for x in range(0, length - px(6), px(12)):
            self._sheet.fill(colour, (start.x + x, start.y - px(1), px(7), px(2)))

    def _draw_curve(self, points: Points, colour: Colour, width: int) -> None:
        line = self._line(points)
        for start, end in pairwise(line):
            pygame.draw.aaline(self._sheet, colour, start, end, width)
        radius = width * (1.2 if len(line) <= MOST_DOTS else 0.5)
        for point in line:
            pygame.draw.aacircle(self._sheet, colour, point, radius)

    def _draw_keys(self) -> None:
        chart, pen, px, palette = self._chart, self._pen, self._px, self._palette
        keys = []  # the words, the colour, and whether the line is dashed
        if chart.points:
            keys.append((f"This run; the ring is {chart.ring}", palette.accent, False))
        if chart.earlier:
            keys.append((chart.earlier_name, palette.ai, False))
        for name, value in chart.baselines:
            figure = "…" if value is None else chart.metric.show(value)
            keys.append((f"{BASELINE_NAMES[name]}: {figure}", self._colours[name], True))
        half = self._sheet.width // 2
        for index, (words, colour, dashed) in enumerate(keys):
            at = Vector2(index % 2 * half, self._plot.bottom + px(39 + 22 * (index // 2)))
            if dashed:
                self._draw_dashes(at, px(20), colour)
            else:
                self._sheet.fill(colour, (at.x, at.y - px(1.5), px(19), px(3)))
            pen.write(words, 14, colour, width=pen.middle - 28, midleft=self._beside(at, 26, 0))


class Tile(NamedTuple):
    """A tile is a small panel that holds one figure."""

    label: str
    value: str
    detail: str = ""
    colour: Colour = TEXT


def draw_heading(pen: Pen, left: float, width: float, name: str, facts: Sequence[str]) -> None:
    pen.write(name, 30, WHITE, bold=True, width=width, midleft=(left, 36))
    pen.write("  ·  ".join(filter(None, facts)), 17, FAINT, width=width, midleft=(left, 68))


def draw_tiles(row: Pen, tiles: Sequence[Tile]) -> None:
    step = (row.width + 8) / len(tiles)
    for index, tile in enumerate(tiles):
        pen = row.part(index * step, 0, step - 8, row.height)
        (x, y), width = pen.centre, pen.width - 6
        pen.panel(12)
        pen.write(tile.label.upper(), 12, FAINT, bold=True, width=width, center=(x, y - 27))
        pen.write(tile.value, 27, tile.colour, bold=True, width=width, center=(x, y - 1))
        pen.write(tile.detail, 13, FAINT, width=width, center=(x, y + 26))
