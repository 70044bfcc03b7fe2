"""A duel's rounds: the first to win three takes the match."""

import re
from collections.abc import Sequence

from neurocade.game.controller import PLAYER, RIVAL, Seat

WINS_NEEDED = 3
TITLE = "Best of five"
_OCCASION = re.compile("a match at ([0-2])-([0-2])")


class Series:
    """A series lists the winner of each round, or None for a draw, which counts for nobody."""

    def __init__(self, earlier: Sequence[Seat | None] = ()) -> None:
        self._earlier = list(earlier)  # the rounds before the one on the board
        self.rounds = list(earlier)

    @classmethod
    def from_occasion(cls, occasion: str) -> "Series | None":
        """Make the series that a saved round belongs to, unless that was its first."""
        if not (wins := _OCCASION.fullmatch(occasion)):
            return None
        seats: list[Seat] = [PLAYER, RIVAL]
        return cls(seats[:1] * int(wins[1]) + seats[1:] * int(wins[2]))

    @property
    def occasion(self) -> str:
        """A later round's recording says how the match stood before it, so that it can go on."""
        wins = self._earlier.count(PLAYER), self._earlier.count(RIVAL)
        return "a match at {}-{}".format(*wins) if any(wins) else ""

    def wins(self, seat: Seat) -> int:
        return self.rounds.count(seat)

    @property
    def winner(self) -> Seat | None:
        seats: tuple[Seat, ...] = PLAYER, RIVAL
        return next((seat for seat in seats if self.wins(seat) >= WINS_NEEDED), None)

    @property
    def tally(self) -> str:
        return f"{self.wins(PLAYER)}-{self.wins(RIVAL)}"

    def end_round(self, winner: Seat | None) -> None:
        self.rounds = [*self._earlier, winner]

    def reopen_round(self) -> None:
        """The round on the board counts only while it is over."""
        self.rounds = list(self._earlier)

    def next_round(self) -> None:
        """After a match has been won, another begins."""
        self._earlier = [] if self.winner else self.rounds
        self.reopen_round()
