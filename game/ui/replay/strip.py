"""The timeline under a recording: who drove when, each death and cleared board, and the place."""

import pygame
from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.ui.assets import FLOOR, WHITE, Colour, Palette, mix
from neurocade.game.ui.page import Page
from neurocade.game.ui.paint import blank, picture, put
from neurocade.game.ui.replay.playback import Playback

PLAYER_BAND, RIVAL_BAND, MARK = 12, 4, 14  # page units


class Strip:
    def __init__(self, playback: Playback, page: Page, place: Rect, palette: Palette) -> None:
        """`place` has room for the marks above the bands."""
        self._playback, self._page, self._palette, self.place = playback, page, palette, place
        self._top = place.top + page.px(MARK + 6)
        self._behind, self._ahead = self._bands(0), self._bands(0.6)
        self._marks = {self._x(tick): event for tick, event in playback.timeline.landmarks}

    def seconds_at(self, x: int) -> float:
        return (x - self.place.left) / self.place.width * self._playback.clock.length

    def draw(self, surface: Surface) -> None:
        px, x, left = self._page.px, self._x(self._playback.tick), self.place.left
        put(surface, self._ahead, topleft=(left, self._top))
        behind = self._behind.subsurface(0, 0, x - left, self._behind.height)
        put(surface, behind, topleft=(left, self._top))
        for at, event in self._marks.items():
            died = event & events.DIED
            colour = self._palette.warning if died else self._palette.gold
            mark = picture("cross" if died else "flag", px(MARK), colour)
            put(surface, mark, midtop=(at, self.place.top))
        centre = x, self._top + px(PLAYER_BAND) // 2
        pygame.draw.aacircle(surface, FLOOR, centre, px(12))
        pygame.draw.aacircle(surface, WHITE, centre, px(9))

    def _x(self, tick: int) -> int:
        clock = self._playback.clock
        share = clock.seconds_at(tick) / clock.length if clock.length else 0
        return self.place.left + round(share * self.place.width)

    def _bands(self, dimmed: float) -> Surface:
        px, width = self._page.px, self.place.width
        rows: dict[Seat, tuple[int, int]] = {
            PLAYER: (0, px(PLAYER_BAND)),
            RIVAL: (px(PLAYER_BAND + 3), px(RIVAL_BAND)),
        }
        sheet = blank((width, sum(rows[RIVAL])))
        for tick, seat, agent in self._playback.timeline.stints:  # each covers the one before
            colour: Colour = self._palette.ai if agent else self._palette.person
            x, (y, height) = self._x(tick) - self.place.left, rows[seat]
            sheet.fill(mix(colour, FLOOR, dimmed), (x, y, width, height))
            sheet.fill(FLOOR, (x, y, px(2) if x else 0, height))
        return sheet
