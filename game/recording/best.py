"""Finds a person's best game on a course, for a shadow to play."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import stamp_of
from neurocade.game.recording.file import load_summary
from neurocade.game.recording.library import Entry
from neurocade.game.recording.timeline import PERSON
from neurocade.game.spec import Course, CourseSettings


class OwnGame(NamedTuple):
    """A game that a person finished alone. It is small, so that thousands can be remembered."""

    path: Path
    course: bytes  # a digest
    seed: int
    score: int
    moves: int


def _digest(game: str, rows: Sequence[str], settings: CourseSettings) -> bytes:
    """A level is known by its rows, so its name is left out."""
    described = [game, rows, settings.model_dump(exclude={"level"})]
    return sha256(json.dumps(described).encode()).digest()


@lru_cache(maxsize=100_000)
def _own_game(path: Path, stamp: object) -> OwnGame | None:
    summary = load_summary(path)
    outcome = summary.outcome
    if summary.players != [PERSON] or summary.rivals or summary.rewound or not outcome.is_over:
        return None
    course = _digest(summary.game, summary.rows, summary.settings)
    return OwnGame(path, course, summary.seed, outcome.score, outcome.moves)


def best_game(entries: Iterable[Entry], course: Course, seed: int | None = None) -> OwnGame | None:
    """Find the person's highest score on this course, and on this seed if one is given.

    The first search reads every file, so call it away from the frame thread.
    """
    wanted, found = _digest(course.game, course.level_rows(), course.settings()), []
    for entry in entries:
        with suppress(NeurocadeError):  # it has just been moved, or is damaged
            game = _own_game(entry.path, stamp_of(entry.path))
            if game and game.course == wanted and seed in (None, game.seed):
                found.append(game)
    return max(found, key=lambda game: (game.score, -game.moves), default=None)
