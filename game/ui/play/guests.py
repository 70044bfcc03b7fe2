"""What the window adds for somebody else's bot: its colour, its shouts, and saving a position."""

import json
import uuid

from pygame import Rect, Surface, Vector2

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import write_atomically
from neurocade.game.core.paths import saves_folder
from neurocade.game.ui.graphics.assets import PANEL, TEXT
from neurocade.game.ui.graphics.paint import plate, put
from neurocade.game.ui.graphics.pen import fitted
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.menu import Row

SHOUT_SECONDS = 2.5  # for which a shout stays, unless another comes
SHOUT_LETTERS, SHOUT_WIDTH = 80, 340  # the width is in page units


class Guests(PlayExtension):
    """Dresses each agent's piece as the agent asks, and tells what it says and when it is late."""

    def new_game(self) -> None:
        self._shouts: dict[Seat, tuple[str, float]] = {}  # the words, and when they came
        self._has_warned = False

    def rewound(self) -> None:
        self._shouts = {}

    def ticked(self, happened: int) -> None:
        app = self.play.app
        for seat, control in self.play.seats.items():
            agent = control.loader.agent
            if not (agent and self.play.live.drivers[seat]):
                continue
            if words := " ".join(agent.shout.split()):
                self._shouts[seat] = words[:SHOUT_LETTERS], app.seconds
            if agent.conduct and agent.conduct.missed_moves and not self._has_warned:
                self._has_warned = True
                app.warn(f"{agent.name} gave a late or bad answer, so its last move was repeated.")

    def update(self, seconds: float) -> None:
        for seat, driver in self.play.live.drivers.items():
            self.play.board.dress(int(seat == RIVAL), driver.colour if driver else None)

    def draw_over_cards(self, surface: Surface) -> None:
        board = self.play.board
        for seat, (words, since) in self._shouts.items():
            head = board.player if seat == PLAYER else board.rival
            if head and self.play.app.seconds - since < SHOUT_SECONDS:
                self._draw_shout(surface, words, head - Vector2(0, board.tile * 0.6))

    def _draw_shout(self, surface: Surface, words: str, above: Vector2) -> None:
        page, frame = self.play.app.page, self.play.board.frame
        px = page.px
        line = fitted(page, words, 16, TEXT, False, min(px(SHOUT_WIDTH), frame.width - px(20)))
        bubble = Rect(line.get_rect(midbottom=above)).inflate(px(16), px(8)).clamp(frame)
        put(surface, plate(bubble.size, px(10), PANEL, TEXT, 0.8), center=bubble.center)
        put(surface, line, center=bubble.center)


def position_rows(play: Play) -> list[Row]:
    """Make the pause menu's row that saves the position, as a seated bot would be sent it."""
    seats = [seat for seat, driver in play.live.drivers.items() if driver and driver.is_plugin]
    state, name = play.live.match.state, uuid.uuid4().hex[:8]
    views = [play.course.view(state, int(seat == RIVAL)) for seat in seats]
    if not (views and (request := game_ui(play.game).move_request(views[-1], name))):
        return []

    def save() -> None:
        path = saves_folder() / "positions" / f"turn-{state.tick}-{name}.json"
        try:
            write_atomically(path, json.dumps(request, indent=1).encode())
            play.app.tell(f"Saved as {path}")
        except NeurocadeError as error:
            play.app.warn(str(error))

    return [Row("Save the position", save)]
