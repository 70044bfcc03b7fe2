"""A duel's rounds: the first to win three takes the match."""

from typing import NamedTuple

from neurocade.game.controller import PLAYER, RIVAL, Seat

WINS_NEEDED = 3
TITLE = "Best of five"


class Round(NamedTuple):
    """A finished game of a series. A draw has no winner, and counts for nobody."""

    winner: Seat | None
    is_unaided: bool


class Series:
    """The rounds so far. The one on the board counts only while it is over."""

    def __init__(self) -> None:
        self._earlier: list[Round] = []
        self.latest: Round | None = None

    @property
    def rounds(self) -> list[Round]:
        return [*self._earlier, *filter(None, [self.latest])]

    def wins(self, seat: Seat) -> int:
        return sum(each.winner == seat for each in self.rounds)

    @property
    def winner(self) -> Seat | None:
        seats: tuple[Seat, ...] = PLAYER, RIVAL
        return next((seat for seat in seats if self.wins(seat) >= WINS_NEEDED), None)

    @property
    def tally(self) -> str:
        return f"{self.wins(PLAYER)}-{self.wins(RIVAL)}"

    def next_round(self) -> None:
        """After a match has been won, another begins."""
        self._earlier, self.latest = [] if self.winner else self.rounds, None
