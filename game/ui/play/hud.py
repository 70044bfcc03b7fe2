"""The cards beside the board, which show the score and who drives, and the markers on it."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, PANEL, RULE, TEXT, Colour, mix
from neurocade.game.ui.graphics.board import BoardRenderer, Fact, Gauge
from neurocade.game.ui.graphics.emblems import emblem
from neurocade.game.ui.graphics.lettering import keycap, neon, neon_margin, text
from neurocade.game.ui.graphics.page import Page, draw_spinner
from neurocade.game.ui.graphics.paint import lit_picture, plate, put
from neurocade.game.ui.play.agent_loader import AgentLoader, SeatControl
from neurocade.game.ui.play.live_match import SLOW_SECONDS, LiveMatch
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.history import Table
from neurocade.game.ui.system.inputs import DIRECTIONS
from neurocade.game.ui.widgets.scene import AppContext, Hint, Scene

CARD = (216, 336)  # in page units
GAP, PADDING = 16, 18
NOTE_LETTERS = 24  # to a line
SLIM, STRIP = 640, 96  # a room narrower than the first has a strip of this height
WIDE = 1.55  # a room this much wider than tall has a card on each side


class HudLayout(NamedTuple):
    """Divides an area between a board and the two cards beside it."""

    page: Page
    room: Rect
    may_be_slim: bool = False

    @property
    def is_slim(self) -> bool:
        """Cards would take too much of the board's room, so a strip above it stands in for them."""
        return self.may_be_slim and self.room.width < self.page.px(SLIM)

    @property
    def strip(self) -> Rect:
        inner = self.room.inflate(-self.page.px(GAP), -self.page.px(GAP))
        return inner.move_to(height=self.page.px(STRIP))

    @property
    def wide(self) -> bool:
        is_low = self.room.height < self.page.px(2 * CARD[1])  # for one card above the other
        return is_low or self.room.width >= WIDE * self.room.height

    @property
    def board_area(self) -> Rect:
        px = self.page.px
        area, column = self.room.inflate(-px(GAP), -px(GAP)), px(CARD[0] + GAP)
        if self.is_slim:
            return area.move(0, self.strip.height).clip(area)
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


def make_room(page: Page, room: Rect, width: int, height: int = 0) -> tuple[Rect, Rect]:
    """What is left of the room, and a panel's place: at the right, or with a `height`, below."""
    beside = room.move_to(width=room.width - page.px(width))
    above = room.move_to(height=room.height - page.px(height))
    sides = [min(HudLayout(page, each, True).board_area.size) for each in (beside, above)]
    if height and sides[1] > sides[0] and above.height >= page.px(CARD[1]):
        return above, Rect(above.bottomleft, (room.width, page.px(height)))
    return beside, Rect(beside.topright, (page.px(width), room.height))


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


def _draw_gauge(surface: Surface, page: Page, gauge: Gauge, bar: Rect) -> None:
    words = text(gauge.words, page.px(15), gauge.colour)
    put(surface, words, bottomright=(bar.right, bar.top - page.px(6)))
    pygame.draw.rect(surface, RULE, bar, border_radius=bar.height)
    filled = bar.move_to(width=math.ceil(bar.width * gauge.share))
    pygame.draw.rect(surface, gauge.colour, filled, border_radius=bar.height)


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
        if fact.gauge:
            bar = Rect(inner.left, y + height + px(36), inner.width, px(9))
            _draw_gauge(surface, page, fact.gauge, bar)
        if fact.note:
            for line, words in enumerate(textwrap.wrap(fact.note, NOTE_LETTERS)):
                put(surface, text(words, px(15), colour), topleft=(x, y + px(20 + 19 * line)))
        for icon in fact.icons[max(0, len(fact.icons) - (inner.right - x) // px(28)) :]:
            put(surface, icon, center=(x + px(13), middle))
            x += px(28)
        y += height + px(58)


def draw_strip(
    surface: Surface, scene: Scene, strip: Rect, words: str, colour: Colour, hints: Sequence[Hint]
) -> None:
    px = scene.app.page.px
    scene.hotspots[:] = [spot for spot in scene.hotspots if not strip.colliderect(spot[0])]
    put(surface, plate(strip.size, px(16), PANEL, colour), topleft=strip.topleft)
    line = text(words, px(23), TEXT, True, strip.width - px(2 * PADDING))
    put(surface, line, center=(strip.centerx, strip.top + px(28)))
    scene.draw_hints(surface, hints, (strip.centerx, strip.top + px(68)))


def driver_icon(agent: str, side: int, colour: Colour) -> Surface:
    """With no agent's name, a person."""
    return emblem(agent, side, colour) if agent else lit_picture("person", side, colour)


def draw_driver_card(
    surface: Surface, scene: Scene, card: Rect, live: LiveMatch, loader: AgentLoader
) -> None:
    app, px, driver = scene.app, scene.app.page.px, live.driver
    colour = app.palette.ai if driver else app.palette.person
    put(surface, plate(card.size, px(16), PANEL, colour, 0.85, px(12)), center=card.center)
    x, width = card.centerx, card.width - 2 * px(PADDING)
    put(
        surface,
        driver_icon(driver.name if driver else "", px(48), colour),
        center=(x, card.top + px(44)),
    )
    words = neon("AI drives" if driver else "You drive", px(20), colour, width + px(10))
    put(surface, words, center=(x, card.top + px(94)))
    if loader.loading:
        draw_spinner(surface, (card.right - px(24), card.top + px(24)), px(9), TEXT, app.seconds)
    name, status = _status(live, loader)
    put(surface, text(name, px(19), TEXT, True, width), center=(x, card.top + px(128)))
    put(surface, text(status, px(16), FAINT, False, width), center=(x, card.top + px(152)))
    left, y = card.left + px(PADDING), card.top + px(194)
    other = app.palette.person if driver else app.palette.ai
    swap = "Take control" if driver else "Let the AI drive"
    scene.draw_hint(surface, ("ai", swap), (left, y), other)
    scene.draw_hint(surface, ("agents", "Choose agent"), (left, y + px(36)))
    if driver:
        slower = scene.draw_hint(surface, ("slower", ""), (left, y + px(72)))
        scene.draw_hint(surface, ("faster", "Speed"), (slower.right - px(6), y + px(72)))
    else:
        scene.draw_hint(surface, ("restart", "Restart"), (left, y + px(72)))
    scene.draw_hint(surface, ("pause", "Pause"), (left, y + px(108)))


def _status(live: LiveMatch, loader: AgentLoader) -> tuple[str, str]:
    if live.driver:
        return live.driver.name, f"at {live.speed:g}× speed"
    if live.slow_motion:
        return "Slow motion", "Find your place"
    if loader.loading or not loader.agent:
        return "", "The AI is getting ready" if loader.loading else "No agent is loaded"
    return loader.agent.card.name, "is standing by"


def draw_locators(surface: Surface, board: BoardRenderer, live: LiveMatch, colour: Colour) -> None:
    """Rings that close in on each person's piece during slow motion."""
    left = live.slow_motion / SLOW_SECONDS
    for ring in (0, 0.5) if left else ():
        spread = (left * 2 + ring) % 1
        radius = max(board.tile, board.margin) * (1 + 2.2 * spread)
        light = mix(FLOOR, colour, math.sqrt(min(1, 3 * left) * (1 - spread)))
        for seat, at in ((PLAYER, board.player), (RIVAL, board.rival)):
            if at and seat in live.drivers and not live.drivers[seat]:
                pygame.draw.aacircle(surface, light, at, radius, max(2, board.margin // 5))


class ScoreCard:
    """The numbers of a game in play, with the best score that it has to beat."""

    def __init__(self, app: AppContext, live: LiveMatch) -> None:
        self._app, self._live = app, live
        self._bests: dict[tuple[tuple[str, ...], bool], int] = {}  # by rivals, and AI help

    def _best(self, assisted: bool) -> int:
        rivals = tuple(self._live.rivals or self._live.rival_now)
        if (rivals, assisted) not in self._bests:
            table = Table.of(self._live.match.course, rivals)
            self._bests[rivals, assisted] = self._app.scores.best(table, assisted)
        return self._bests[rivals, assisted]

    def numbers(self, board: BoardRenderer) -> list[tuple[Fact, Colour]]:
        match, palette = self._live.match, self._app.palette
        if match.course.is_duel:
            return game_ui(match.course.game).duel_facts(match.course, match.state, palette)
        assisted = bool(self._live.helpers)
        label, colour = ("Best with AI", palette.ai) if assisted else ("Your best", palette.person)
        return [
            (Fact("Score", str(match.score)), palette.gold),
            (Fact(label, str(max(self._best(assisted), match.score))), colour),
            *((fact, TEXT) for fact in board.facts(match.state, self._app.page.px(26))),
        ]


SeatAction = Callable[[Seat, str], str]  # the action that gives a seat's plain one
SEAT_GAP = 12
PEOPLE = {PLAYER: "Player 1", RIVAL: "Player 2"}


def draw_seat_cards(
    surface: Surface, play: Scene, card: Rect, seats: dict[Seat, SeatControl], action_of: SeatAction
) -> None:
    half = Rect(card.topleft, (card.width, (card.height - play.app.page.px(SEAT_GAP)) // 2))
    _draw_seat(surface, play, seats[PLAYER], half, action_of)
    _draw_seat(surface, play, seats[RIVAL], half.move_to(bottom=card.bottom), action_of)


def _draw_seat(
    surface: Surface, play: Scene, control: SeatControl, card: Rect, action_of: SeatAction
) -> None:
    seat, live = control.seat, control.live()
    app, px, ui = play.app, play.app.page.px, game_ui(live.match.course.game)
    driver, palette = live.drivers[seat], app.palette
    colour, other = (palette.ai, palette.person) if driver else (palette.person, palette.ai)
    put(surface, plate(card.size, px(16), PANEL, colour, 0.85, px(8)), center=card.center)
    left, top, width = card.left + px(PADDING), card.top, card.width - 2 * px(PADDING)
    side = ui.side(seat, palette, driver is None)
    put(surface, neon(side.name, px(15), side.colour, width), center=(card.centerx, top + px(22)))
    icon = driver_icon(driver.name if driver else "", px(32), colour)
    put(surface, icon, center=(left + px(15), top + px(63)))
    x, room = left + px(42), width - px(38)
    person = PEOPLE[seat] if play.two_people else "You drive"
    heading = text("AI drives" if driver else person, px(18), colour, True)
    put(surface, heading, midleft=(x, top + px(52)))
    if driver:
        words = driver.name if live.attended else f"{live.speed:g}×  {driver.name}"
        put(surface, text(words, px(15), TEXT, False, room), midleft=(x, top + px(75)))
    else:
        for way in DIRECTIONS:
            cap = keycap(app.inputs.label(action_of(seat, way)), px(21), FAINT)
            x = put(surface, cap, midleft=(x, top + px(76))).right + px(3)
    if control.loader.loading:
        draw_spinner(surface, (card.right - px(22), top + px(52)), px(8), TEXT, app.seconds)
    swap = action_of(seat, "ai"), "Take control" if driver else "Let the AI drive"
    play.draw_hint(surface, swap, (left, top + px(108)), other)
    play.draw_hint(surface, (action_of(seat, "agents"), "Choose agent"), (left, top + px(139)))


def draw_markers(surface: Surface, play: Scene, board: BoardRenderer, live: LiveMatch) -> None:
    """Labels on the board that tell the two sides apart."""
    px, palette = play.app.page.px, play.app.palette
    for seat, driver in live.drivers.items():
        if not driver:
            live.people[seat].draw_marker(surface, board)
        if live.waiting and (at := board.player if seat == PLAYER else board.rival):
            words = "AI" if driver else PEOPLE[seat] if play.two_people else "You"
            tag = neon(words, px(15), palette.ai if driver else palette.person)
            put(surface, tag, center=(at.x, at.y + board.tile / 2 + px(16)))
