"""A recording and its file. docs/recordings.md describes the format."""

import hashlib
import json
import os
import re
import zlib
from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import (
    AwareDatetime,
    Field,
    ValidationError,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.file_kinds import RECORDING, refuse_other_kind
from neurocade.game.core.files import read_bytes, write_atomically
from neurocade.game.core.local_paths import shareable_name
from neurocade.game.core.records import Array
from neurocade.game.core.rng import MAX_SEED
from neurocade.game.match import Match
from neurocade.game.recording.timeline import (
    ACTOR_SHIFT,
    NIBBLE,
    TICK_SHIFT,
    Stint,
    Timeline,
    drivers_of,
)
from neurocade.game.spec import Course, CourseSettings, GameName, find_game

MAX_TICKS = 200_000_000  # 925 hours of Pac-Man
MAX_ACTIONS = 10_000_000
MAX_STINTS = 20_000
MAX_NAME = 100
MAX_SIDE = 100  # of a level, in any game
TITLE = "The recorded level"  # so that the first row is never taken for a title

Ticks = Annotated[int, Field(ge=0, le=MAX_TICKS)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Row = Annotated[str, Field(max_length=MAX_SIDE)]


class RecordedOutcome(Settings):
    """How a recorded game stood at its last tick."""

    ticks: Ticks
    moves: Ticks
    score: int = Field(ge=0, lt=10**15)
    end: Literal["playing", "won", "died", "stalled", "draw", "timeout"]

    @classmethod
    def of(cls, course: Course, state: Any) -> Self:
        stalled = state.end == events.PLAYING and course.is_stalled(state)
        end: Any = events.END_NAMES[events.STALLED if stalled else state.end]
        return cls(
            ticks=int(state.tick), moves=int(state.moves), score=course.score(state), end=end
        )

    @property
    def is_over(self) -> bool:
        return self.end not in ("playing", "stalled")


class Summary(Settings):
    """All that a recording holds besides its actions."""

    game: GameName
    rules_version: int = Field(ge=1)
    settings: CourseSettings  # `level` is only a name
    rows: list[Row] = Field(min_length=1, max_length=MAX_SIDE)
    duel: bool
    seed: int = Field(ge=0, le=MAX_SEED)
    stints: list[tuple[Ticks, Seat, Name]] = Field(max_length=MAX_STINTS)
    coaches: list[Name] = Field(default=[], max_length=MAX_STINTS)
    actions: int = Field(ge=0, le=MAX_ACTIONS)
    outcome: RecordedOutcome
    rewound: bool
    saved: bool  # the player left in mid-game, and may continue
    occasion: Name = ""  # such as a race, with its result
    made: AwareDatetime = Field(
        ge=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )

    @field_validator("rules_version")
    @classmethod
    def _is_known(cls, version: int, info: ValidationInfo) -> int:
        """Newer rules may bring new settings, so this comes before those are checked."""
        if "game" in info.data and version > (last := find_game(info.data["game"]).rules_version):
            raise NeurocadeError(
                f"it was played by version {version} of the rules, and these end at version"
                f" {last}. Upgrade to open it."
            )
        return version

    @field_validator("settings", mode="plain")
    @classmethod
    def _of_its_game(cls, settings: Any, info: ValidationInfo) -> CourseSettings:
        if "game" not in info.data:
            raise ValueError("they belong to no game")
        model = find_game(info.data["game"]).settings
        if isinstance(settings, dict) and not settings.keys() <= model.model_fields.keys():
            raise ValueError("they are another game's")
        return model.model_validate(settings)

    @field_serializer("settings")
    def _with_every_key(self, settings: CourseSettings) -> dict[str, Any]:
        return settings.model_dump()

    @model_validator(mode="after")
    def _check(self) -> Self:
        has_duel = find_game(self.game).has_duel
        if self.duel != has_duel and (self.duel or self.rivals):
            raise ValueError("the rival does not fit the game")
        if len(self.settings.level) > MAX_NAME:
            raise ValueError("the level's name is too long")
        ticks = [*(stint[0] for stint in self.stints), self.outcome.ticks - 1]
        if ticks != sorted(ticks):
            raise ValueError("the drivers are out of order")
        return self

    @classmethod
    def of(
        cls, timeline: Timeline, actions: int, last_state: Any, saved: bool, occasion: str = ""
    ) -> Self:
        course = timeline.course
        settings = course.settings().model_dump() | {"level": _storable(course.level.name)}
        return cls(
            game=course.game,
            rules_version=find_game(course.game).rules_version,
            settings=find_game(course.game).settings(**settings),
            rows=course.level_rows(),
            duel=course.is_duel,
            seed=timeline.seed,
            stints=[
                (t, seat, _storable(who)) for t, seat, who in timeline.stints if t < last_state.tick
            ],
            coaches=[_storable(name) for name in timeline.coaches],
            actions=actions,
            outcome=RecordedOutcome.of(course, last_state),
            rewound=timeline.rewound,
            saved=saved,
            occasion=_storable(occasion),
            made=datetime.now(UTC),
        )

    @property
    def players(self) -> list[str]:
        return drivers_of([Stint(*stint) for stint in self.stints], PLAYER)

    @property
    def rivals(self) -> list[str]:
        return drivers_of([Stint(*stint) for stint in self.stints], RIVAL)

    def course(self, source: str) -> Course:
        """Make the recorded course. Its level goes through the same reader as a level file."""
        text = "\n".join([TITLE, *self.rows]).replace(" ", "-")  # spaces would be trimmed
        course = self.settings.recorded_course(text, f"{source}: its level")
        return course.with_rival() if self.duel else course


def _storable(name: str) -> str:
    """People share recordings, so a name holds no path of this computer."""
    return shareable_name(name).encode(errors="replace").decode()[-MAX_NAME:]


SUFFIX = ".replay"
VERSION = 1
MAGIC = b"neurocade recording "
MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_SUMMARY_BYTES = 1024 * 1024
MAX_STINT_BYTES = MAX_SUMMARY_BYTES * 3 // 4  # the rest is for the level and the coaches
GAP = np.dtype("<u4")  # ticks since the action before
ACTION_BYTES = GAP.itemsize + 1
DIGEST_BYTES = 32

_FIRST_LINE = re.compile(MAGIC + rb"(\d{1,9})\n")


@dataclass(frozen=True, eq=False)
class Recording:
    """A whole game as data: its summary and its actions."""

    summary: Summary
    actions: Array
    source: str = "the recording"  # what messages call it

    def timeline(self) -> Timeline:
        """Plays the whole game again, and refuses one that does not end as it claims to."""
        summary, claimed = self.summary, self.summary.outcome
        course = summary.course(self.source)
        timeline = Timeline(course, summary.seed, course.new_state(summary.seed))
        found = RecordedOutcome.of(course, timeline.replay(self.actions, claimed.ticks))
        if found != claimed:
            raise NeurocadeError(
                f"{self.source} has been changed: it claims {_in_words(claimed)},"
                f" but its moves give {_in_words(found)}."
            )
        timeline.stints = [Stint(*stint) for stint in summary.stints]
        timeline.rewound, timeline.coaches = summary.rewound, list(summary.coaches)
        return timeline


def _in_words(outcome: RecordedOutcome) -> str:
    length = f"{outcome.moves:,} moves and {outcome.ticks:,} ticks"
    return f"a score of {outcome.score:,} in {length} ({outcome.end})"


def _last_tick_that_fits(timeline: Timeline) -> int:
    ends = [timeline.end, MAX_TICKS]
    if len(timeline.actions) > MAX_ACTIONS:
        ends.append(timeline.actions[MAX_ACTIONS] >> TICK_SHIFT)
    sizes = np.cumsum([len(json.dumps(stint)) for stint in timeline.stints])
    fitting = min(MAX_STINTS, int(np.searchsorted(sizes, MAX_STINT_BYTES)))
    return min(ends + [stint.tick for stint in timeline.stints[fitting : fitting + 1]])


def record(match: Match, saved: bool = False, occasion: str = "") -> Recording:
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
    return Recording(Summary.of(timeline, count, last, saved, occasion), actions)


def encode(recording: Recording) -> bytes:
    summary = recording.summary.model_dump_json().encode()
    gaps = np.diff(recording.actions >> TICK_SHIFT, prepend=0).astype(GAP)
    low_bytes = recording.actions.astype(np.uint8)
    # At higher levels, zlib's time grows faster than the recording.
    body = zlib.compress(summary + b"\n" + gaps.tobytes() + low_bytes.tobytes(), level=1)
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
        with naming(source):
            summary = Summary.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"{str(part)[:40]}: " for part in fault["loc"][:1])
        cause = fault["msg"].removeprefix("Value error, ")
        raise NeurocadeError(f"{source} is damaged ({place}{cause}).") from error
    if summary.actions > summary.outcome.ticks * find_game(summary.game).actors:
        raise NeurocadeError(f"{source} is damaged (it has more actions than its ticks allow).")
    return summary


def _checked_actions(data: memoryview, summary: Summary, source: str) -> Array:
    """Unpack the actions, and check every actor and direction, as kernels check no bounds."""
    count = summary.actions
    if len(data) != count * ACTION_BYTES:
        raise NeurocadeError(f"{source} is damaged (it does not hold {count:,} actions).")
    ticks = np.frombuffer(data, GAP, count).astype(np.int64)
    ticks.cumsum(out=ticks)
    low_bytes = np.frombuffer(data, np.uint8, offset=count * GAP.itemsize)
    wrong = (low_bytes >> ACTOR_SHIFT >= find_game(summary.game).actors) | (low_bytes & NIBBLE > 4)
    wrong |= ticks >= summary.outcome.ticks
    if wrong.any():
        raise NeurocadeError(f"{source} is damaged (action {wrong.argmax() + 1:,} is impossible).")
    ticks <<= TICK_SHIFT
    ticks |= low_bytes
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
    """Read only a recording's summary, and leave its actions packed."""
    body = _checked_body(read_bytes(path, MAX_FILE_BYTES), str(path))
    return _checked_summary(_summary_line(body, str(path)), str(path))


def load_recording(path: Path) -> Recording:
    refuse_other_kind(path, RECORDING)
    return decode(read_bytes(path, MAX_FILE_BYTES), str(path))


def save_recording(recording: Recording, path: Path) -> None:
    """Save a recording. It replaces nothing but another sound recording."""
    if os.path.exists(path):
        load_recording(path)
    write_atomically(path, encode(recording))
