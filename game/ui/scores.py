"""High scores: one table for each level and settings, with AI help kept apart."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel, ConfigDict, Field

from neurocade.game.core.paths import saves_folder
from neurocade.game.spec import Course
from neurocade.game.ui.games import CABINETS
from neurocade.game.ui.lettering import printable
from neurocade.game.ui.stored import VERSION, Stored, StoredFile

PLACES = 10


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str
    level: str
    digest: str  # of the level's rows: an edited level, or a namesake, is another level
    settings: str

    @classmethod
    def of(cls, course: Course, rivals: Sequence[str] = ()) -> "Table":
        digest = hashlib.sha256("\n".join(course.level.rows).encode()).hexdigest()[:12]
        name, settings = printable(course.level.name), CABINETS[course.game].settings(course)
        if rivals:
            settings += f", against {' and '.join(map(printable, sorted(rivals)))}"
        return cls(game=course.game, level=name, digest=digest, settings=settings)


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    table: Table
    score: int = Field(ge=0, lt=10**15)
    initials: str
    agents: tuple[str, ...]  # those that drove; none for a person's own score
    day: date


class _Entries(Stored):
    entries: list[Entry]  # oldest first


def _ranked(entries: list[Entry], table: Table, assisted: bool) -> list[Entry]:
    alike = [entry for entry in entries if entry.table == table and bool(entry.agents) == assisted]
    return sorted(alike, key=lambda entry: -entry.score)


class Scores:
    def __init__(self, warn: Callable[[str], None]) -> None:
        empty = _Entries(version=VERSION, entries=[])
        self.file = StoredFile(saves_folder() / "scores.json", empty, warn)

    def tables(self) -> list[Table]:
        """The one played last comes first."""
        return list(dict.fromkeys(entry.table for entry in reversed(self.file.content.entries)))

    def top(self, table: Table, assisted: bool) -> list[Entry]:
        return _ranked(self.file.content.entries, table, assisted)[:PLACES]

    def best(self, table: Table, assisted: bool) -> int:
        return max((entry.score for entry in self.top(table, assisted)), default=0)

    def place(self, table: Table, assisted: bool, score: int) -> int | None:
        """Where a score would stand, counting from 1, if it makes the table."""
        place = 1 + sum(entry.score >= score for entry in self.top(table, assisted))
        return place if score > 0 and place <= PLACES else None

    def add(self, entry: Entry) -> None:
        def change(stored: _Entries) -> None:
            stored.entries.append(entry)
            ranked = _ranked(stored.entries, entry.table, bool(entry.agents))
            for beaten in ranked[PLACES:]:
                stored.entries.remove(beaten)

        self.file.update(object(), change)  # no entry stands in for another


@dataclass
class Result:
    """A finished game. However the player leaves it, it enters the table once."""

    table: Table
    score: int
    agents: list[str]
    kept: bool = False

    def keep(self, scores: Scores, initials: str) -> None:
        if not self.kept and scores.place(self.table, bool(self.agents), self.score):
            table, agents, day = self.table, tuple(self.agents), date.today()
            entry = Entry(table=table, score=self.score, initials=initials, agents=agents, day=day)
            scores.add(entry)
        self.kept = True
