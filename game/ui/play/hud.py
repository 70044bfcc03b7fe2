"""The cards beside the board, which show the score and who drives, and the markers on it."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.ladder import ladder_of
from neurocade.game.recording.hunt import CATCH_POINTS, Hunt
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, TEXT, Colour, Palette, mix
from neurocade.game.ui.graphics.board import BoardRenderer, Fact, Gauge
from neurocade.game.ui.graphics.emblems import emblem
from neurocade.game.ui.graphics.faces import portrait
from neurocade.game.ui.graphics.lettering import keycap, neon, neon_margin
from neurocade.game.ui.graphics.page import Page, draw_spinner
from neurocade.game.ui.graphics.paint import lit_picture, put
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.agent_loader import AgentLoader, SeatControl
from neurocade.game.ui.play.live_match import SLOW_SECONDS, LiveMatch
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.history import Table
from neurocade.game.ui.system.inputs import DIRECTIONS, seat_of
from neurocade.game.ui.widgets.scene import AppContext, Hint, Scene

CARD = (216, 336)  # in page units
GAP, PADDING = 16, 18
INNER_WIDTH = CARD[0] - 2 * PADDING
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
        """Returns where a key's hint begins. Only a wide layout has room for one."""
        return card.left + self.page.px(PADDING), card.bottom + self.page.px(32)


def make_room(page: Page, room: Rect, width: int, height: int = 0) -> tuple[Rect, Rect]:
    """Returns the room that is left, and a panel's place: at the right or, with a height, below."""
    beside = room.move_to(width=room.width - page.px(width))
    above = room.move_to(height=room.height - page.px(height))
    sides = [min(HudLayout(page, each, True).board_area.size) for each in (beside, above)]
    if height and sides[1] > sides[0] and above.height >= page.px(CARD[1]):
        return above, Rect(above.bottomleft, (room.width, page.px(height)))
    return beside, Rect(beside.topright, (page.px(width), room.height))


def _draw_number(card: Pen, words: str, size: int, colour: Colour, middle: float) -> float:
    """Draws digit by digit, so that a changing score needs no new sprites. Returns their end."""
    height = min(card.px(size), int(card.px(INNER_WIDTH) / len(words) / 0.98))
    x, y = card.at(PADDING, middle)
    for letter in words:
        sprite = neon(letter, height, colour)
        put(card.surface, sprite, midleft=(x - neon_margin(height), y))
        x += sprite.width - 2 * round(height / 2)
    return (x - card.area.left) / card.unit


def draw_score_card(card: Pen, numbers: list[tuple[Fact, Colour]]) -> None:
    """The first number is the large one."""
    card.panel(16, opacity=0.85)
    top, right = PADDING, PADDING + INNER_WIDTH
    for index, (fact, colour) in enumerate(numbers):
        size = 20 if index else 30
        card.write(
            fact.label.upper(), 15, FAINT, bold=True, width=INNER_WIDTH, topleft=(PADDING, top)
        )
        x, middle = float(PADDING), top + 28 + size / 2
        if fact.value:
            x = _draw_number(card, fact.value, size, colour, middle) + 6
        if gauge := fact.gauge:
            card.write(gauge.words, 15, gauge.colour, bottomright=(right, top + size + 30))
            card.part(PADDING, top + size + 36, INNER_WIDTH, 9).gauge(gauge.share, gauge.colour)
        for line, words in enumerate(textwrap.wrap(fact.note, NOTE_LETTERS)):
            card.write(
                words, 15, colour, width=card.width - x - 4, topleft=(x, top + 20 + 19 * line)
            )
        too_many = max(0, len(fact.icons) - int((right - x) // 28))
        for place, icon in enumerate(fact.icons[too_many:]):
            card.put(icon, center=(x + 13 + 28 * place, middle))
        top += size + 58


def draw_strip(
    surface: Surface, scene: Scene, strip: Rect, words: str, colour: Colour, hints: Sequence[Hint]
) -> None:
    scene.hotspots[:] = [spot for spot in scene.hotspots if not strip.colliderect(spot[0])]
    pen = scene.pen(surface, strip)
    pen.panel(16, colour)
    pen.write(words, 23, bold=True, width=pen.width - 2 * PADDING, center=(pen.middle, 28))
    scene.draw_hints(surface, hints, pen.at(pen.middle, 68))


def driver_icon(agent: str, side: int, colour: Colour) -> Surface:
    """Returns an agent's emblem or, with no agent's name, a person."""
    return emblem(agent, side, colour) if agent else lit_picture("person", side, colour)


def opponent_picture(game: str, seat: Seat, agent: str, side: int, colour: Colour) -> Surface:
    """Returns the face of an opponent on the ladder, or else the agent's emblem."""
    if rung := ladder_of(game, seat).get(agent):
        return portrait(game_ui(game).heads[seat], rung.face, side)
    return emblem(agent, side, colour)


def draw_driver(card: Pen, agent: str, by_hand: str, palette: Palette, top: int, step: int) -> None:
    """Draws a card that is lit in the driver's colour, with their icon and a heading below it."""
    colour = palette.ai if agent else palette.person
    card.panel(16, colour, 0.85, glow=12)
    card.put(driver_icon(agent, card.px(48), colour), center=(card.middle, top))
    heading = "AI drives" if agent else by_hand
    card.neon(heading, 20, colour, INNER_WIDTH + 10, center=(card.middle, top + step))


def draw_driver_card(
    surface: Surface, scene: Scene, place: Rect, live: LiveMatch, loader: AgentLoader
) -> None:
    app, card, driver = scene.app, scene.pen(surface, place), live.driver
    draw_driver(card, driver.name if driver else "", "You drive", app.palette, top=44, step=50)
    if loader.loading:
        draw_spinner(surface, card.at(card.width - 24, 24), card.px(9), TEXT, app.seconds)
    name, status = _status(live, loader)
    card.write(name, 19, bold=True, width=INNER_WIDTH, center=(card.middle, 128))
    card.write(status, 16, FAINT, width=INNER_WIDTH, center=(card.middle, 152))
    other = app.palette.person if driver else app.palette.ai
    swap = "Take control" if driver else "Let the AI drive"
    scene.draw_hint(surface, ("ai", swap), card.at(PADDING, 194), other)
    scene.draw_hint(surface, ("agents", "Choose agent"), card.at(PADDING, 230))
    if driver:
        slower = scene.draw_hint(surface, ("slower", ""), card.at(PADDING, 266))
        scene.draw_hint(surface, ("faster", "Speed"), (slower.right - card.px(6), slower.centery))
    else:
        scene.draw_hint(surface, ("restart", "Restart"), card.at(PADDING, 266))
    scene.draw_hint(surface, ("pause", "Pause"), card.at(PADDING, 302))


def _status(live: LiveMatch, loader: AgentLoader) -> tuple[str, str]:
    if live.driver:
        if live.driver.is_thinking:
            return live.driver.name, f"thinks ahead, at {live.speed:g}×"
        return live.driver.name, f"at {live.speed:g}× speed"
    if live.slow_motion:
        return "Slow motion", "Find your place"
    if loader.loading or not loader.agent:
        return "", "The AI is getting ready" if loader.loading else "No agent is loaded"
    return loader.agent.card.name, "is standing by"


def draw_locators(surface: Surface, board: BoardRenderer, live: LiveMatch, colour: Colour) -> None:
    """Draws rings that close in on each person's piece during slow motion."""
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


NEWS_SECONDS = 3.5  # for which a banner tells of a catch


def hunt_facts(hunt: Hunt, palette: Palette) -> list[tuple[Fact, Colour]]:
    gauge = Gauge("", hunt.points / hunt.target, palette.person)
    return [
        (Fact("Points", str(hunt.points), gauge=gauge), palette.gold),
        (Fact("Needed to win", str(hunt.target)), palette.person),
    ]


def hunt_news(hunt: Hunt, live: LiveMatch) -> str:
    """Say how to win before the first move, and who has just made a catch."""
    state, last = live.state, hunt.catches[-1] if hunt.catches else None
    if not state.moves:
        return f"Stop him, and earn {hunt.target} points. Each catch of yours is {CATCH_POINTS}"
    if not last or state.tick - last.tick > NEWS_SECONDS * live.course.ticks_per_second(state):
        return ""
    if last.points == CATCH_POINTS:
        return f"Your catch! +{last.points}"
    if last.points:
        return f"You closed the trap for {last.catcher}: +{last.points}"
    return f"{last.catcher} caught him. No points for you"


SeatAction = Callable[[Seat, str], str]  # the action that gives a seat's plain one
SEAT_GAP = 12
PEOPLE = {PLAYER: "Player 1", RIVAL: "Player 2"}


def draw_seat_cards(
    surface: Surface,
    play: Scene,
    card: Rect,
    seats: dict[Seat, SeatControl],
    action_of: SeatAction,
    kind: str,
) -> None:
    half = Rect(card.topleft, (card.width, (card.height - play.app.page.px(SEAT_GAP)) // 2))
    _draw_seat(surface, play, seats[PLAYER], half, action_of, kind)
    _draw_seat(surface, play, seats[RIVAL], half.move_to(bottom=card.bottom), action_of, kind)


def _draw_seat(
    surface: Surface,
    play: Scene,
    control: SeatControl,
    place: Rect,
    action_of: SeatAction,
    kind: str,
) -> None:
    seat, live, app, card = control.seat, control.live(), play.app, play.pen(surface, place)
    driver, palette = live.drivers[seat], app.palette
    colour, other = (palette.ai, palette.person) if driver else (palette.person, palette.ai)
    card.panel(16, colour, 0.85, glow=8)
    side = game_ui(live.course.game).side(seat, palette, driver is None)
    card.neon(side.name, 15, side.colour, INNER_WIDTH, center=(card.middle, 22))
    person = PEOPLE[seat_of(action_of(seat, "ai"))[0]]  # people keep their keys, not their seats
    x, heading = 60.0, "AI drives" if driver else person if play.two_people else "You drive"
    icon = driver_icon(driver.name if driver else "", card.px(32), colour)
    rung = ladder_of(live.course.game, seat).get(driver.name) if driver else None
    if driver and rung:
        heading = rung.name
        icon = opponent_picture(live.course.game, seat, driver.name, card.px(46), colour)
    card.put(icon, center=(33, 63))
    card.write(heading, 18, colour, bold=True, midleft=(x, 52))
    if driver:
        words = driver.name if live.attended else f"{live.speed:g}×  {driver.name}"
        words += f"  ·  {kind}" if rung and live.attended else ""
        card.write(words, 15, width=INNER_WIDTH - 38, midleft=(x, 75))
    else:
        for way in DIRECTIONS:
            cap = keycap(app.inputs.label(action_of(seat, way)), card.px(21), FAINT)
            x = card.put(cap, midleft=(x, 76)).right + 3
    if control.loader.loading:
        draw_spinner(surface, card.at(card.width - 22, 52), card.px(8), TEXT, app.seconds)
    swap = action_of(seat, "ai"), "Take control" if driver else "Let the AI drive"
    play.draw_hint(surface, swap, card.at(PADDING, 108), other)
    play.draw_hint(surface, (action_of(seat, "agents"), "Choose agent"), card.at(PADDING, 139))


def draw_markers(surface: Surface, play: Scene, board: BoardRenderer, live: LiveMatch) -> None:
    """Draws labels on the board that tell the two sides apart."""
    px, palette = play.app.page.px, play.app.palette
    for seat, driver in live.drivers.items():
        if not driver:
            live.people[seat].draw_marker(surface, board)
        if live.waiting and (at := board.player if seat == PLAYER else board.rival):
            words = "AI" if driver else PEOPLE[seat] if play.two_people else "You"
            tag = neon(words, px(15), palette.ai if driver else palette.person)
            put(surface, tag, center=(at.x, at.y + board.tile / 2 + px(16)))
