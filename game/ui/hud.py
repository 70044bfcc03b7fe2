"""The two cards beside the board: the score, and who drives."""

import math
import textwrap
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.recording.timeline import clock_face
from neurocade.game.snake.duel import TIME_LAPS
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.state import SnakeState
from neurocade.game.ui.assets import FAINT, FLOOR, PANEL, RULE, TEXT, Colour, Palette, mix
from neurocade.game.ui.board import Board, Fact
from neurocade.game.ui.drive import SLOW_SECONDS, Drive
from neurocade.game.ui.lettering import neon, neon_margin, text
from neurocade.game.ui.notices import draw_spinner
from neurocade.game.ui.page import Page
from neurocade.game.ui.paint import lit_picture, plate, put
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.understudy import Understudy
from neurocade.game.ui.verdict import SNAKES

CARD = (216, 336)  # in page units
GAP, PADDING = 16, 18
NOTE_LETTERS = 24  # to a line
HURRY_SECONDS = 10
WIDE = 1.55  # a room this much wider than tall has a card on each side


class Layout(NamedTuple):
    """Shares a room between a board and the cards, which then close up to the board."""

    page: Page
    room: Rect

    @property
    def wide(self) -> bool:
        return self.room.width >= WIDE * self.room.height

    @property
    def board_area(self) -> Rect:
        px = self.page.px
        area, column = self.room.inflate(-px(GAP), -px(GAP)), px(CARD[0] + GAP)
        if self.wide:
            return area.inflate(-2 * column, 0)
        return Rect(area.topleft, (area.width - column, area.height))

    def cards(self, frame: Rect) -> tuple[Rect, Rect]:
        px = self.page.px
        card, gap, (_, y) = Rect(0, 0, px(CARD[0]), px(CARD[1])), px(GAP), frame.center
        if self.wide:
            left, right = (frame.left - gap, y), (frame.right + gap, y)
            return card.move_to(midright=left), card.move_to(midleft=right)
        x = frame.right + gap // 2
        return card.move_to(bottomleft=(x, y - gap // 2)), card.move_to(topleft=(x, y + gap // 2))

    def below(self, card: Rect) -> tuple[int, int]:
        """Where a key's hint begins. Only a wide layout has room for one."""
        return card.left + self.page.px(PADDING), card.bottom + self.page.px(32)


def _draw_number(
    surface: Surface, words: str, height: int, colour: Colour, midleft: tuple[int, int], room: int
) -> Rect:
    """Digit by digit, so that a changing score needs no new sprites."""
    height = min(height, int(room / len(words) / 0.98))
    x, y = midleft
    for letter in words:
        sprite = neon(letter, height, colour)
        put(surface, sprite, midleft=(x - neon_margin(height), y))
        x += sprite.width - 2 * round(height / 2)
    return Rect(midleft[0], y - height // 2, x - midleft[0], height)


def draw_score_card(
    surface: Surface, page: Page, card: Rect, numbers: list[tuple[Fact, Colour]]
) -> None:
    """The first number is the large one."""
    px = page.px
    put(surface, plate(card.size, px(16), PANEL, RULE, 0.85), topleft=card.topleft)
    inner = card.inflate(-2 * px(PADDING), -2 * px(PADDING))
    y = inner.top
    for index, (fact, colour) in enumerate(numbers):
        height = px(20 if index else 30)
        put(surface, text(fact.label.upper(), px(15), FAINT, True), topleft=(inner.left, y))
        x, middle = inner.left, y + px(28) + height // 2
        if fact.value:
            number = _draw_number(surface, fact.value, height, colour, (x, middle), inner.width)
            x = number.right + px(6)
        if fact.note:
            for line, words in enumerate(textwrap.wrap(fact.note, NOTE_LETTERS)):
                put(surface, text(words, px(15), colour), topleft=(x, y + px(20 + 19 * line)))
        for icon in fact.icons[max(0, len(fact.icons) - (inner.right - x) // px(28)) :]:
            put(surface, icon, center=(x + px(13), middle))
            x += px(28)
        y += height + px(58)


def duel_numbers(
    course: SnakeCourse, state: SnakeState, palette: Palette
) -> list[tuple[Fact, Colour]]:
    moves = TIME_LAPS * int(course.level.layout.floor) - int(state.tick)
    left = moves / course.ticks_per_second(state)
    first, second = (str(snake.length) for snake in state.snakes)
    return [
        (
            Fact("Time left", clock_face(math.ceil(left))),
            palette.warning if left <= HURRY_SECONDS else TEXT,
        ),
        (Fact(f"{SNAKES[PLAYER]}, length", first), palette.snake[0]),
        (Fact(f"{SNAKES[RIVAL]}, length", second), palette.rival_snake[0]),
        (Fact("To win", note="Outlast the other snake, or be the longer one."), FAINT),
    ]


def draw_driver_card(
    surface: Surface, scene: Scene, card: Rect, drive: Drive, understudy: Understudy
) -> None:
    app, px, driver = scene.app, scene.app.page.px, drive.driver
    colour = app.palette.ai if driver else app.palette.person
    put(surface, plate(card.size, px(16), PANEL, colour, 0.85, px(12)), center=card.center)
    x, width = card.centerx, card.width - 2 * px(PADDING)
    icon = lit_picture("network" if driver else "person", px(44), colour)
    put(surface, icon, center=(x, card.top + px(44)))
    words = neon("AI drives" if driver else "You drive", px(20), colour, width + px(10))
    put(surface, words, center=(x, card.top + px(94)))
    if understudy.loading:
        draw_spinner(surface, (card.right - px(24), card.top + px(24)), px(9), TEXT, app.seconds)
    name, status = _status(drive, understudy)
    put(surface, text(name, px(19), TEXT, True, width), center=(x, card.top + px(128)))
    put(surface, text(status, px(16), FAINT, False, width), center=(x, card.top + px(152)))
    left, y = card.left + px(PADDING), card.top + px(194)
    other = app.palette.person if driver else app.palette.ai
    scene.draw_hint(
        surface, ("ai", "Take control" if driver else "Let the AI drive"), (left, y), other
    )
    scene.draw_hint(surface, ("agents", "Choose agent"), (left, y + px(36)))
    if driver:
        slower = scene.draw_hint(surface, ("slower", ""), (left, y + px(72)))
        scene.draw_hint(surface, ("faster", "Speed"), (slower.right - px(6), y + px(72)))
    else:
        scene.draw_hint(surface, ("restart", "Restart"), (left, y + px(72)))
    scene.draw_hint(surface, ("pause", "Pause"), (left, y + px(108)))


def _status(drive: Drive, understudy: Understudy) -> tuple[str, str]:
    if drive.driver:
        return drive.driver.name, f"at {drive.speed:g}× speed"
    if drive.slow_motion:
        return "Slow motion", "Find your place"
    if understudy.loading or not understudy.agent:
        return "", "The AI is getting ready" if understudy.loading else "No agent is loaded"
    return understudy.agent.card.name, "is standing by"


def draw_finder(surface: Surface, board: Board, drive: Drive, colour: Colour) -> None:
    """Rings that close in on each person's piece during slow motion."""
    left = drive.slow_motion / SLOW_SECONDS
    for ring in (0, 0.5) if left else ():
        spread = (left * 2 + ring) % 1
        radius = max(board.tile, board.margin) * (1 + 2.2 * spread)
        light = mix(FLOOR, colour, math.sqrt(min(1, 3 * left) * (1 - spread)))
        for seat, at in ((PLAYER, board.player), (RIVAL, board.rival)):
            if at and seat in drive.drivers and not drive.drivers[seat]:
                pygame.draw.aacircle(surface, light, at, radius, max(2, board.margin // 5))
