"""The play that a clone learns from: finding it in recordings, and turning it into examples."""

import math
import os
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field

from neurocade.ai.learners.clone import SPEC
from neurocade.ai.plugins.recorded import decisions
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.training.curriculum import PartialSettings
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.recording.file import Recording, Summary
from neurocade.game.recording.library import Library, entries_in
from neurocade.game.recording.timeline import PERSON

LEAST_GAMES = 3  # so that one can be left out of training
MOST_GAMES = 200  # the newest
SHORTEST = 20  # moves; a game that was given up sooner does not count
STRETCHES = 40  # a game is sampled and split in about this many parts


class RecordingSettings(PartialSettings):
    """The keys of the `clone` section that say which play it learns from."""

    recordings: str
    most_moves: int = Field(ge=100, le=1_000_000)


class _Needs(Settings):
    least_moves: int = Field(ge=1)


def _counts(driver: str | None, by_person: bool) -> bool:
    return driver is not None and (driver == PERSON) == by_person


def moves_of(summary: Summary, by_person: bool) -> int:
    """About how many moves a person made in it, or else agents. It goes by their share of time."""
    outcome = summary.outcome
    stints = [(tick, driver) for tick, seat, driver in summary.stints if seat == PLAYER]
    spans = pairwise([*stints, (outcome.ticks, "")])
    ticks = sum(end - start for (start, driver), (end, _) in spans if _counts(driver, by_person))
    return outcome.moves * ticks // max(outcome.ticks, 1)


class RecordedPlay(NamedTuple):
    """The recordings that a clone would learn from, newest first."""

    summaries: dict[Path, Summary]
    by_person: bool  # or else agents made the moves
    least_moves: int
    problems: list[str]  # of the files that cannot be read

    @property
    def games(self) -> int:
        """Games on one seed begin alike, or may be copies, so they count as one."""
        return len({summary.seed for summary in self.summaries.values()})

    @property
    def moves(self) -> int:
        return sum(moves_of(summary, self.by_person) for summary in self.summaries.values())

    @property
    def is_enough(self) -> bool:
        return self.games >= LEAST_GAMES and self.moves >= self.least_moves

    def __str__(self) -> str:
        agents = {name for each in self.summaries.values() for name in each.players}
        who = "a person" if self.by_person else ", ".join(sorted(agents)[:4])
        has = f"{self.moves:,} moves by {who}, in {self.games:,} game{'s' * (self.games != 1)}"
        return f"It has {has}, and needs {self.least_moves:,} moves in {LEAST_GAMES} games."


def find_play(config: Config, role: RoleSpec) -> RecordedPlay:
    """A person's moves; or those of agents, in a folder that was named and holds no person's."""
    folder = config.read(SPEC.name, RecordingSettings).recordings
    least = config.read(f"{SPEC.name}.{role.name}", _Needs).least_moves
    if folder and not os.path.isdir(folder):
        raise NeurocadeError(f"{folder}: not a folder. Give the one that holds the recordings.")
    entries = entries_in(Path(folder), Path(folder, "kept")) if folder else Library().entries()
    own = {
        entry.path: summary
        for entry in entries
        if (summary := entry.summary) and summary.game == role.game and not summary.duel
    }
    by_person = not (folder and own) or any(moves_of(s, True) >= SHORTEST for s in own.values())
    played = [(path, each) for path, each in own.items() if moves_of(each, by_person) >= SHORTEST]
    problems = [entry.problem for entry in entries if entry.problem]
    return RecordedPlay(dict(played[:MOST_GAMES]), by_person, least, problems)


class Demonstrations(NamedTuple):
    """Choices that were made, each with the senses of its moment."""

    senses: Array  # (n, 4, senses)
    legal: Array  # (n,), as bits
    moves: Array
    headings: Array  # before the move
    seeds: Array  # of its game
    stretches: Array  # the number of its stretch, counted over all the games

    def where(self, chosen: Array) -> "Demonstrations":
        return Demonstrations(*(table[chosen] for table in self))


def read_examples(
    recordings: Sequence[Recording], senses: Senses, by_person: bool, most: int
) -> Demonstrations:
    """Of more than about `most` moves, it takes the first part of every stretch.

    It leaves out a wait at a wall, and a move that had no alternative.
    """
    share = min(1, most / sum(moves_of(each.summary, by_person) for each in recordings))
    found, stretch = [], 0
    for recording in recordings:
        timeline = recording.timeline()
        length = math.ceil(timeline.end / STRETCHES)
        for start in range(0, timeline.end, length):
            stretch += 1
            for view, move in decisions(timeline, range(start, start + math.ceil(share * length))):
                seen = view._seen
                if _counts(timeline.driver_at(seen.state.tick), by_person):
                    rows, legal = senses.read(seen.state, seen.level)
                    if legal >> move & 1 and legal != 1 << move:
                        found.append((rows, legal, move, seen.heading, timeline.seed, stretch))
    if not found:
        raise NeurocadeError("The recordings hold no choice to learn from.")
    return Demonstrations(*map(np.array, zip(*found, strict=True)))
