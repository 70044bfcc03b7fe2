"""Recordings and saved games, changed and then given a true checksum and a true outcome."""

import hashlib
import json
import zlib
from pathlib import Path

from neurocade.game.agents import RandomController
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.recording.file import RecordedOutcome, decode, encode, load_recording, record
from neurocade.game.recording.timeline import Clock, Timeline
from tests.fuzz.levels import edited
from tests.fuzz.values import spoil
from tests.game.recording.games import play

SAMPLES = Path(__file__).parents[1] / "game" / "recording" / "samples"
FIRST_LINE = b"neurocade recording 1\n"
PACMAN = (SAMPLES / "pacman-1.replay").read_bytes()
DUEL = (SAMPLES / "duel-1.replay").read_bytes()
LONGEST = 16_000  # ticks; a longer game would compile one more kernel


def opened(data):
    summary, _, actions = zlib.decompress(data[len(FIRST_LINE) + 32 :]).partition(b"\n")
    return json.loads(summary), bytearray(actions)


def sealed(summary, actions):
    """With a true checksum, as a careful forger would leave it."""
    body = zlib.compress(json.dumps(summary).encode() + b"\n" + actions)
    return FIRST_LINE + hashlib.sha256(body).digest() + body


def _made_true(summary, actions):
    """Ends the recording where its changed game does."""
    found = decode(sealed(summary, actions), "file")
    course, seed, count = found.summary.course("file"), found.summary.seed, len(found.actions)
    end = min(found.summary.outcome.ticks, LONGEST)
    last = Timeline(course, seed, course.new_state(seed)).replay(found.actions, end)
    kept = int((found.actions >> 8 < last.tick).sum())
    summary["outcome"], summary["actions"] = RecordedOutcome.of(course, last).model_dump(), kept
    summary["stints"] = [stint for stint in found.summary.stints if stint[0] < last.tick]
    return sealed(summary, actions[: 4 * kept] + actions[4 * count :][:kept])


def _watch_and_continue(chance, timeline):
    clock = Clock(timeline)
    timeline.step(int(clock.tick_at(chance.random() * clock.length)), chance.choice([-1, 1]))
    match = Match(timeline.course, timeline.seed, RandomController())
    match.take_up(timeline)
    match.rewind(chance.choice([timeline.end, chance.randint(0, timeline.end)]))
    again = decode(encode(record(play(match, 50), saved=True)), "file").timeline()
    assert bytes_of(again.state_at(int(match.state.tick))) == bytes_of(match.state)


def recording(chance, path):
    summary, actions = opened(chance.choice([PACMAN, DUEL]))
    count, summary["saved"] = summary["actions"], chance.random() < 0.5
    if chance.random() < 0.3:
        summary["rows"] = edited(chance, summary["rows"])
    if chance.random() < 0.5:
        spoil(chance, summary)
    for _ in range(chance.choice([0, 0, 1, 2])):
        wish = chance.randrange(10) << 4 | chance.randrange(6)
        place = chance.choice([chance.randrange(len(actions)), 4 * count + chance.randrange(count)])
        actions[place] = chance.choice([wish, wish & 0x13, chance.randrange(256)])
    path.write_bytes((_made_true if chance.random() < 0.8 else sealed)(summary, actions))
    timeline = load_recording(path).timeline()
    return lambda: _watch_and_continue(chance, timeline)
