"""A network of layers: the trace of its values, and its nodes lit by the chosen move."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from neurocade.ai.agents.explanation import Choice
from neurocade.ai.agents.networks import Network
from neurocade.ai.screens.brain.sheet import TROUGH, WIDTH, Sheet, figure
from neurocade.ai.screens.brain.thought import TRACE_SECONDS, Mind
from neurocade.game.core.records import Array
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, WHITE, Colour, mix
from neurocade.game.ui.graphics.paint import Canvas, put

AXIS = 46  # room for the trace's figures
MOST_LAYERS = 4  # drawn, counting the senses
LAYER_GAP, OUTPUT_ROOM = 22, 40
WALL_LIGHT = 0.04


def draw_trace(sheet: Sheet, mind: Mind, top: float, bottom: float) -> None:
    """The best move's value as a line, over a band that reaches down to the runner-up's."""
    sheet.heading(f"The last {TRACE_SECONDS} seconds", top)
    colour, upper, lower = sheet.palette.ai, top + 24, bottom - 28
    _, seconds, best, runner_up = np.array(mind.trace).T
    low, high = mind.scale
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
    x, y = 0.0, bottom - 10
    for share, words in ((1, "best move"), (0.42, "runner-up")):
        sheet.surface.fill(mix(PANEL, colour, share), sheet.rect(x, y - 1, 14, 3))
        x = sheet.write(words, 12, FAINT, midleft=(x + 19, y)) + 12


def draw_layers(sheet: Sheet, network: Network, choice: Choice, top: float, bottom: float) -> None:
    sheet.heading(f"The network, scoring {choice.best.name}", top)
    widths = network.widths.tolist()
    layers = np.split(choice.signals, np.cumsum(widths))[: min(len(widths) - 1, MOST_LAYERS)]
    names = [f"{len(signals)} {'nodes' if n else 'senses'}" for n, signals in enumerate(layers)]
    if len(network.convolutions):  # the board as it sees it, with dim walls
        cells = network.convolutions[0]
        planes = layers[0].reshape(cells**2, -1)
        layers[0] = np.maximum(WALL_LIGHT * planes[:, 0], planes[:, 1:].max(1, initial=0))
        names[0] = "its view"
    room = (WIDTH - OUTPUT_ROOM) / len(layers)
    side, y = min(room - LAYER_GAP, bottom - top - 42), (top + bottom) / 2 - 3
    for index, signals in enumerate(layers):
        x = room * index + (room - LAYER_GAP) / 2
        place = sheet.rect(x - side / 2, y - side / 2, side, side)
        colour = sheet.palette.accent if index else WHITE
        grid = _grid(np.abs(signals) / (np.abs(signals).max() or 1 if index else 1), place, colour)
        sheet.surface.blit(grid, grid.get_rect(center=place.center))
        sheet.write(names[index], 12, FAINT, midtop=(x, y + side / 2 + 3))
        sheet.write(
            "»", 22, mix(RULE, FAINT, 0.5), center=(room * (index + 1) - LAYER_GAP / 2, y - 2)
        )
    x = WIDTH - OUTPUT_ROOM / 2
    for share, radius in ((0.3, 19), (1, 16)):
        light = mix(PANEL, sheet.palette.ai, share)
        pygame.draw.aacircle(sheet.surface, light, sheet.at(x, y), sheet.px(radius))
    sheet.arrow(choice.best, 17, PANEL, x, y)


def _grid(lights: Array, place: Rect, colour: Colour) -> Surface:
    """A lamp for each node, lit from 0 to 1."""
    across = math.ceil(math.sqrt(len(lights)))
    down, lamp = math.ceil(len(lights) / across), max(1, place.width // across)
    pixels = np.full((across * down, 3), PANEL, np.uint8)
    shares = np.sqrt(lights.clip(0, 1))[:, None]
    pixels[: len(lights)] = TROUGH + (np.array(colour) - TROUGH) * shares
    small = pygame.surfarray.make_surface(pixels.reshape(down, across, 3).swapaxes(0, 1))
    grid = pygame.transform.scale_by(small, lamp)
    grid.blit(_stencil(across, lamp), special_flags=pygame.BLEND_RGB_MIN)
    return grid


@lru_cache(maxsize=8)
def _stencil(across: int, lamp: int) -> Surface:
    canvas, stencil = Canvas.square(lamp), Surface((across * lamp, across * lamp), 0, 32)
    canvas.disc(WHITE, 0, 0, 0.84)
    hole = canvas.finish()
    stencil.fill(PANEL)
    for cell in range(across * across):
        put(stencil, hole, topleft=(cell % across * lamp, cell // across * lamp))
    return stencil
