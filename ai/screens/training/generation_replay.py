"""One generation on one board: the leader's game in full, and every other genome see-through."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from pygame import Surface

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.training.generations import TracedGeneration
from neurocade.ai.screens.training.metrics import Milestone
from neurocade.game.core.records import Array
from neurocade.game.match import Match
from neurocade.game.recording.timeline import LONGEST_STEP
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import Colour
from neurocade.game.ui.graphics.board import BoardRenderer, trail_between

OPACITIES = (0.6, 0.35, 0.15)  # of a living genome, and then as it fades
FADE_SECONDS, LINGER_SECONDS = 0.4, 1.5  # of game time: for each step of that, and after the leader


class _Path:
    """One genome's trace, ready to draw. Ticks leave out the pause that may follow a move."""

    def __init__(self, trace: Array, first_tick: int) -> None:
        self.ticks = np.maximum(trace["tick"], first_tick)
        self.ticks[-1] = min(self.ticks[-1], self.ticks[max(len(trace) - 2, 0)] + LONGEST_STEP)
        self.end = int(self.ticks[-1])
        self._places = np.stack((trace["x"], trace["y"]), axis=1)
        self._lengths, self._headings = trace["length"].tolist(), trace["heading"].tolist()

    def trail_at(self, tick: float) -> tuple[Array, int]:
        move = min(max(int(self.ticks.searchsorted(tick)), 1), len(self.ticks) - 1)
        began, ended = self.ticks[move - 1 : move + 1].tolist()
        share = min(1.0, (tick - began) / max(min(ended - began, LONGEST_STEP), 1))
        length = min(self._lengths[move], move)
        recent = self._places[move - length : move + 1][::-1]
        return trail_between(recent[1:], recent[:-1], share), self._headings[move]


class GenerationReplay:
    """It plays a traced generation against the clock, as a moving game for a GameView."""

    def __init__(self, generation: TracedGeneration, course: Course, player: NetworkPlayer) -> None:
        self.generation, self.course, self.player = generation, course, player
        self.match = Match(course, generation.seed, player)
        # The pause before the first move is left out.
        first_move = min(int(trace["tick"][1]) for trace in generation.traces) - LONGEST_STEP
        while not self.match.over and self.state.moves == 0 and self.state.tick < first_move:
            self.match.tick()
        self.tick = float(self.match.state.tick)
        self._rate = course.ticks_per_second(self.match.state)
        self._paths = [_Path(trace, int(self.tick)) for trace in generation.traces]
        self._leader_end = int(generation.traces[generation.leader]["tick"][-1])
        # Genomes that play alike would only hide each other, so one of each species is drawn.
        alike = zip(
            generation.species, (trace.tobytes() for trace in generation.traces), strict=True
        )
        self._drawn = list({key: index for index, key in enumerate(alike)}.values())

    @property
    def state(self) -> Any:
        """This is the leader's state."""
        return self.match.state

    @property
    def fraction(self) -> float:
        return min(1.0, 1 + self.tick - int(self.state.tick))

    @property
    def alive(self) -> int:
        return sum(path.end > self.tick for path in self._paths)

    @property
    def is_over(self) -> bool:
        last = min(max(path.end for path in self._paths), self._leader_end + 2 * self._rate)
        return self.tick > last + LINGER_SECONDS * self._rate

    def milestone_ticks(self, milestones: Sequence[Milestone]) -> dict[Milestone, int]:
        """Returns the tick at which each is first reached, for those that some genome reaches."""
        found: dict[Milestone, int] = {}
        for path, trace in zip(self._paths, self.generation.traces, strict=True):
            for milestone in milestones:
                moves = np.flatnonzero(trace["happened"] & milestone.event)
                if len(moves) >= milestone.times:
                    tick = int(path.ticks[moves[milestone.times - 1]])
                    found[milestone] = min(tick, found.get(milestone, tick))
        return {milestone: found[milestone] for milestone in milestones if milestone in found}

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        self.tick, everything = self.tick + seconds * self._rate, 0
        while self.state.tick < min(self.tick, self._leader_end):
            if happened := self.match.tick():
                react(self.state, happened)
                everything |= happened
        return everything

    def draw_others(
        self, board: BoardRenderer, colours: Mapping[int, Colour], surface: Surface
    ) -> None:
        """Draws the genomes other than the leader, each in the colour of its species."""
        surface.set_clip(board.frame)
        for index in self._drawn:
            path = self._paths[index]
            seconds_dead = (self.tick - path.end) / self._rate
            fading = 1 + int(seconds_dead / FADE_SECONDS) if seconds_dead > 0 else 0
            if fading < len(OPACITIES) and index != self.generation.leader:
                colour = colours[self.generation.species[index]]
                board.draw_shadow(surface, *path.trail_at(self.tick), colour, OPACITIES[fading])
        surface.set_clip(None)
