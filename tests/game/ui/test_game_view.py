"""GameView and Pen, on which the screens that show a game are built."""

import pytest
from pygame import Rect, Surface, image

from neurocade.game.agents import RandomController
from neurocade.game.ui.graphics.assets import WHITE, palette_named
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.widgets.game_view import GameView
from tests.game.recording.games import course_of

AREA, NEON = Rect(0, 0, 320, 240), palette_named("neon")


@pytest.fixture(autouse=True)
def fonts(arcade):
    arcade()


def playing(level):
    live = LiveMatch(course_of("snake", f"snake.level={level}"), 1)
    live.hand_to(RandomController())
    return live


def test_a_view_keeps_its_board_until_the_course_or_the_layout_changes():
    view = GameView(playing("20x20"))
    view.lay_out(AREA, NEON)
    board = view.board
    view.show(playing("20x20"))
    view.lay_out(AREA.copy(), NEON)
    assert view.board is board
    view.show(playing("20x10"))
    assert view.board.rect.width == 2 * view.board.rect.height
    view.lay_out(AREA.move(40, 0), NEON)
    assert view.board.frame.centerx == 200


def test_at_speed_0_only_the_effects_move():
    view = GameView(playing("40x40"))
    view.lay_out(AREA, NEON)
    view.update(0.1, speed=0)
    assert (view.game.state.tick, view.board.seconds) == (0, 0.1)
    view.update(0.1)
    assert (view.game.state.tick, view.board.seconds) == (1, 0.2)


def test_overlays_are_drawn_over_a_game_and_not_over_a_bare_level():
    view, surface = GameView(playing("8x8")), Surface(AREA.size, 0, 32)
    view.lay_out(AREA, NEON)
    view.draw(surface, lambda sheet: sheet.fill((255, 255, 255)))
    assert set(image.tobytes(surface, "RGB")) == {255}
    view.show_level(view.course)
    view.draw(surface, lambda sheet: sheet.fill((255, 255, 255)))
    assert surface.get_at(AREA.center)[:3] != (255, 255, 255)


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (960, 1080), (1919, 1001)])
def test_a_pen_works_in_page_units_from_the_corner_of_its_part(size):
    page = Page(size)
    card = Pen(Surface(size, 0, 32), page).part(100, 200, 300, 60)
    assert card.at(30, 40) == pytest.approx(page.at(130, 240), abs=1)
    assert card.at(*card.centre) == card.area.center
    line = card.write("far too many words " * 9, 20, midleft=(0, 30))
    assert (line.left, line.centery) == pytest.approx((0, 30), abs=2) and 250 < line.width < 302


@pytest.mark.parametrize(("share", "filled"), [(0, 0), (0.25, 60), (7, 240)])
def test_a_gauge_is_filled_by_its_share(share, filled):
    surface = Surface((960, 720), 0, 32)
    Pen(surface, Page(surface.size)).part(0, 0, 240, 10).gauge(share, WHITE)
    lit = sum(surface.get_at((x, 5))[:3] == WHITE for x in range(960))
    assert lit == pytest.approx(filled, abs=2)
