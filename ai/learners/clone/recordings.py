"""The play that a clone learns from: finding it in recordings, and turning it into examples."""

import math
import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise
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
RANDOM = "random"  # the agent that `eval` adds to every comparison
STRETCHES = 40  # a game is sampled and split in about this many parts


class RecordingSettings(PartialSettings):
    """These keys of the `clone` section say which play it learns from."""

    recordings: str
    player: str
    most_moves: int = Field(ge=100, le=1_000_000)


class _Needs(Settings):
    least_moves: int = Field(ge=1)


def moves_by_player(summary: Summary) -> Counter[str]:
    """Estimates how many moves each player made in a game, from their share of its time."""
    outcome, ticks = summary.outcome, Counter[str]()
    stints = [(tick, driver) for tick, seat, driver in summary.stints if seat == PLAYER]
    for (start, driver), (end, _) in pairwise([*stints, (outcome.ticks, None)]):
        if driver is not None:
            ticks[driver] += end - start
    return Counter({name: outcome.moves * ticks[name] // max(outcome.ticks, 1) for name in ticks})


def _chosen_player(summaries: Iterable[Summary]) -> str:
    """Chooses a person before any agent, and the agent with the most moves before `random`."""
    moves = Counter[str]()
    for summary in summaries:
        moves += {name: n for name, n in moves_by_player(summary).items() if n >= SHORTEST}
    if PERSON in moves or not moves:
        return PERSON
    return max(sorted(moves), key=lambda name: (name != RANDOM, moves[name]))


class RecordedPlay(NamedTuple):
    """These are the recordings that a clone would learn from, newest first."""

    summaries: dict[Path, Summary]
    player: str  # whom it imitates: PERSON, or an agent's name
    others: list[str]  # the other agents that were recorded
    least_moves: int
    problems: list[str]  # of the files that cannot be read

    @property
    def games(self) -> int:
        """Games on one seed begin alike, or may be copies, so they count as one."""
        return len({summary.seed for summary in self.summaries.values()})

    @property
    def moves(self) -> int:
        return sum(moves_by_player(summary)[self.player] for summary in self.summaries.values())

    @property
    def is_enough(self) -> bool:
        return self.games >= LEAST_GAMES and self.moves >= self.least_moves

    @property
    def games_needed(self) -> int:
        """Estimates the games that are still missing, if they are as long as those so far."""
        short = max(0, self.least_moves - self.moves)
        for_moves = math.ceil(short * self.games / self.moves) if self.moves else 0
        return max(0, LEAST_GAMES - self.games, for_moves)

    def __str__(self) -> str:
        who = "a person" if self.player == PERSON else self.player
        has = f"{self.moves:,} moves by {who}, in {self.games:,} game{'s' * (self.games != 1)}"
        return f"It has {has}, and needs {self.least_moves:,} moves in {LEAST_GAMES} games."


def find_play(config: Config, role: RoleSpec) -> RecordedPlay:
    """Finds the games of one player. In the saves folder, that is the person unless it is set."""
    settings = config.read(SPEC.name, RecordingSettings)
    folder = settings.recordings
    least = config.read(f"{SPEC.name}.{role.name}", _Needs).least_moves
    if folder and not os.path.isdir(folder):
        raise NeurocadeError(f"{folder}: not a folder. Give the one that holds the recordings.")
    inside = (Path(folder, name) for name in ("", "kept", "recent"))
    entries = entries_in(*inside) if folder else Library().entries()
    own = {
        entry.path: summary
        for entry in entries
        if (summary := entry.summary)
        and (summary.game, summary.duel) == (role.game, role.has_self_play)
    }
    player = settings.player or (_chosen_player(own.values()) if folder else PERSON)
    played = {path: each for path, each in own.items() if moves_by_player(each)[player] >= SHORTEST}
    others = {name for each in own.values() for name in each.players} - {player, PERSON}
    problems = [entry.problem for entry in entries if entry.problem]
    newest = dict(islice(played.items(), MOST_GAMES))
    return RecordedPlay(newest, player, sorted(others), least, problems)


class Demonstrations(NamedTuple):
    """These are choices that were made, each with the senses of its moment."""

    senses: Array  # (n, 4, senses)
    legal: Array  # (n,), as bits
    moves: Array
    headings: Array  # before the move
    seeds: Array  # of its game
    stretches: Array  # the number of its stretch, counted over all the games

    def where(self, chosen: Array) -> "Demonstrations":
        return Demonstrations(*(table[chosen] for table in self))


def read_examples(
    recordings: Sequence[Recording], senses: Senses, players: Collection[str], most: int
) -> Demonstrations:
    """Plays the recordings again, and collects the choices that these players made.

    Of more than about `most` moves, it takes the first part of every stretch. It leaves out a wait
    at a wall, and a move that had no alternative.
    """
    moves = sum(moves_by_player(each.summary)[name] for each in recordings for name in players)
    share = min(1, most / moves)
    found, stretch = [], 0
    for recording in recordings:
        timeline = recording.timeline()
        length = math.ceil(timeline.end / STRETCHES)
        for start in range(0, timeline.end, length):
            stretch += 1
            for view, move in decisions(timeline, range(start, start + math.ceil(share * length))):
                seen = view._seen
                if timeline.driver_at(seen.state.tick) in players:
                    rows, legal = senses.read(seen.state, seen.level)
                    if legal >> move & 1 and legal != 1 << move:
                        found.append((rows, legal, move, seen.heading, timeline.seed, stretch))
    if not found:
        raise NeurocadeError("The recordings hold no choice to learn from.")
    return Demonstrations(*map(np.array, zip(*found, strict=True)))
