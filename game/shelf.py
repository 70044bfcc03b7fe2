"""What the window knows of agents. It is handed a shelf, so that `game` never imports `ai`."""

from dataclasses import dataclass
from typing import Protocol

from game.controller import PLAYER, Controller, Seat


@dataclass(frozen=True)
class AgentCard:
    name: str
    algorithm: str
    strength: str  # one measured line of text, or "" if it was never measured
    shipped: bool
    searches: bool = False  # looks ahead by simulating the game
    problem: str = ""  # why a damaged file cannot play


class Shelf(Protocol):
    """Every method may read files, so the window calls them off the frame thread.

    In a Snake duel, list the rival seat's agents for either snake.
    """

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """Every agent that fits the game, and the damaged files."""

    def strongest(self, game: str, seat: Seat = PLAYER) -> str:
        """The name of the strongest shipped agent."""

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[AgentCard, Controller]:
        """By name, `latest` or path. A damaged file, or another game's, raises NeurocadeError."""
