"""An evolved network: its named inputs, signed weights, and nodes lit by the chosen move."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from neurocade.ai.agents.explanation import Choice
from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.networks.genome import ACTIVATIONS, AGGREGATIONS, IDENTITY, SUM
from neurocade.ai.screens.brain.sheet import WIDTH, Sheet, figure
from neurocade.game.core.records import Array
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour, mix
from neurocade.game.ui.graphics.paint import Canvas, Point, glowing, put

MOST_LINKS, MOST_NODES = 80, 40  # drawn
MOST_NAMED = 8  # nodes that show their function
INPUT_X, OUTPUT_X = 192, WIDTH - 24
TALLEST_ROW, KEY_HEIGHT = 32, 20
THICKEST = 3.6
LIGHTS = 12  # steps from a dark node to one whose value is 1 or more
CURVE = np.linspace(0, 1, 13)


class Ribbon(NamedTuple):
    outline: list[Point]  # in pixels
    is_thick: bool


class GenomePicture:
    """For one size of sheet. Only what reaches the output is drawn."""

    def __init__(self, network: Network, words: list[str], top: float, bottom: float) -> None:
        self._network, self._words, self._top, self._bottom = network, words, top, bottom
        inputs, links = len(words), np.arange(len(network.weights))
        self._output = inputs + len(network.biases) - 1
        self._ends = inputs + np.searchsorted(network.link_ends, links, side="right")
        depths = self._depths()
        nodes = sorted((n for n in depths if n >= inputs), key=depths.__getitem__)[:MOST_NODES]
        self.inputs = sorted(n for n in depths if n < inputs)
        self._row = min(TALLEST_ROW, (bottom - top - KEY_HEIGHT - 14) / max(len(self.inputs), 1))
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
        live = [link for link in links.tolist() if self._ends[link] in depths]
        placed = [k for k in live if {network.sources[k], self._ends[k]} <= self.places.keys()]
        self.links = sorted(placed, key=lambda link: -abs(network.weights[link]))[:MOST_LINKS]
        self._live = len(live)
        self._ribbons: dict[int, Ribbon] = {}

    def draw(self, sheet: Sheet, choice: Choice) -> None:
        sheet.heading(f"The network, scoring {choice.best.name}", self._top)
        self._draw_links(sheet, choice.signals)
        deciding = [reason.sense for reason in choice.reasons]
        for sense in self.inputs:
            (x, y), signal = self.places[sense], float(choice.signals[sense])
            colour = TEXT if abs(signal) >= 0.5 else mix(PANEL, FAINT, 0.8)
            colour = sheet.palette.gold if sense in deciding else colour
            size = min(12.6, self._row * 0.9)
            sheet.write(self._words[sense], size, colour, width=x - 10, midright=(x - 10, y))
            self._draw_node(sheet, sense, min(5.5, self._row * 0.38), signal)
        nodes = [node for node in self.places if node >= len(self._words)]
        for node in nodes:
            radius = 16 if node == self._output else 8 if len(nodes) <= MOST_NAMED else 4
            self._draw_node(sheet, node, radius, float(choice.signals[node]))
            if len(nodes) <= MOST_NAMED:
                x, y = self.places[node]
                sheet.write(self._function(node), 11, FAINT, midbottom=(x, y - radius - 2))
        x, y = self.places[self._output]
        sheet.arrow(choice.best, 17, PANEL, x, y)
        sheet.write(figure(choice.values[choice.best]), 14, WHITE, True, midtop=(x, y + 20))
        self._draw_key(sheet)

    def _depths(self) -> dict[int, int]:
        """For each value that matters, the most links between it and the output."""
        depths = {self._output: 0}
        for source, end in zip(self._network.sources[::-1].tolist(), self._ends[::-1], strict=True):
            if end in depths:
                depths[source] = max(depths.get(source, 0), depths[end] + 1)
        return depths

    def _ribbon(self, link: int, heaviest: float, unit: float) -> Ribbon:
        """A curve as thick as the weight."""
        ends = self._network.sources[link], self._ends[link]
        (x, y), (to_x, to_y) = (self.places[end] for end in ends)
        eased = CURVE * CURVE * (3 - 2 * CURVE)
        points = np.stack((x + (to_x - x) * CURVE, y + (to_y - y) * eased), axis=1) * unit
        width = THICKEST * unit * (abs(self._network.weights[link]) / heaviest) ** 0.7
        if width < 1.5:
            return Ribbon(points.tolist(), False)
        along = np.gradient(points, axis=0)
        side = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None] * (width - 1) / 2
        return Ribbon(np.vstack((points + side, (points - side)[::-1])).tolist(), True)

    def _function(self, node: int) -> str:
        index = node - len(self._words)
        gathers, activation = self._network.aggregations[index], self._network.activations[index]
        names = [AGGREGATIONS[gathers]] * int(gathers != SUM or activation == IDENTITY)
        return " ".join(names + [ACTIVATIONS[activation]] * int(activation != IDENTITY))

    def _draw_links(self, sheet: Sheet, signals: Array) -> None:
        """Each is as bright as what it carries."""
        weights = self._network.weights.tolist()
        heaviest = max((abs(weights[link]) for link in self.links), default=0) or 1
        if not self._ribbons:
            self._ribbons = {k: self._ribbon(k, heaviest, sheet.unit) for k in self.links}
        carried = {
            k: abs(weights[k] * float(signals[self._network.sources[k]])) for k in self.links
        }
        most = max(carried.values(), default=0) or 1
        for link in sorted(self.links, key=carried.__getitem__):
            colour = mix(
                PANEL,
                _sign_colour(sheet, weights[link]),
                0.24 + 0.76 * (carried[link] / most) ** 0.4,
            )
            outline, is_thick = self._ribbons[link]
            if is_thick:
                pygame.draw.polygon(sheet.surface, colour, outline)
            pygame.draw.aalines(sheet.surface, colour, False, outline)

    def _draw_node(self, sheet: Sheet, node: int, radius: float, signal: float) -> None:
        colour, light = WHITE if signal >= 0 else sheet.palette.warning, min(abs(signal), 1)
        if node == self._output:
            colour, light = sheet.palette.ai, 1
        lamp = _lamp(sheet.px(2 * radius), colour, round(light * LIGHTS))
        put(sheet.surface, lamp, center=sheet.at(*self.places[node]))

    def _draw_key(self, sheet: Sheet) -> None:
        x, y = 0.0, self._bottom - KEY_HEIGHT / 2
        for sign, words in ((1, "positive"), (-1, "negative")):
            sheet.surface.fill(_sign_colour(sheet, sign), sheet.rect(x, y - 1, 14, 3))
            x = sheet.write(words, 12, FAINT, midleft=(x + 19, y)) + 12
        count = f"{len(self.inputs)} of {len(self._words)} senses are linked"
        if len(self.links) < self._live:
            count = f"{len(self.links)} of {self._live} links are drawn"
        sheet.write(count, 12, FAINT, midright=(WIDTH, y))


@lru_cache(maxsize=128)
def _lamp(side: int, colour: Colour, light: int) -> Surface:
    canvas, share = Canvas.square(side), light / LIGHTS
    canvas.disc(mix(mix(RULE, FAINT, 0.3), colour, share), 0, 0, 1)
    canvas.disc(mix(PANEL, colour, share), 0, 0, 0.8)
    return glowing(canvas.finish(), side / 2, share**2 * 0.9)


def _sign_colour(sheet: Sheet, weight: float) -> Colour:
    return sheet.palette.accent if weight >= 0 else sheet.palette.warning
