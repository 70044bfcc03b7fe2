"""What has been eaten in a game, and when."""

from typing import Any, NamedTuple

from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import find_game


class _Note(NamedTuple):
    tick: int
    happened: int
    amounts: dict[str, int]


class Tally:
    """A game's `counts` and `peaks`, as its GameSpec defines them."""

    def __init__(self, game: str) -> None:
        self._spec = find_game(game)
        self._notes: list[_Note] = []

    @classmethod
    def of(cls, timeline: Timeline, until: int | None = None) -> "Tally":
        tally, end = cls(timeline.course.game), timeline.end if until is None else until
        timeline.play(timeline.moment_at(timeline.start), end, tally.note)
        return tally

    def note(self, state: Any, happened: int) -> None:
        """Note the tick that has just led to this state."""
        if happened:
            readers = {**self._spec.counts, **self._spec.peaks}
            amounts = {name: int(read(state, happened)) for name, read in readers.items()}
            self._notes.append(_Note(int(state.tick), happened, amounts))

    def __getitem__(self, name: str) -> int:
        amounts = [note.amounts[name] for note in self._notes]
        return max(amounts, default=0) if name in self._spec.peaks else sum(amounts)

    def ticks_of(self, event: int) -> list[int]:
        return [note.tick for note in self._notes if note.happened & event]

    def first(self, event: int) -> int | None:
        """Give the tick at which an event first happened."""
        return next(iter(self.ticks_of(event)), None)
