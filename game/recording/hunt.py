"""The result of a person who steers one member of the rival team, as in Be the ghost."""

from typing import NamedTuple

CATCH_POINTS, TRAP_POINTS = 200, 100


class Catch(NamedTuple):
    """One life that the player lost, and what the person in the rival's seat earned by it."""

    tick: int
    catcher: str  # the name of the member that made it
    points: int  # CATCH_POINTS, TRAP_POINTS or 0


class Hunt(NamedTuple):
    """The catches of a game so far, and whether they make it the person's win."""

    catches: list[Catch]
    lives: int  # that the player began with
    has_stopped_player: bool  # who has lost the last of them

    @property
    def points(self) -> int:
        return sum(catch.points for catch in self.catches)

    @property
    def target(self) -> int:
        """A win takes more than half of the points that the player's lives are worth."""
        return self.lives * CATCH_POINTS // 2 + TRAP_POINTS

    @property
    def has_won(self) -> bool:
        return self.has_stopped_player and self.points >= self.target
