"""Weights laid straight over a window of cells, as HyperNEAT paints them: a heat map a plane."""

import math

import numpy as np
import pygame

from neurocade.ai.agents.explanation import Choice
from neurocade.ai.agents.networks import Network
from neurocade.ai.grid import LocalGrid
from neurocade.ai.screens.brain.sheet import TROUGH, WIDTH, Sheet
from neurocade.game.core.records import Array
from neurocade.game.ui.graphics.assets import FAINT, TEXT, WHITE, Palette

HEADING_ROOM, CAPTION, KEY_HEIGHT = 12, 21, 20


def is_substrate(network: Network, grid: LocalGrid) -> bool:
    return np.array_equal(network.widths, [len(grid.places), 1])


def by_plane(numbers: Array, grid: LocalGrid) -> Array:
    """From one a sense to (planes, x, y), as pygame has pictures."""
    return numbers.reshape(grid.side, grid.side, -1).transpose(2, 1, 0)


def heat(weights: Array, palette: Palette) -> Array:
    """Colours, on the plane's own scale. The root keeps faint weights in sight."""
    shares = np.sqrt(np.abs(weights) / (np.abs(weights).max() or 1))[..., None]
    ends = np.where(weights[..., None] >= 0, palette.accent, palette.warning)
    return np.rint(TROUGH + (ends - TROUGH) * shares).astype(np.uint8)


def draw_substrate(
    sheet: Sheet, network: Network, grid: LocalGrid, choice: Choice, top: float, bottom: float
) -> None:
    sheet.heading(f"The painted weights, scoring {choice.best.name}", top)
    across = math.ceil(math.sqrt(len(grid.planes)))
    down = math.ceil(len(grid.planes) / across)
    width, height = WIDTH / across, (bottom - top - HEADING_ROOM - KEY_HEIGHT) / down
    cell = max(1, sheet.px(min(width - 8, height - CAPTION)) // grid.side)
    weights, seen = by_plane(network.weights, grid), by_plane(choice.senses[choice.best], grid)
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
    _draw_key(sheet, bottom - KEY_HEIGHT / 2 + 2)


def _draw_key(sheet: Sheet, y: float) -> None:
    x, palette = 0.0, sheet.palette
    marks = (palette.accent, 9, "attracts"), (palette.warning, 9, "repels"), (WHITE, 3, "there now")
    for colour, side, words in marks:
        sheet.surface.fill(colour, sheet.rect(x, y - side / 2, side, side))
        x = sheet.write(words, 12, FAINT, midleft=(x + side + 5, y)) + 12
    sheet.write("turned to face the move", 12, FAINT, midright=(WIDTH, y))
