"""Saving each game of a trial as a recording."""

import hashlib
import re
from functools import partial
from pathlib import Path

from neurocade.ai.workers import on_client
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.match import Match
from neurocade.game.recording.file import SUFFIX, record, save_recording


def save_game(folder: Path, names: list[str], match: Match) -> None:
    """`names` are the player's and the rival's. A file replaces nothing but the same game."""
    named = dict(zip((PLAYER, RIVAL), names, strict=False))
    match.timeline.stints = [s._replace(driver=named[s.seat]) for s in match.timeline.stints]
    recording = record(match)
    if recording.summary.outcome.ticks < match.timeline.end:
        raise NeurocadeError(f"The game with seed {match.seed} is too long to be recorded.")
    summary = recording.summary.model_dump_json(exclude={"made"}).encode()
    digest = hashlib.sha256(summary + recording.actions.tobytes()).hexdigest()[:8]
    plain = "-".join(re.findall(r"\w+", names[0]))[-40:]
    name = f"{match.course.game}-{plain}-seed{match.seed}-{digest}{SUFFIX}"
    on_client(partial(save_recording, recording, folder / name))
