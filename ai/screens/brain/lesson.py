"""After a death in coach mode: the offer, and the turning point itself."""

from pygame import Rect, Surface

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain.ghost_aims import ghost_aims
from neurocade.ai.screens.brain.overlay import draw_arrows, draw_path
from neurocade.ai.screens.brain.panel import PANEL_WIDTH, Panel
from neurocade.ai.screens.brain.thought import Mind, Thought, network_thought
from neurocade.ai.screens.brain.turning_point import TurningPoint
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.ui.graphics.assets import FAINT, PANEL, TEXT
from neurocade.game.ui.graphics.lettering import neon, paragraph
from neurocade.game.ui.graphics.paint import plate, put
from neurocade.game.ui.play import hud
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.spec import board_for
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import Scene

TRAIL = 24  # cells shown of the agent's way out


def _own_words(point: TurningPoint) -> str:
    return "stood still" if point.own_move is None else f"went {point.own_move.name.lower()}"


def _ago(point: TurningPoint) -> str:
    return "At the last move" if point.moves_ago == 1 else f"{point.moves_ago} moves before the end"


class Offer(MenuScene):
    title, title_y = "Coach", 204
    floats = True
    column = (310, 384, 340, 120)
    hints = (("confirm", "Select"), ("back", "Carry on"))

    def __init__(self, play: Play, coach: Mind, point: TurningPoint) -> None:
        super().__init__(play.app)
        self._play, self._coach, self.point = play, coach, point

    def rows(self) -> list[Row]:
        return [
            Row("Show me", self._show, lit=True, colour=self.app.palette.ai),
            Row("Carry on", self.app.pop),
        ]

    def draw_behind(self, surface: Surface) -> None:
        page, point = self.app.page, self.point
        self.draw_panel(surface, 240, 150, 480, 376)
        words = (
            f"{_ago(point)}, you {_own_words(point)}. {self._coach.card.name} would have gone "
            f"{point.better_move.name.lower()}, and lived."
        )
        put(surface, paragraph(words, page.px(21), TEXT, page.px(420)), center=page.at(480, 306))

    def _show(self) -> None:
        self.app.restack([*self.app.scenes[:-1], Lesson(self._play, self._coach, self.point)])


class Lesson(Scene):
    """The game is untouched until the person chooses to go on from here."""

    def __init__(self, play: Play, coach: Mind, point: TurningPoint) -> None:
        super().__init__(play.app)
        self._play, self.point, self.game = play, point, play.game
        self._panel, self._mind = Panel(self), Mind(coach.card, coach.controller)
        self._mind.trace = coach.trace.copy()
        course = play.live.match.course
        self._view = view = course.view(point.state)
        if isinstance(coach.controller, NetworkPlayer):
            thought = network_thought(coach.controller, view)
        else:
            thought = Thought(view, point.better_move, path=point.plan)
        self._mind.take(thought, course.ticks_per_second(point.state))
        rival = play.live.match.drivers.get(RIVAL)
        self._aims = ghost_aims(point.state, course.level, rival) if play.game == "pacman" else []

    @property
    def caption(self) -> str:
        return "the turning point"

    def lay_out(self) -> None:
        page = self.app.page
        room = page.window.move_to(width=page.size[0] - page.px(PANEL_WIDTH))
        self._layout, self._room = hud.HudLayout(page, room), page.window.move_to(left=room.right)
        self._board = board_for(self._play.course, self._layout.board_area, self.app.palette)

    def press(self, action: str) -> None:
        if action not in ("confirm", "ai", "restart"):
            super().press(action)
            return
        self.app.pop()
        self._play.rewind(int(self.point.state.tick))
        if action == "restart":
            self._play.press(FREEZE)
        else:
            self._play.seats[PLAYER].swap()

    def update(self, seconds: float) -> None:
        self._board.seconds += seconds

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        board, point, palette = self._board, self.point, self.app.palette
        board.draw_game(surface, point.state, 1)
        draw_path(surface, board, point.better_trail[:TRAIL], palette.ai)
        draw_path(surface, board, point.own_trail, palette.person)
        shades = self._mind.shades()
        draw_arrows(surface, board, self._view, shades, point.better_move, palette.ai)
        if (own := point.own_move) is not None:
            draw_arrows(surface, board, self._view, {own: 1}, own, palette.person)
        self._draw_card(
            surface, self._layout.cards(board.frame)[1].move_to(centery=board.frame.centery)
        )
        self._panel.draw(surface, self._room, "Coach", self._mind, self._aims, [])

    def _draw_card(self, surface: Surface, card: Rect) -> None:
        px, palette, point = self.app.page.px, self.app.palette, self.point
        put(
            surface, plate(card.size, px(16), PANEL, palette.gold, 0.85, px(12)), center=card.center
        )
        width, left = card.width - px(32), card.left + px(18)
        sign = neon("Turning point", px(20), palette.gold, width)
        put(surface, sign, center=(card.centerx, card.top + px(36)))
        lines = (
            (68, _ago(point), 15, FAINT),
            (104, f"You {_own_words(point)}.", 19, palette.person),
            (138, f"The coach goes {point.better_move.name.lower()}, and lives.", 19, palette.ai),
        )
        for y, words, size, colour in lines:
            sprite = paragraph(words, px(size), colour, width)
            put(surface, sprite, midtop=(card.centerx, card.top + px(y)))
        self.draw_hint(
            surface, ("confirm", "Let it play on"), (left, card.top + px(230)), palette.ai
        )
        self.draw_hint(
            surface, ("restart", "Try it yourself"), (left, card.top + px(266)), palette.person
        )
        self.draw_hint(surface, ("back", "Back"), (left, card.top + px(302)))
