"""For agents without values: the plan or the bare move, and what the ghosts are after."""

import numpy as np
import pygame
from pygame import Rect

from neurocade.ai.screens.brain.ghost_aims import Aim, ghost_name
from neurocade.ai.screens.brain.overlay import runs_of
from neurocade.ai.screens.brain.sheet import TROUGH, WIDTH, Sheet
from neurocade.ai.screens.brain.thought import Thought
from neurocade.game.agents import AgentCard
from neurocade.game.core.directions import DOWN
from neurocade.game.pacman import sprites
from neurocade.game.pacman.level import DOT, ENERGIZER
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, PANEL, TEXT, WHITE, mix
from neurocade.game.ui.graphics.paint import put

ACROSS, ROWS, CHIP_GAP, CHIP_HEIGHT = 6, 2, 6, 36
METHODS = {
    "pacman": "It simulates many lines of play, follows the best, and searches again every few "
    "moves or when a ghost surprises it.",
    "snake": "It keeps a loop from its head to its tail, and takes a way to the food that leaves "
    "the loop whole.",
}
CRITIC = " A Q-network judges what a ghost's whim would cost."
NO_NETWORK = "To see a network think, choose NEAT or DQN."


def method(card: AgentCard, thought: Thought) -> str:
    if thought.path is not None:
        return METHODS[thought.view.game] + CRITIC * (card.algorithm == "dqn")
    if card.is_plugin:
        return "A plug-in tells the game its move and nothing else, so there are no values to show."
    if card.algorithm == "chance":
        return "It draws one of the legal moves at random, so there are no values to show."
    return "It gives a move and nothing else, so there are no values to show."


def plan_facts(thought: Thought) -> list[tuple[int, str]]:
    view, path = thought.view, thought.path or []
    if view.game == "snake":
        to_food = [(path.index(view.food) + 1, "to the food")] if view.food in path else []
        return [(len(path), "moves planned"), *to_food]
    food = view.food
    eaten = [int(food[y, x]) for x, y in set(path)]
    return [
        (len(path), "moves planned"),
        (eaten.count(DOT), "dots on the way"),
        (eaten.count(ENERGIZER), "energizers"),
    ]


def draw_plan(sheet: Sheet, thought: Thought, top: float) -> None:
    """Each straight stretch is an arrow and a count."""
    sheet.heading("The plan", top)
    facts, colour = plan_facts(thought), sheet.palette.ai
    for index, (number, words) in enumerate(facts):
        x = WIDTH * (index + 0.5) / len(facts)
        sheet.write(str(number), 32, WHITE, True, center=(x, top + 38))
        sheet.write(words, 14, FAINT, center=(x, top + 68))
    runs = runs_of([thought.view.position, *(thought.path or [])])
    step = (WIDTH + CHIP_GAP) / ACROSS
    for index, run in enumerate(runs[: ACROSS * ROWS]):
        x, y = step * (index % ACROSS), top + 92 + (CHIP_HEIGHT + CHIP_GAP) * (index // ACROSS)
        place = sheet.rect(x, y, step - CHIP_GAP, CHIP_HEIGHT)
        fill = mix(TROUGH, colour, 0.3 / index) if index else colour
        pygame.draw.rect(sheet.surface, fill, place, border_radius=sheet.px(9))
        ink, y = TEXT if index else PANEL, y + CHIP_HEIGHT / 2
        sheet.arrow(run.way, 17, ink, x + 16, y)
        sheet.write(str(run.cells), 16, ink, True, center=(x + 39, y))


def draw_loop(sheet: Sheet, thought: Thought, top: float, bottom: float) -> None:
    """A map of the board, on which the snake can go round this loop and never crash."""
    sheet.heading("Its safe loop", top)
    if not thought.loop:
        sheet.say("It has left the loop for now.", top + 90)
        return
    field, colour = thought.view.level, sheet.palette.ai
    room = sheet.rect(0, top + 18, WIDTH, bottom - top - 22)
    place = Rect(0, 0, field.width * 64, field.height * 64).fit(room)
    pygame.draw.rect(sheet.surface, FLOOR, place, border_radius=sheet.px(4))
    tile, cells = place.width / field.width, np.array([*thought.loop, thought.loop[0]])
    points, length = (cells + 0.5) * tile + place.topleft, int(thought.view.state.snakes[0].length)
    wraps = np.flatnonzero(np.abs(np.diff(cells, axis=0)).sum(axis=1) > 1) + 1
    for first, light in ((0, colour), (max(0, len(cells) - length), sheet.palette.snake[0])):
        for stretch in np.split(points[first:], wraps[wraps > first] - first):
            if len(stretch) > 1:
                pygame.draw.lines(
                    sheet.surface, light, False, stretch.tolist(), max(1, round(tile / 4))
                )
    pygame.draw.aacircle(sheet.surface, sheet.palette.snake[0], points[0].tolist(), tile * 0.45)
    if food := thought.view.food:
        at = (np.array(food) + 0.5) * tile + place.topleft
        pygame.draw.aacircle(sheet.surface, sheet.palette.food, at.tolist(), tile * 0.45)


def draw_move(sheet: Sheet, thought: Thought, top: float) -> None:
    sheet.heading("Its move", top)
    if thought.move is not None:
        sheet.arrow(thought.move, 64, sheet.palette.ai, WIDTH / 2, top + 76)
    words = "Carries on" if thought.move is None else thought.move.name.title()
    sheet.write(words, 20, WHITE, True, center=(WIDTH / 2, top + 136))


def draw_ghosts(sheet: Sheet, aims: list[Aim], top: float, bottom: float) -> None:
    sheet.heading("The ghosts", top)
    row = min(40, (bottom - top - 16) / max(len(aims), 1))
    for index, aim in enumerate(aims):
        y, colour = top + 16 + row * (index + 0.5), sheet.palette.ghosts[index]
        side = sheet.px(row * 0.72)
        for sprite in (sprites.ghost_body(side, colour, 0), sprites.ghost_eyes(side, DOWN)):
            put(sheet.surface, sprite, center=sheet.at(16, y))
        end = sheet.write(ghost_name(index), 15, colour, True, midleft=(40, y))
        sheet.write(aim.words, 15, TEXT, midleft=(end + 5, y))
