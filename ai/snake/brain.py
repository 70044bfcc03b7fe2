"""Snake in the brain view: the planner's way to the food, its safe loop, and territory."""

from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from pygame import Rect

from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.screens.brain.drawing import HEIGHT, WIDTH, Cell, Sheet
from neurocade.ai.screens.brain.ground import Ground, GroundRace
from neurocade.ai.screens.brain.spec import BrainSpec
from neurocade.game.agents import AgentCard
from neurocade.game.core.search import graph_of
from neurocade.game.snake.level import Field
from neurocade.game.snake.state import FREE, SnakeState
from neurocade.game.ui.graphics.assets import FLOOR, Colour, Palette


@lru_cache(maxsize=4)
def _territories(field: Field, owners: bytes, heads: tuple[tuple[int, Colour], ...]) -> Ground:
    """`owners` has a byte for each cell. A tie goes to the first of the heads."""
    neighbours = graph_of(field).neighbours
    race = GroundRace(
        [head for head, _ in heads],
        lambda cell: [ahead for ahead in neighbours[cell] if owners[ahead] == FREE],
    )
    won = [[*map(field.cell, race.won_by(runner)[1:])] for runner in range(len(heads))]
    return Ground([(colour, cells) for (_, colour), cells in zip(heads, won, strict=True)], [])


class SnakeBrain(BrainSpec):
    """A plan's details are the cells of the loop that keeps the snake safe."""

    def ground(self, state: SnakeState, level: Field, palette: Palette) -> Ground:
        """A snake's territory is the free cells that it reaches first. The longer wins a tie."""
        sides = zip(state.snakes, (palette.snake[0], palette.rival_snake[0]), strict=True)
        longer_first = sorted(sides, key=lambda side: -side[0].length)
        heads = tuple((int(snake.head), colour) for snake, colour in longer_first)
        return _territories(level, state.owner.tobytes(), heads)

    def planner_method(self, card: AgentCard) -> str:
        if card.algorithm in LEARNERS:
            return (
                "It tries both snakes' moves, and scores what follows with a network that it "
                "taught itself. A value is its chance to win against the best answer."
            )
        return (
            "It keeps a loop from its head to its tail, and takes a way to the food that leaves "
            "the loop whole."
        )

    def plan_facts(self, view: Any, path: list[Cell]) -> list[tuple[int, str]]:
        return [(path.index(view.food) + 1, "to the food")] if view.food in path else []

    def draw_plan_details(self, sheet: Sheet, view: Any, details: list[Cell], top: float) -> None:
        """Draw a map of the board, on which the snake can go round this loop and never crash."""
        sheet.heading("Its safe loop", top)
        if not details:
            sheet.say("It has left the loop for now.", top + 90)
            return
        field, colour = view.level, sheet.palette.ai
        room = sheet.rect(0, top + 18, WIDTH, HEIGHT - top - 22)
        place = Rect(0, 0, field.width * 64, field.height * 64).fit(room)
        pygame.draw.rect(sheet.surface, FLOOR, place, border_radius=sheet.px(4))
        tile, cells = place.width / field.width, np.array([*details, details[0]])
        points, length = (cells + 0.5) * tile + place.topleft, int(view.state.snakes[0].length)
        wraps = np.flatnonzero(np.abs(np.diff(cells, axis=0)).sum(axis=1) > 1) + 1
        width = max(1, round(tile / 4))
        for first, light in ((0, colour), (max(0, len(cells) - length), sheet.palette.snake[0])):
            for stretch in np.split(points[first:], wraps[wraps > first] - first):
                if len(stretch) > 1:
                    pygame.draw.lines(sheet.surface, light, False, stretch.tolist(), width)
        pygame.draw.aacircle(sheet.surface, sheet.palette.snake[0], points[0].tolist(), tile * 0.45)
        if food := view.food:
            at = (np.array(food) + 0.5) * tile + place.topleft
            pygame.draw.aacircle(sheet.surface, sheet.palette.food, at.tolist(), tile * 0.45)


SPEC = SnakeBrain()
