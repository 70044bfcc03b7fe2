"""A race's table, live and final."""

from pygame import Rect, Surface

from neurocade.game.ui.assets import FAINT, RULE, TEXT, Colour, Palette
from neurocade.game.ui.lettering import text
from neurocade.game.ui.page import Page
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.race.track import Lane, Track

PLACES = ("1st", "2nd", "3rd", "4th")
BAR_STEPS = 120  # so that a growing bar needs few sprites


def lane_colour(palette: Palette, lane: Lane) -> Colour:
    return palette.person if lane.is_person else palette.ai


def _lives(lane: Lane) -> str:
    lives = int(getattr(lane.drive.match.state, "lives", 0))
    return {0: "", 1: "1 life"}.get(lives, f"{lives} lives")


def draw_standings(
    surface: Surface, page: Page, palette: Palette, track: Track, area: Rect
) -> None:
    px, standings = page.px, track.standings()
    best, height = max(1, *(lane.score for lane in track.lanes)), area.height // len(standings)
    bar = Rect(area.left + px(250), 0, area.width - px(450), px(10))
    for row, (place, _, lane) in enumerate(standings):
        y, colour = area.top + row * height + height // 2, lane_colour(palette, lane)
        ink = palette.gold if place == 1 and lane.score else TEXT
        put(surface, text(PLACES[place - 1], px(18), ink, True), midleft=(area.left, y))
        name = text(lane.name, px(18), colour, True, px(190))
        put(surface, name, midleft=(area.left + px(48), y))
        put(surface, plate(bar.size, px(5), RULE, RULE, 0.6), midleft=(bar.left, y))
        if lane.score:
            width = max(bar.height, bar.width * (BAR_STEPS * lane.score // best) // BAR_STEPS)
            put(surface, plate((width, bar.height), px(5), colour, colour), midleft=(bar.left, y))
        put(surface, text(f"{lane.score:,}", px(18), ink, True), midright=(bar.right + px(84), y))
        put(surface, text(lane.fate or _lives(lane), px(15), FAINT), midright=(area.right, y))
