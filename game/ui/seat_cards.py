"""The card that says who drives, in two halves for a game against a rival."""

from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.ui.assets import FAINT, PANEL, TEXT
from neurocade.game.ui.games import CABINETS
from neurocade.game.ui.hud import PADDING
from neurocade.game.ui.inputs import DIRECTIONS, action_of
from neurocade.game.ui.lettering import ARROW_DEGREES, keycap, neon, text
from neurocade.game.ui.notices import draw_spinner
from neurocade.game.ui.paint import lit_picture, picture, plate, put
from neurocade.game.ui.steering import GhostSteering

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play

GAP = 12
PEOPLE = {PLAYER: "Player 1", RIVAL: "Player 2"}


def draw_seat_cards(surface: Surface, play: "Play", card: Rect) -> None:
    half = Rect(card.topleft, (card.width, (card.height - play.app.page.px(GAP)) // 2))
    _draw_seat(surface, play, PLAYER, half)
    _draw_seat(surface, play, RIVAL, half.move_to(bottom=card.bottom))


def _draw_seat(surface: Surface, play: "Play", seat: Seat, card: Rect) -> None:
    app, px, drive, cabinet = play.app, play.app.page.px, play.drive, CABINETS[play.game]
    driver, palette = drive.drivers[seat], app.palette
    colour, other = (palette.ai, palette.person) if driver else (palette.person, palette.ai)
    put(surface, plate(card.size, px(16), PANEL, colour, 0.85, px(8)), center=card.center)
    left, top, width = card.left + px(PADDING), card.top, card.width - 2 * px(PADDING)
    side = cabinet.side(seat, palette, driver is None)
    put(surface, neon(side.name, px(15), side.colour, width), center=(card.centerx, top + px(22)))
    icon = lit_picture("network" if driver else "person", px(30), colour)
    put(surface, icon, center=(left + px(15), top + px(63)))
    x, room = left + px(42), width - px(38)
    person = PEOPLE[seat] if play.two_people else "You drive"
    heading = text("AI drives" if driver else person, px(18), colour, True)
    put(surface, heading, midleft=(x, top + px(52)))
    if driver:
        words = driver.name if drive.attended else f"{drive.speed:g}×  {driver.name}"
        put(surface, text(words, px(15), TEXT, False, room), midleft=(x, top + px(75)))
    else:
        for way in DIRECTIONS:
            cap = keycap(app.inputs.label(action_of(seat, way)), px(21), FAINT)
            x = put(surface, cap, midleft=(x, top + px(76))).right + px(3)
    if play.seats[seat].understudy.loading:
        draw_spinner(surface, (card.right - px(22), top + px(52)), px(8), TEXT, app.seconds)
    swap = action_of(seat, "ai"), "Take control" if driver else "Let the AI drive"
    play.draw_hint(surface, swap, (left, top + px(108)), other)
    play.draw_hint(surface, (action_of(seat, "agents"), "Choose agent"), (left, top + px(139)))


def draw_markers(surface: Surface, play: "Play") -> None:
    """On the board: who is who."""
    _draw_ghost_marker(surface, play)
    board, px, palette = play.board, play.app.page.px, play.app.palette
    for seat, driver in play.drive.drivers.items():
        if play.drive.waiting and (at := board.player if seat == PLAYER else board.rival):
            words = "AI" if driver else PEOPLE[seat] if play.two_people else "You"
            tag = neon(words, px(15), palette.ai if driver else palette.person)
            put(surface, tag, center=(at.x, at.y + board.tile / 2 + px(16)))


def _draw_ghost_marker(surface: Surface, play: "Play") -> None:
    """A ring round the ghost that a person steers, and the turn that it will take when it can."""
    steering, board, colour = play.drive.people[RIVAL], play.board, play.app.palette.person
    if play.drive.drivers[RIVAL] or not isinstance(steering, GhostSteering) or not board.rival:
        return
    pygame.draw.aacircle(surface, colour, board.rival, board.tile * 1.1, max(1, board.tile // 12))
    if steering.wish is not None:
        step = Vector2(steering.wish.step)
        arrow = picture(
            "chevron", board.tile * 3 // 4, colour, ARROW_DEGREES[steering.wish.name.title()]
        )
        put(surface, arrow, center=board.rival + step * board.tile * 1.55)
