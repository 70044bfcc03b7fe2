"""What the player has achieved: medals, daily games, and wins from before the ladder."""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import count

from pydantic import BaseModel, ConfigDict, Field

from neurocade.game.controller import Seat
from neurocade.game.core.paths import saves_folder
from neurocade.game.ui.system.storage import VERSION, Stored, StoredFile


class Award(BaseModel):
    """The best attempt at one challenge."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    medal: int = Field(ge=1, le=3)  # bronze, silver or gold
    figure: float = Field(allow_inf_nan=False)


class _Achievements(Stored):
    awards: dict[str, Award]  # by the challenge's name
    days: dict[str, dict[date, int]]  # by game: the best score of each daily game
    # By game, the person's seat and the difficulty. Those opponents were before the ladder's.
    wins: dict[str, dict[Seat, dict[str, int]]]


class Achievements:
    """Reads and writes the file progress.json."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        empty = _Achievements(version=VERSION, awards={}, days={}, wins={})
        self.file = StoredFile(saves_folder() / "progress.json", empty, warn)

    def award(self, challenge: str) -> Award | None:
        return self.file.content.awards.get(challenge)

    def add_award(self, challenge: str, award: Award, lower_is_better: bool) -> None:
        def merit(each: Award) -> tuple[int, float]:
            return each.medal, -each.figure if lower_is_better else each.figure

        def change(stored: _Achievements) -> None:
            stored.awards[challenge] = max(stored.awards.get(challenge, award), award, key=merit)

        self.file.update(object(), change)

    def days(self, game: str) -> dict[date, int]:
        return self.file.content.days.get(game, {})

    def add_day(self, game: str, day: date, score: int) -> None:
        """Keep a daily game's score. One with no points earns no day of the streak."""

        def change(stored: _Achievements) -> None:
            days = stored.days.setdefault(game, {})
            days[day] = max(days.get(day, 0), score)

        if score:
            self.file.update(object(), change)

    def streak(self, game: str, today: date) -> int:
        """Count the days in a row with a daily score. Today's may still be to come."""
        days = self.days(game)
        last = today if today in days else today - timedelta(1)
        return next(length for length in count() if last - timedelta(length) not in days)

    def longest_streak(self, game: str) -> int:
        longest = length = before = 0
        for day in sorted(day.toordinal() for day in self.days(game)):
            length, before = length + 1 if day == before + 1 else 1, day
            longest = max(longest, length)
        return longest

    def wins(self, game: str, seat: Seat, difficulty: str) -> int:
        """Count the wins against the old easy, medium or hard. No new ones are added."""
        return self.file.content.wins.get(game, {}).get(seat, {}).get(difficulty, 0)
