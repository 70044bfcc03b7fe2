"""The rewind and step keys: a tap is one move, and holding runs on."""

from neurocade.game.recording.timeline import Timeline

WAYS = {"rewind": -1, "step": 1}
TAP_SECONDS = 0.25
FIRST_SPEED, GAIN, TOP_SPEED = 1.0, 2.5, 10.0  # of rewinding; the gain is per second held
SLOW_MOTION = 0.3  # the speed of a held step


class Stepper:
    def __init__(self) -> None:
        self.way = 0  # of the key that is held
        self._seconds = self._owed = 0.0

    def press(self, action: str, timeline: Timeline, tick: int) -> int:
        """Returns the tick to go to."""
        self.way, self._seconds, self._owed = WAYS[action], 0, 0
        return timeline.step(tick, self.way)

    def release(self, action: str) -> None:
        if WAYS.get(action) == self.way:
            self.way = 0

    def ticks_due(self, seconds: float, rate: float) -> int:
        """Negative while rewinding. `rate` is the game's ticks a second."""
        self._seconds += seconds
        held = self._seconds - TAP_SECONDS
        if not self.way or held < 0:
            return 0
        speed = SLOW_MOTION if self.way > 0 else min(FIRST_SPEED + GAIN * held, TOP_SPEED)
        due, self._owed = divmod(self._owed + seconds * speed * rate, 1)
        return self.way * int(due)
