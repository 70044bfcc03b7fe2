"""What played games leave behind: high scores and recordings."""

import hashlib
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import shareable_name
from neurocade.game.core.paths import saves_folder
from neurocade.game.ladder import ladder_of
from neurocade.game.match import Match
from neurocade.game.recording.best import OwnGame, best_game
from neurocade.game.recording.file import Recording, load_recording, record
from neurocade.game.recording.library import Entry, Library, Slot
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.lettering import printable
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.jobs import Jobs
from neurocade.game.ui.system.storage import Stored, StoredFile

PLACES = 10
VERSION = 2  # 1 had neither `moves` nor `recording`
AGENT_INITIALS = "AI"  # for a game that no person played


class Table(BaseModel):
    """Identifies a high-score table: there is one for each level and settings."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str
    level: str
    digest: str  # of the level's rows: an edited level has a table of its own
    settings: str

    @classmethod
    def of(cls, course: Course, rivals: Sequence[str] = ()) -> "Table":
        digest = hashlib.sha256("\n".join(course.level.rows).encode()).hexdigest()[:12]
        name, settings = printable(course.level.name), game_ui(course.game).score_key(course)
        if rivals:
            # A bare difficulty is the name of an older opponent, whose tables stay apart.
            titles = {name: each.title for name, each in ladder_of(course.game).items()}
            names = sorted(titles.get(name) or shareable_name(name) for name in rivals)
            settings += f", against {' and '.join(map(printable, names))}"
        return cls(game=course.game, level=name, digest=digest, settings=settings)


class ScoreEntry(BaseModel):
    """One high score."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    table: Table
    score: int = Field(ge=0, lt=10**15)
    initials: str
    agents: tuple[str, ...]  # those that drove; none for a person's own score
    day: date
    moves: int | None = Field(default=None, ge=0)  # of a game that was won
    recording: str = ""  # its file's name

    @property
    def merit(self) -> tuple[int, float]:
        """Of two won games with one score, the quicker ranks first."""
        return self.score, -(math.inf if self.moves is None else self.moves)


class _Entries(Stored):
    entries: list[ScoreEntry]  # oldest first


def _ranked(entries: list[ScoreEntry], table: Table, assisted: bool) -> list[ScoreEntry]:
    alike = [entry for entry in entries if entry.table == table and bool(entry.agents) == assisted]
    return sorted(alike, key=lambda entry: entry.merit, reverse=True)


class Scores:
    """The high scores. Those with AI help are ranked apart."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        empty = _Entries(version=VERSION, entries=[])
        self.file = StoredFile(saves_folder() / "scores.json", empty, warn)

    def tables(self) -> list[Table]:
        """The one played last comes first."""
        return list(dict.fromkeys(entry.table for entry in reversed(self.file.content.entries)))

    def top(self, table: Table, assisted: bool) -> list[ScoreEntry]:
        return _ranked(self.file.content.entries, table, assisted)[:PLACES]

    def best(self, table: Table, assisted: bool) -> int:
        return max((entry.score for entry in self.top(table, assisted)), default=0)

    def place(self, entry: ScoreEntry) -> int | None:
        """Return the place that a score would take, counting from 1, if it makes the table."""
        others = self.top(entry.table, bool(entry.agents))
        place = 1 + sum(other.merit >= entry.merit for other in others)
        return place if entry.score > 0 and place <= PLACES else None

    def recordings(self) -> set[str] | None:
        """Name the high scores' files, or return None while the scores cannot be read."""
        if not self.file.refresh():
            return None
        return {entry.recording for entry in self.file.content.entries}

    def add(self, entry: ScoreEntry) -> None:
        def change(stored: _Entries) -> None:
            stored.entries.append(entry)
            ranked = _ranked(stored.entries, entry.table, bool(entry.agents))
            for beaten in ranked[PLACES:]:
                stored.entries.remove(beaten)

        self.file.update(object(), change)  # no entry stands in for another


@dataclass
class GameResult:
    """A finished game. However the player leaves it, it enters the table once."""

    table: Table
    score: int
    agents: list[str]
    kept: bool = False
    moves: int | None = None  # if it was won
    by_person: bool = True  # at least in part
    slot: Slot | None = None  # of its recording

    def entry(self, initials: str = "") -> ScoreEntry:
        return ScoreEntry(
            table=self.table,
            score=self.score,
            initials=initials if self.by_person else AGENT_INITIALS,
            agents=tuple(map(shareable_name, self.agents)),
            day=date.today(),
            moves=self.moves,
            recording=self.slot.path.name if self.slot else "",
        )

    def keep(self, scores: Scores, initials: str) -> None:
        if not self.kept and scores.place(entry := self.entry(initials)):
            scores.add(entry)
        self.kept = True


Outcome = TypeVar("Outcome")


class Archive:
    """The library of recordings, written and read in order, away from the frame thread."""

    def __init__(self, jobs: Jobs, scores: Scores, warn: Callable[[str], None]) -> None:
        self.library = Library()
        self.entries = self.library.entries()
        self._jobs, self._scores, self._warn = jobs, scores, warn
        self._worker = ThreadPoolExecutor(1)
        self._pending: set[Future[Any]] = set()
        self._full = ""  # the name of the recording that the player has been told is full

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def refresh(self) -> None:
        self.do(lambda: None)

    def load(self, path: Path) -> Recording:
        """Blocks until earlier saves are done, so call it from a job."""
        return self._worker.submit(load_recording, path).result()

    def best_game(self, course: Course, seed: int | None = None) -> OwnGame | None:
        """Find the person's best game. It blocks as `load` does, so call it from a job."""
        return best_game(self._worker.submit(self.library.entries).result(), course, seed)

    def find(self, name: str) -> Path | None:
        return next((entry.path for entry in self.entries if entry.name == name), None)

    def saved_games(self) -> Iterator[Entry]:
        """The game that was left last comes first."""
        return self.library.saved_games(self.entries)

    def store(
        self,
        match: Match,
        saved: bool = False,
        slot: Slot | None = None,
        is_practice: bool = False,
        occasion: str = "",
    ) -> Slot | None:
        """Save a game in the slot given or a new one, and return that. No move means no file."""
        try:
            recording = record(match, saved, occasion)
        except NeurocadeError as error:
            self._warn(str(error))
            return slot
        if not (slot or recording.summary.outcome.moves):
            return None
        file = slot.path if slot else self.library.new_path(match.course.game)
        file = self.library.place_for(file, recording.summary, is_practice)
        slot = slot or Slot(file)
        if recording.summary.outcome.ticks < match.timeline.end and file.name != self._full:
            self._full = file.name
            self._warn("This game's recording is full. It is saved up to here, and no further.")
        # It is listed at once, so that a menu does not change under the player's hand.
        replaced = file.name, (slot.continues or file).name
        others = [entry for entry in self.entries if entry.name not in replaced]
        self.entries = [Entry(file.parent, file.name, recording.summary), *others]
        self.do(
            partial(self.library.store, recording, slot, is_practice, self._scores.recordings())
        )
        return slot

    def do(
        self, work: Callable[[], Outcome], done: Callable[[Outcome], object] = lambda result: None
    ) -> None:
        """Unlike a plain job, the work is finished even if the window closes first."""
        future = self._worker.submit(lambda: (work(), self.library.entries()))

        def finish(outcome: tuple[Outcome, list[Entry]]) -> None:
            self._pending.remove(future)
            self._list(outcome[1])
            done(outcome[0])

        def fail(problem: str) -> None:
            self._pending.remove(future)
            self._warn(problem)
            self._jobs.start((self, "list"), self.library.entries, self._list, self._warn)

        self._pending.add(future)
        self._jobs.start((future, "archive"), future.result, finish, fail, when=future.done)

    def _list(self, entries: list[Entry]) -> None:
        self.entries = self.entries if self.busy else entries

    def close(self) -> None:
        self._worker.shutdown()
        for error in filter(None, (future.exception() for future in self._pending)):
            print(error, file=sys.stderr)
        self._pending.clear()
