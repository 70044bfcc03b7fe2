"""Draws the pictures that networks give of themselves: nodes and links, layers, or heat maps."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from neurocade.ai.agents.explanation import REASONS, Choice
from neurocade.ai.agents.networks.base import HeatMaps, LayerDiagram, NodeDiagram
from neurocade.ai.grid import LocalGrid
from neurocade.ai.screens.brain.drawing import TROUGH, WIDTH, Sheet, figure
from neurocade.ai.screens.brain.monitor import TRACE_SECONDS, AgentMonitor
from neurocade.game.core.records import Array
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.paint import Canvas, Point, glowing, put

# Nodes and links.
MOST_LINKS, MOST_NODES = 80, 40  # drawn
MOST_NAMED = 8  # nodes that show their function
INPUT_X, OUTPUT_X = 192, WIDTH - 24
TALLEST_ROW, KEY_HEIGHT = 32, 20
THICKEST = 3.6
LEAST_LIT = 0.02  # of what the busiest link carries
LIGHTS = 12  # steps from a dark node to one whose value is 1 or more
CURVE = np.linspace(0, 1, 11)

# Layers, and the trace above them.
AXIS = 46  # room for the trace's figures
LAYER_GAP, OUTPUT_ROOM = 22, 40

# Heat maps.
HEADING_ROOM, CAPTION = 12, 21


class _Curve(NamedTuple):
    """How a link is drawn."""

    outline: list[Point]  # in pixels
    is_thick: bool


class NodePicture:
    """A NodeDiagram, laid out for one size of sheet. Only what reaches the output is drawn."""

    def __init__(self, diagram: NodeDiagram, words: list[str], top: float, bottom: float) -> None:
        self._diagram, self._words, self._top, self._bottom = diagram, words, top, bottom
        inputs, links = len(words), range(len(diagram.weights))
        self._output = inputs + len(diagram.functions) - 1
        self._ends = diagram.targets
        depths = self._depths()
        nodes = sorted((n for n in depths if n >= inputs), key=depths.__getitem__)[:MOST_NODES]
        self.inputs = sorted(n for n in depths if n < inputs)
        self._row = min(TALLEST_ROW, (bottom - top - KEY_HEIGHT - 14) / max(len(self.inputs), 1))
        self._sense_radius = min(5.5, self._row * 0.38)
        middle = (top + 14 + bottom - KEY_HEIGHT) / 2
        self.places = {
            sense: (float(INPUT_X), middle + self._row * (row - (len(self.inputs) - 1) / 2))
            for row, sense in enumerate(self.inputs)
        }
        deepest, room = max(depths[node] for node in nodes), bottom - top - 70
        for depth in range(deepest + 1):
            layer = [node for node in nodes if depths[node] == depth]
            x = OUTPUT_X - (OUTPUT_X - INPUT_X) * depth / (deepest + 1)
            for row, node in enumerate(layer):
                shift = 0.3 * (-1) ** depth if depth else 0  # off the line to the output
                self.places[node] = x, middle + room * ((row + 0.5 + shift) / len(layer) - 0.5)
        live = [link for link in links if self._ends[link] in depths]
        placed = [k for k in live if {diagram.sources[k], self._ends[k]} <= self.places.keys()]
        self.links = sorted(placed, key=lambda link: -abs(diagram.weights[link]))[:MOST_LINKS]
        self._live = len(live)
        self._curves: dict[int, _Curve] = {}
        self._at_rest: Surface | None = None  # the picture while every sense reads 0

    def draw(self, sheet: Sheet, choice: Choice, heading: str = "") -> None:
        """Draw the picture at rest, and over it only what this choice lights."""
        self._draw_at_rest(sheet)
        sheet.heading(heading or f"The network, scoring {choice.best.name}", self._top)
        signals: list[float] = choice.signals.tolist()
        self._light_links(sheet, signals)
        deciding = [reason.sense for reason in choice.reasons[:REASONS]]
        for sense in self.inputs:
            if sense in deciding or abs(signals[sense]) >= 0.5:
                self._write_sense(sheet, sense, sheet.palette.gold if sense in deciding else TEXT)
            if signals[sense]:
                self._draw_node(sheet, sense, self._sense_radius, signals[sense])
        nodes = [node for node in self.places if node >= len(self._words)]
        for node in nodes:
            radius = 16 if node == self._output else 8 if len(nodes) <= MOST_NAMED else 4
            self._draw_node(sheet, node, radius, signals[node])
            if len(nodes) <= MOST_NAMED:
                x, y = self.places[node]
                function = self._diagram.functions[node - len(self._words)]
                sheet.write(function, 11, FAINT, midbottom=(x, y - radius - 2))
        x, y = self.places[self._output]
        sheet.arrow(choice.best, 17, PANEL, x, y)
        sheet.write(figure(choice.values[choice.best]), 14, WHITE, True, midtop=(x, y + 20))

    def _depths(self) -> dict[int, int]:
        """For each value that matters, the most links between it and the output."""
        depths = {self._output: 0}
        for source, end in zip(self._diagram.sources[::-1].tolist(), self._ends[::-1], strict=True):
            if end in depths:
                depths[source] = max(depths.get(source, 0), depths[end] + 1)
        return depths

    def _curve(self, link: int, heaviest: float, unit: float) -> _Curve:
        """A curve as thick as the weight."""
        ends = self._diagram.sources[link], self._ends[link]
        (x, y), (to_x, to_y) = (self.places[end] for end in ends)
        eased = CURVE * CURVE * (3 - 2 * CURVE)
        points = np.stack((x + (to_x - x) * CURVE, y + (to_y - y) * eased), axis=1) * unit
        width = THICKEST * unit * (abs(self._diagram.weights[link]) / heaviest) ** 0.7
        if width < 1.5:
            return _Curve(points.tolist(), False)
        along = np.gradient(points, axis=0)
        side = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None] * (width - 1) / 2
        return _Curve(np.vstack((points + side, (points - side)[::-1])).tolist(), True)

    def _draw_at_rest(self, sheet: Sheet) -> None:
        place = sheet.rect(0, self._top, WIDTH, self._bottom - self._top)
        if self._at_rest:
            sheet.surface.blit(self._at_rest, place)
            return
        heaviest = max((abs(self._diagram.weights[link]) for link in self.links), default=0) or 1
        for link in self.links:
            self._curves[link] = self._curve(link, heaviest, sheet.unit)
            self._draw_link(sheet, link, 0)
        for sense in self.inputs:
            self._write_sense(sheet, sense, mix(PANEL, FAINT, 0.8))
            self._draw_node(sheet, sense, self._sense_radius, 0)
        self._draw_key(sheet)
        self._at_rest = sheet.surface.subsurface(place.clip(sheet.area)).copy()

    def _write_sense(self, sheet: Sheet, sense: int, colour: Colour) -> None:
        (x, y), size = self.places[sense], min(12.6, self._row * 0.9)
        sheet.write(self._words[sense], size, colour, width=x - 10, midright=(x - 10, y))

    def _light_links(self, sheet: Sheet, signals: list[float]) -> None:
        """Each is as bright as what it carries. One that carries next to nothing stays dim."""
        weights, sources = self._diagram.weights.tolist(), self._diagram.sources.tolist()
        carried = {link: abs(weights[link] * signals[sources[link]]) for link in self.links}
        most = max(carried.values(), default=0)
        for link in sorted(self.links, key=carried.__getitem__):
            if carried[link] > LEAST_LIT * most:
                self._draw_link(sheet, link, carried[link] / most)

    def _draw_link(self, sheet: Sheet, link: int, share: float) -> None:
        full = sheet.palette.accent if self._diagram.weights[link] >= 0 else sheet.palette.warning
        colour, (outline, is_thick) = mix(PANEL, full, 0.24 + 0.76 * share**0.4), self._curves[link]
        if is_thick:
            pygame.draw.polygon(sheet.surface, colour, outline)
        pygame.draw.aalines(sheet.surface, colour, False, outline)

    def _draw_node(self, sheet: Sheet, node: int, radius: float, signal: float) -> None:
        colour, light = WHITE if signal >= 0 else sheet.palette.warning, min(abs(signal), 1)
        if node == self._output:
            colour, light = sheet.palette.ai, 1
        sprite = _node_sprite(sheet.px(2 * radius), colour, round(light * LIGHTS))
        put(sheet.surface, sprite, center=sheet.at(*self.places[node]))

    def _draw_key(self, sheet: Sheet) -> None:
        y = self._bottom - KEY_HEIGHT / 2
        sheet.key([(sheet.palette.accent, "positive"), (sheet.palette.warning, "negative")], y)
        count = f"{len(self.inputs)} of {len(self._words)} senses are linked"
        if len(self.links) < self._live:
            count = f"{len(self.links)} of {self._live} links are drawn"
        sheet.write(count, 12, FAINT, midright=(WIDTH, y))


@lru_cache(maxsize=128)
def _node_sprite(side: int, colour: Colour, light: int) -> Surface:
    canvas, share = Canvas.square(side), light / LIGHTS
    canvas.disc(mix(mix(RULE, FAINT, 0.3), colour, share), 0, 0, 1)
    canvas.disc(mix(PANEL, colour, share), 0, 0, 0.8)
    return glowing(canvas.finish(), side / 2, share**2 * 0.9)


def draw_trace(sheet: Sheet, monitor: AgentMonitor, top: float, bottom: float) -> None:
    """The best move's value as a line, over a band that reaches down to the runner-up's."""
    sheet.heading(f"The last {TRACE_SECONDS} seconds", top)
    colour, upper, lower = sheet.palette.ai, top + 24, bottom - 28
    _, seconds, best, runner_up = np.array(monitor.trace).T
    low, high = monitor.scale
    for share in (0, 0.5, 1):
        y = lower + (upper - lower) * share
        sheet.surface.fill(TROUGH, sheet.rect(0, y, WIDTH - AXIS, 1))
        sheet.write(figure(low + (high - low) * share), 12, FAINT, midright=(WIDTH, y))
    x = (WIDTH - AXIS - 6) * (1 + (seconds - seconds[-1]) / TRACE_SECONDS)
    line, floor = (
        (np.stack((x, np.interp(values, (low, high), (lower, upper))), 1) * sheet.unit).tolist()
        for values in (best, runner_up)
    )
    if len(line) > 1:
        pygame.draw.polygon(sheet.surface, mix(PANEL, colour, 0.18), line + floor[::-1])
        pygame.draw.aalines(sheet.surface, mix(PANEL, colour, 0.42), False, floor)
        pygame.draw.lines(sheet.surface, colour, False, line, sheet.px(2))
        pygame.draw.aalines(sheet.surface, mix(colour, WHITE, 0.5), False, line)
    pygame.draw.aacircle(sheet.surface, WHITE, line[-1], sheet.px(4))
    sheet.key([(colour, "best move"), (mix(PANEL, colour, 0.42), "runner-up")], bottom - 10)


def draw_layers(
    sheet: Sheet, diagram: LayerDiagram, choice: Choice, top: float, bottom: float
) -> None:
    sheet.heading(f"The network, scoring {choice.best.name}", top)
    room = (WIDTH - OUTPUT_ROOM) / len(diagram.layers)
    side, y = min(room - LAYER_GAP, bottom - top - 42), (top + bottom) / 2 - 3
    for index, (caption, lights) in enumerate(diagram.layers):
        x = room * index + (room - LAYER_GAP) / 2
        place = sheet.rect(x - side / 2, y - side / 2, side, side)
        colour = sheet.palette.accent if index else WHITE
        nodes = _layer_picture(lights, place, colour)
        sheet.surface.blit(nodes, nodes.get_rect(center=place.center))
        sheet.write(caption, 12, FAINT, midtop=(x, y + side / 2 + 3))
        between = room * (index + 1) - LAYER_GAP / 2
        sheet.write("»", 22, mix(RULE, FAINT, 0.5), center=(between, y - 2))
    x = WIDTH - OUTPUT_ROOM / 2
    for share, radius in ((0.3, 19), (1, 16)):
        light = mix(PANEL, sheet.palette.ai, share)
        pygame.draw.aacircle(sheet.surface, light, sheet.at(x, y), sheet.px(radius))
    sheet.arrow(choice.best, 17, PANEL, x, y)


def _layer_picture(lights: Array, place: Rect, colour: Colour) -> Surface:
    """A disc for each node, lit from 0 to 1."""
    across = math.ceil(math.sqrt(len(lights)))
    down, side = math.ceil(len(lights) / across), max(1, place.width // across)
    pixels = np.full((across * down, 3), PANEL, np.uint8)
    shares = np.sqrt(lights.clip(0, 1))[:, None]
    pixels[: len(lights)] = TROUGH + (np.array(colour) - TROUGH) * shares
    small = pygame.surfarray.make_surface(pixels.reshape(down, across, 3).swapaxes(0, 1))
    grid = pygame.transform.scale_by(small, side)
    grid.blit(_stencil(across, side), special_flags=pygame.BLEND_RGB_MIN)
    return grid


@lru_cache(maxsize=8)
def _stencil(across: int, side: int) -> Surface:
    canvas, stencil = Canvas.square(side), Surface((across * side, across * side), 0, 32)
    canvas.disc(WHITE, 0, 0, 0.84)
    hole = canvas.finish()
    stencil.fill(PANEL)
    for cell in range(across * across):
        put(stencil, hole, topleft=(cell % across * side, cell // across * side))
    return stencil


def by_plane(numbers: Array, grid: LocalGrid) -> Array:
    """Arrange one number for each sense as (planes, x, y), as pygame orders pixels."""
    return numbers.reshape(grid.side, grid.side, -1).transpose(2, 1, 0)


def heat(weights: Array, palette: Palette) -> Array:
    """Colours, on the plane's own scale. The root keeps faint weights in sight."""
    shares = np.sqrt(np.abs(weights) / (np.abs(weights).max() or 1))[..., None]
    ends = np.where(weights[..., None] >= 0, palette.accent, palette.warning)
    return np.rint(TROUGH + (ends - TROUGH) * shares).astype(np.uint8)


def draw_heat_maps(sheet: Sheet, maps: HeatMaps, choice: Choice, top: float, bottom: float) -> None:
    """One for each plane, with a dot on each cell that holds something now."""
    grid = maps.grid
    sheet.heading(f"The painted weights, scoring {choice.best.name}", top)
    across = math.ceil(math.sqrt(len(grid.planes)))
    down = math.ceil(len(grid.planes) / across)
    width, height = WIDTH / across, (bottom - top - HEADING_ROOM - KEY_HEIGHT) / down
    cell = max(1, sheet.px(min(width - 8, height - CAPTION)) // grid.side)
    weights, seen = by_plane(maps.weights, grid), by_plane(choice.senses[choice.best], grid)
    for index, plane in enumerate(grid.planes):
        x, y = width * (index % across + 0.5), top + HEADING_ROOM + height * (index // across)
        words = f"{plane.replace('_', ' ')}  ±{np.abs(weights[index]).max():.2g}"
        sheet.write(words, 12, TEXT, width=width - 4, midbottom=(x, y + CAPTION - 2))
        colours = pygame.surfarray.make_surface(heat(weights[index], sheet.palette))
        picture = pygame.transform.scale_by(colours, cell)
        dot = max(1, cell // 4)
        for corner in (np.argwhere(seen[index]) * cell + (cell - dot) // 2).tolist():
            picture.fill(WHITE, (*corner, dot, dot))
        outline = np.array([(0.5, 0), (0, 1), (1, 1)]) * (cell - 1) + grid.radius * cell
        pygame.draw.polygon(picture, sheet.palette.gold, outline.tolist())
        sheet.surface.blit(picture, picture.get_rect(midtop=sheet.at(x, y + CAPTION)))
    _draw_heat_key(sheet, bottom - KEY_HEIGHT / 2 + 2)


def _draw_heat_key(sheet: Sheet, y: float) -> None:
    x, palette = 0.0, sheet.palette
    marks = (palette.accent, 9, "attracts"), (palette.warning, 9, "repels"), (WHITE, 3, "there now")
    for colour, side, words in marks:
        sheet.surface.fill(colour, sheet.rect(x, y - side / 2, side, side))
        x = sheet.write(words, 12, FAINT, midleft=(x + side + 5, y)).right + 12
    sheet.write("turned to face the move", 12, FAINT, midright=(WIDTH, y))
