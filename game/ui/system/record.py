"""The player's record: a rating on each ladder, wins and losses, and the match in progress."""

import hashlib
import os
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.files import stamp_of
from neurocade.game.core.paths import saves_folder
from neurocade.game.games import GAMES
from neurocade.game.ladder import Opponent, ladder_of, win_chance
from neurocade.game.spec import find_game
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.storage import Stored, StoredFile

VERSION = 1
# Elo's K. A rating moves fast until the player has met both wins and losses, and then settles.
FIRST_SWING, LEAST_SWING = 200, 32
LOWEST = 100  # no loss takes a rating below this

Rating = Annotated[int, Field(ge=-100_000, le=100_000)]
Count = Annotated[int, Field(ge=0, lt=10**9)]


class Ladder(NamedTuple):
    """A kind of game against the AI. Each has its own opponents, and the player's own rating."""

    game: str
    seat: Seat = RIVAL  # the opponent's

    @property
    def own_seat(self) -> Seat:
        return PLAYER if self.seat == RIVAL else RIVAL

    @property
    def title(self) -> str:
        return find_game(self.game).title if self.seat == RIVAL else game_ui(self.game).rival_title

    @property
    def opponents(self) -> dict[str, Opponent]:
        return ladder_of(self.game, self.seat)

    def name_of(self, opponent: str) -> str:
        """Return what the screens call a difficulty, or one of the player's own agents."""
        if opponent in self.opponents:
            return self.opponents[opponent].name
        if "://" in opponent:
            return opponent.partition("://")[2]
        path = Path(opponent.removesuffix(".safetensors"))
        return (path.parent.name if path.name == "best" else path.name) or opponent


def all_ladders() -> list[Ladder]:
    ladders = [Ladder(game, seat) for seat in (RIVAL, PLAYER) for game in GAMES]
    return [ladder for ladder in ladders if ladder.opponents]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class HeadToHead(_Part):
    """The matches that the player has won and lost."""

    wins: Count = 0
    losses: Count = 0

    def add(self, has_won: bool) -> None:
        self.wins += has_won
        self.losses += not has_won


class OpenMatch(_Part):
    """A match that counts, and has begun. It stays open until it is won, lost or given up."""

    id: str = Field(default_factory=lambda: uuid.uuid4().hex, pattern="^[0-9a-f]{32}$")
    opponent: str
    rating: Rating | None  # the opponent's, as the match began; None if it has none
    rounds: list[Seat | None] = []  # who won each finished round of a duel
    played: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))  # most recently

    @property
    def position(self) -> Path:
        """This file holds the recording of the round in play, once that has begun."""
        return saves_folder() / "matches" / f"{self.id}-{len(self.rounds) + 1}.replay"


@lru_cache(maxsize=64)
def _digest(file: Path, stamp: object) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


class MeasuredFile(_Part):
    """A guest's file as it was when the guest got its rating."""

    path: str
    digest: str

    @classmethod
    def of(cls, file: Path) -> "MeasuredFile | None":
        """Return None if the file cannot be read."""
        try:
            digest = _digest(file, stamp_of(file))
        except (OSError, ValueError):
            return None
        return cls(path=str(file.absolute()), digest=digest)

    @property
    def has_changed(self) -> bool:
        """A file that has gone may only have moved with the saves folder, so it counts as kept."""
        return os.path.isfile(self.path) and MeasuredFile.of(Path(self.path)) != self


class LadderRecord(_Part):
    """All that is kept of the player's games on one ladder."""

    rating: Rating
    rated: HeadToHead = HeadToHead()  # against all the opponents that had a rating
    against: dict[str, HeadToHead] = {}  # by difficulty, or by the agent's name
    guests: dict[str, Rating | None] = {}  # the player's own opponents, the newest last
    measured: dict[str, MeasuredFile] = {}  # by guest, for those that have a file
    chosen: str = ""  # the opponent that the screen offers
    match: OpenMatch | None = None

    def change(self, other: int | None, has_won: bool) -> int:
        """Return the points that a result against an opponent of this rating adds or takes."""
        if other is None:
            return 0
        swing = max(LEAST_SWING, FIRST_SWING / (1 + min(self.rated.wins, self.rated.losses) / 2))
        points = max(1, round(swing * abs(has_won - win_chance(self.rating, other))))
        return points if has_won else -min(points, max(0, self.rating - LOWEST))

    def close_match(self, has_won: bool | None) -> None:
        """Count the open match. With None, it is called off and counts for nothing."""
        match, self.match = self.match, None
        if match is None or has_won is None:
            return
        self.against.setdefault(match.opponent, HeadToHead()).add(has_won)
        self.rating += self.change(match.rating, has_won)
        if match.rating is not None:
            self.rated.add(has_won)


class _Ladders(Stored):
    ladders: dict[str, dict[Seat, LadderRecord]]  # by game, and by the opponent's seat


def _beginner(ladder: Ladder) -> LadderRecord:
    return LadderRecord(rating=min(each.rating for each in ladder.opponents.values()))


class PlayerRecord:
    """Reads and writes the file record.json."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        empty = _Ladders(version=VERSION, ladders={})
        self.file = StoredFile(saves_folder() / "record.json", empty, warn)
        # The plug-ins and addresses that the player has agreed to in this run, by their stored
        # names. An address has its password here, and never in the file.
        self.confirmed: dict[str, str] = {}

    def on(self, ladder: Ladder) -> LadderRecord:
        return self.file.content.ladders.get(ladder.game, {}).get(ladder.seat) or _beginner(ladder)

    def rating_of(self, ladder: Ladder, opponent: str) -> int | None:
        """A guest has none until it is measured, nor once its file has changed."""
        if rung := ladder.opponents.get(opponent):
            return rung.rating
        record = self.on(ladder)
        is_stale = opponent in record.measured and record.measured[opponent].has_changed
        return None if is_stale else record.guests.get(opponent)

    def best_match(self, ladder: Ladder) -> Opponent:
        """Find the opponent that the player should beat most nearly half the time."""
        rating = self.on(ladder).rating
        return min(ladder.opponents.values(), key=lambda each: abs(each.rating - rating))

    def choose(self, ladder: Ladder, opponent: str) -> None:
        """Remember the opponent. One that is not on the ladder joins the guests."""

        def change(record: LadderRecord) -> None:
            record.chosen = opponent
            if opponent not in ladder.opponents:
                record.guests.setdefault(opponent, None)

        self._update(ladder, change)

    def rate_guest(
        self, ladder: Ladder, guest: str, rating: int, file: MeasuredFile | None
    ) -> None:
        def change(record: LadderRecord) -> None:
            record.guests[guest] = rating
            record.measured |= {guest: file} if file else {}

        self._update(ladder, change)

    def remove_guest(self, ladder: Ladder, guest: str) -> None:
        """The wins and losses against it stay, in case it comes back."""
        self._update(ladder, lambda record: record.guests.pop(guest, None))

    def open_match(self, ladder: Ladder, match: OpenMatch) -> None:
        """If another copy of the game has a match open on this ladder, that one is lost."""

        def change(record: LadderRecord) -> None:
            record.close_match(has_won=False)
            record.match = match

        self._update(ladder, change)

    def keep_match(self, ladder: Ladder, match: OpenMatch) -> None:
        """Note how an open match stands now."""
        latest = match.model_copy(update={"played": datetime.now(UTC)})
        self._update_match(ladder, match, lambda record: setattr(record, "match", latest))

    def close_match(self, ladder: Ladder, match: OpenMatch, has_won: bool | None) -> None:
        self._update_match(ladder, match, lambda record: record.close_match(has_won))

    def _update_match(
        self, ladder: Ladder, match: OpenMatch, change: Callable[[LadderRecord], object]
    ) -> None:
        """A match that another copy of the game has closed stays closed, so it counts once."""

        def change_if_open(record: LadderRecord) -> None:
            if record.match and record.match.id == match.id:
                change(record)

        self._update(ladder, change_if_open)

    def _update(self, ladder: Ladder, change: Callable[[LadderRecord], object]) -> None:
        def change_file(stored: _Ladders) -> None:
            seats = stored.ladders.setdefault(ladder.game, {})
            change(seats.setdefault(ladder.seat, _beginner(ladder)))

        self.file.update(object(), change_file)
