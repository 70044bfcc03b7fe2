"""Between ticks and the seconds that they take in the window, where a snake may speed up."""

from bisect import bisect_right
from typing import NamedTuple

from game.recording.timeline import Timeline


class _Stretch(NamedTuple):
    tick: int
    seconds: float
    rate: float  # ticks a second, from here on


class Clock:
    def __init__(self, timeline: Timeline) -> None:
        def rate_at(tick: int) -> float:
            return timeline.course.ticks_per_second(timeline.state_at(tick))

        ticks, last_rate = range(timeline.end + 1), rate_at(timeline.end)
        self._stretches = [_Stretch(timeline.start, 0, rate_at(timeline.start))]
        while (stretch := self._stretches[-1]).rate < last_rate:  # a rate never falls
            tick = bisect_right(ticks, stretch.rate, stretch.tick, key=rate_at)
            self._stretches.append(_Stretch(tick, self.seconds_at(tick), rate_at(tick)))
        self.length = self.seconds_at(timeline.end)

    def seconds_at(self, tick: float) -> float:
        since = self._stretches[bisect_right(self._stretches, tick, 1, key=lambda s: s.tick) - 1]
        return since.seconds + (tick - since.tick) / since.rate

    def tick_at(self, seconds: float) -> float:
        place = bisect_right(self._stretches, seconds, 1, key=lambda s: s.seconds)
        since = self._stretches[place - 1]
        return since.tick + (seconds - since.seconds) * since.rate


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
