"""Snake in the brain view: the planner's way to the food, and its safe loop."""

from typing import Any

import numpy as np
import pygame
from pygame import Rect

from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.screens.brain.drawing import HEIGHT, WIDTH, Cell, Sheet
from neurocade.ai.screens.brain.spec import BrainSpec
from neurocade.game.agents import AgentCard
from neurocade.game.ui.graphics.assets import FLOOR


class SnakeBrain(BrainSpec):
    """A plan's details are the cells of the loop that keeps the snake safe."""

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
        """A map of the board, on which the snake can go round this loop and never crash."""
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
