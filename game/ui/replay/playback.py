"""A place in a recording, which moves with the clock."""

import math
from collections.abc import Callable
from typing import Any

from neurocade.game.recording.file import Recording
from neurocade.game.recording.timeline import Clock

SLACK = 1e-6  # of a tick, for rounding on the way to seconds and back


class Playback:
    def __init__(self, recording: Recording) -> None:
        """Plays the whole game through first, so the window makes it away from the frame thread."""
        self.recording, self.timeline = recording, recording.timeline()
        self.course, self.clock = self.timeline.course, Clock(self.timeline)
        self.seek(0)

    @property
    def state(self) -> Any:
        return self._moment.state

    @property
    def tick(self) -> int:
        return self._moment.tick

    @property
    def at_end(self) -> bool:
        return self.seconds >= self.clock.length

    @property
    def fraction(self) -> float:
        """Of the way from the previous tick to the state's."""
        return min(1 - self.tick + self.clock.tick_at(self.seconds), 1)

    def seek(self, tick: int) -> None:
        self._moment = self.timeline.moment_at(tick)
        self.seconds = self.clock.seconds_at(self.tick)

    def seek_seconds(self, seconds: float) -> None:
        self.seek(round(self.clock.tick_at(seconds)))

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        """Calls `react` after each eventful tick, and returns all the events."""
        self.seconds = min(self.seconds + seconds, self.clock.length)
        until = math.ceil(self.clock.tick_at(self.seconds) - SLACK)
        return self.timeline.play(self._moment, until, react)
