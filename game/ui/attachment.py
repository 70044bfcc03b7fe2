"""Something that rides along with a game in the window, such as a recorder or a side panel."""

from typing import TYPE_CHECKING

from pygame import Rect, Surface

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play


class Attachment:
    """Each Play makes its own, before its first game and its first layout. Hooks are optional."""

    def __init__(self, play: "Play") -> None:
        self.play = play

    @property
    def panel_width(self) -> int:
        """In page units, at the right of the window. The board makes room whenever it changes."""
        return 0

    @property
    def holds_clock(self) -> bool:
        """While true, no tick runs by itself, and a finished game does not show its result."""
        return False

    @property
    def banner(self) -> str:
        """Words over the board, in place of the game's own."""
        return ""

    def new_game(self) -> None:
        """`play.drive` is a new one."""

    def rewound(self) -> None:
        """The same game has jumped to another tick, and `match.state` is a new object."""

    def ticked(self, happened: int) -> None:
        """After every tick, with its events."""

    def press(self, action: str) -> bool:
        """Sees every action first, even after the game has ended. True keeps it from the game."""
        return False

    def release(self, action: str) -> None:
        """The key or button for an action was let go."""

    def update(self, seconds: float) -> None:
        """Once a frame, before the ticks."""

    def draw_over_board(self, surface: Surface) -> None:
        """`play.board` turns tiles into pixels."""

    def draw_over_cards(self, surface: Surface) -> None:
        """`play.layout` tells where they are."""

    def draw_panel(self, surface: Surface, panel: Rect) -> None:
        """Called only while `panel_width` is not 0."""

    def hidden(self) -> None:
        """A menu covers the game, and will get the releases of the keys now held."""

    def leave_game(self) -> None:
        """`play.drive` is about to be replaced or closed, whether or not its game is over."""
