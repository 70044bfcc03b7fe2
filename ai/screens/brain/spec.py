"""BrainSpec: all that the brain view may know about a game. It is the `SPEC` in its brain.py."""

from functools import cache
from typing import Any, NamedTuple

from pygame import Surface, Vector2

from neurocade.ai.screens.brain.drawing import Cell, Sheet
from neurocade.ai.screens.brain.ground import Ground
from neurocade.game.agents import AgentCard
from neurocade.game.games import optional_ai_part
from neurocade.game.ui.graphics.assets import Palette
from neurocade.game.ui.graphics.board import BoardRenderer


class RivalNote(NamedTuple):
    """What one of the player's opponents is doing."""

    mode: str  # one word to show over it, or ""
    words: str
    target: Cell | None = None  # it may lie off the level


class BrainSpec:
    """A game with no brain.py gets these defaults, in which a move takes one tick."""

    moves_take_time = False  # a move lasts many ticks, and its arrows stay while it does

    def shows_move(self, view: Any, state: Any) -> bool:
        """Whether a move that was chosen in `view` is drawn on the board in this later state."""
        return True

    def arrow_place(self, board: BoardRenderer, view: Any) -> tuple[Vector2, float, float]:
        """Place the arrows for `draw_arrows`: by default, on the cells that the moves lead to."""
        return Vector2(board.pixel(*view.position)), 0.9, 1

    def trail(self, level: Any, cells: list[Cell]) -> list[Cell]:
        """Fill any gaps in a line of play, which has a cell only for each choice."""
        return cells

    def ground(self, state: Any, level: Any, palette: Palette) -> Ground | None:
        """Tell who holds which ground in a game with a rival, if the game has such a notion."""
        return None

    def actor_name(self, actor: int) -> str:
        """Name a member of a team, so that the panel can say whose choice it shows."""
        return ""

    def planner_method(self, card: AgentCard) -> str:
        """Say how an agent that has a `path` found it."""
        return "It searches ahead, and follows the best path that it finds."

    def plan_facts(self, view: Any, path: list[Cell]) -> list[tuple[int, str]]:
        """List the counts to show beside the path's length, each with its caption."""
        return []

    def draw_plan_details(self, sheet: Sheet, view: Any, details: Any, top: float) -> None:
        """Draw an explanation's details, from `top` down to the end of the sheet."""

    def warm_up(self, state: Any, level: Any) -> None:
        """Compile the kernels that `rival_notes` calls. This runs in a background thread."""

    def rival_notes(self, state: Any, level: Any, driver: str | None) -> list[RivalNote]:
        """`driver` is the name of whoever has the rival's seat, if anybody has."""
        return []

    def draw_notes(
        self, surface: Surface, board: BoardRenderer, state: Any, notes: list[RivalNote]
    ) -> None:
        """Draw the notes on the board."""

    def list_notes(self, sheet: Sheet, notes: list[RivalNote], top: float) -> None:
        """List the notes in the panel, from `top` down to the end of the sheet."""


@cache
def brain_spec(game: str) -> BrainSpec:
    return optional_ai_part(game, "brain", BrainSpec())
