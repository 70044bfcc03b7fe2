"""A recording and its file. docs/recordings.md describes the format."""

import hashlib
import json
import os
import re
import zlib
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from game.errors import NeurocadeError
from game.files import read_bytes, write_atomically
from game.match import Match
from game.pacman.course import PacManCourse
from game.recording.actions import ACTOR_SHIFT, NIBBLE, TICK_SHIFT
from game.recording.summary import MAX_ACTIONS, MAX_STINTS, MAX_TICKS, Outcome, Summary
from game.recording.timeline import Stint, Timeline
from game.records import Array
from game.snake.course import SnakeCourse

SUFFIX = ".replay"
VERSION = 1
MAGIC = b"neurocade recording "
MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_SUMMARY_BYTES = 1024 * 1024
MAX_STINT_BYTES = MAX_SUMMARY_BYTES * 3 // 4  # the rest is for the level and the coaches
GAP = np.dtype("<u4")  # ticks since the action before
ACTION_BYTES = GAP.itemsize + 1
DIGEST_BYTES = 32

_COURSES: dict[str, type[PacManCourse | SnakeCourse]] = {
    "pacman": PacManCourse,
    "snake": SnakeCourse,
}
_FIRST_LINE = re.compile(MAGIC + rb"(\d{1,9})\n")


@dataclass(frozen=True, eq=False)
class Recording:
    summary: Summary
    actions: Array
    source: str = "the recording"  # what messages call it

    def timeline(self) -> Timeline:
        """Plays the whole game again, and refuses one that does not end as it claims to."""
        summary, claimed = self.summary, self.summary.outcome
        course = summary.course(self.source)
        timeline = Timeline(course, summary.seed, course.new_state(summary.seed))
        found = Outcome.of(course, timeline.replay(self.actions, claimed.ticks))
        if found != claimed:
            raise NeurocadeError(
                f"{self.source} has been changed: it claims {_in_words(claimed)},"
                f" but its moves give {_in_words(found)}."
            )
        timeline.stints = [Stint(*stint) for stint in summary.stints]
        timeline.rewound, timeline.coaches = summary.rewound, list(summary.coaches)
        return timeline


def _in_words(outcome: Outcome) -> str:
    length = f"{outcome.moves:,} moves and {outcome.ticks:,} ticks"
    return f"a score of {outcome.score:,} in {length} ({outcome.end})"


def _last_tick_that_fits(timeline: Timeline) -> int:
    ends = [timeline.end, MAX_TICKS]
    if len(timeline.actions) > MAX_ACTIONS:
        ends.append(timeline.actions[MAX_ACTIONS] >> TICK_SHIFT)
    sizes = np.cumsum([len(json.dumps(stint)) for stint in timeline.stints])
    fitting = min(MAX_STINTS, int(np.searchsorted(sizes, MAX_STINT_BYTES)))
    return min(ends + [stint.tick for stint in timeline.stints[fitting : fitting + 1]])


def record(match: Match, saved: bool = False) -> Recording:
    """A copy of a game that began from its seed, as far as the limits allow.

    It is quick: `encode` does the slow part.
    """
    timeline = match.timeline
    if timeline.start:
        raise NeurocadeError("This game cannot be recorded, as it did not begin from its seed.")
    end = _last_tick_that_fits(timeline)
    last = match.state if match.state.tick == end else timeline.state_at(end)
    # Ctrl+C can fall in the middle of a tick, which is then left out.
    count = bisect_left(timeline.actions, end << TICK_SHIFT)
    actions = np.frombuffer(timeline.actions[:count], np.int64)
    return Recording(Summary.of(timeline, count, last, saved), actions)


def encode(recording: Recording) -> bytes:
    summary = recording.summary.model_dump_json().encode()
    gaps = np.diff(recording.actions >> TICK_SHIFT, prepend=0).astype(GAP)
    wishes = recording.actions.astype(np.uint8)
    # At higher levels, zlib's time grows faster than the recording.
    body = zlib.compress(summary + b"\n" + gaps.tobytes() + wishes.tobytes(), level=1)
    if len(summary) >= MAX_SUMMARY_BYTES or len(body) >= MAX_FILE_BYTES - 1024:
        raise NeurocadeError("This game is too long to be recorded.")
    return b"%s%d\n%s%s" % (MAGIC, VERSION, hashlib.sha256(body).digest(), body)


def _checked_body(data: bytes, source: str) -> bytes:
    line = _FIRST_LINE.match(data)
    if not line and not MAGIC.startswith(data.rstrip(b"0123456789")):
        raise NeurocadeError(f"{source} is not a Neurocade recording.")
    if line and int(line[1]) > VERSION:
        raise NeurocadeError(f"{source} is from a newer Neurocade. Upgrade to open it.")
    rest = data[line.end() :] if line and line[1] == b"%d" % VERSION else b""
    digest, body = rest[:DIGEST_BYTES], rest[DIGEST_BYTES:]
    if hashlib.sha256(body).digest() != digest:
        raise NeurocadeError(f"{source} has been changed or cut short. Use another copy.")
    return body


def _checked_summary(line: bytes, source: str) -> Summary:
    try:
        summary = Summary.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"{str(part)[:40]}: " for part in fault["loc"][:1])
        cause = fault["msg"].removeprefix("Value error, ")
        raise NeurocadeError(f"{source} is damaged ({place}{cause}).") from error
    if summary.actions > summary.outcome.ticks * _COURSES[summary.game].actors:
        raise NeurocadeError(f"{source} is damaged (it has more actions than its ticks allow).")
    if summary.rules_version != (ours := _COURSES[summary.game].rules_version):
        raise NeurocadeError(
            f"{source} was played by version {summary.rules_version} of the rules, and these are"
            f" version {ours}. Open it with the Neurocade that made it."
        )
    return summary


def _checked_actions(data: memoryview, summary: Summary, source: str) -> Array:
    """Kernels check no bounds, so every actor and direction is checked here."""
    count = summary.actions
    if len(data) != count * ACTION_BYTES:
        raise NeurocadeError(f"{source} is damaged (it does not hold {count:,} actions).")
    ticks = np.frombuffer(data, GAP, count).astype(np.int64)
    ticks.cumsum(out=ticks)
    wishes = np.frombuffer(data, np.uint8, offset=count * GAP.itemsize)
    wrong = (wishes >> ACTOR_SHIFT >= _COURSES[summary.game].actors) | (wishes & NIBBLE > 4)
    wrong |= ticks >= summary.outcome.ticks
    if wrong.any():
        raise NeurocadeError(f"{source} is damaged (action {wrong.argmax() + 1:,} is impossible).")
    ticks <<= TICK_SHIFT
    ticks |= wishes
    return ticks


def _unpacked(body: bytes, most: int, source: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(body, most)
    except zlib.error as error:
        raise NeurocadeError(f"{source} is damaged (it cannot be unpacked).") from error


def _summary_line(body: bytes, source: str) -> bytes:
    return _unpacked(body, MAX_SUMMARY_BYTES, source).partition(b"\n")[0]


def decode(data: bytes, source: str) -> Recording:
    body = _checked_body(data, source)
    line = _summary_line(body, source)
    summary, start = _checked_summary(line, source), len(line) + 1
    whole = _unpacked(body, start + summary.actions * ACTION_BYTES + 1, source)
    return Recording(summary, _checked_actions(memoryview(whole)[start:], summary, source), source)


def load_summary(path: Path) -> Summary:
    """For a list of recordings: the actions stay packed, however many they are."""
    body = _checked_body(read_bytes(path, MAX_FILE_BYTES), str(path))
    return _checked_summary(_summary_line(body, str(path)), str(path))


def load_recording(path: Path) -> Recording:
    return decode(read_bytes(path, MAX_FILE_BYTES), str(path))


def save_recording(recording: Recording, path: Path) -> None:
    """Only a sound recording is ever replaced."""
    if os.path.exists(path):
        load_recording(path)
    write_atomically(path, encode(recording))
