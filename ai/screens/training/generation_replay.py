"""One generation on one board: the leader's game in full, and every other genome see-through."""

from collections.abc import Mapping, Sequence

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
    """Plays a traced generation against the clock."""

    def __init__(self, generation: TracedGeneration, course: Course, player: NetworkPlayer) -> None:
        self.generation, self.player = generation, player
        self.match = Match(course, generation.seed, player)
        while not self.match.over and self.match.state.moves == 0 and not self._is_first_move_due():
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
    def alive(self) -> int:
        return sum(path.end > self.tick for path in self._paths)

    @property
    def is_over(self) -> bool:
        last = min(max(path.end for path in self._paths), self._leader_end + 2 * self._rate)
        return self.tick > last + LINGER_SECONDS * self._rate

    def milestone_ticks(self, milestones: Sequence[Milestone]) -> dict[Milestone, int]:
        """When any genome first reaches each, for those that one does."""
        found: dict[Milestone, int] = {}
        for milestone in milestones:
            ticks = [
                int(path.ticks[moves[milestone.times - 1]])
                for path, trace in zip(self._paths, self.generation.traces, strict=True)
                if len(moves := np.flatnonzero(trace["happened"] & milestone.event))
                >= milestone.times
            ]
            found |= {milestone: min(ticks)} if ticks else {}
        return found

    def advance(self, seconds: float, board: BoardRenderer) -> None:
        self.tick += seconds * self._rate
        while self.match.state.tick < min(self.tick, self._leader_end):
            if happened := self.match.tick():
                board.react(self.match.state, happened)

    def draw(self, surface: Surface, board: BoardRenderer, colours: Mapping[int, Colour]) -> None:
        """`colours` are by species."""
        state = self.match.state
        board.draw_game(surface, state, min(1.0, 1 + self.tick - int(state.tick)))
        surface.set_clip(board.frame)
        for index in self._drawn:
            path = self._paths[index]
            fading = int(max(0, 1 + (self.tick - path.end) / self._rate / FADE_SECONDS)) * (
                self.tick > path.end
            )
            if fading < len(OPACITIES) and index != self.generation.leader:
                colour = colours[self.generation.species[index]]
                board.draw_shadow(surface, *path.trail_at(self.tick), colour, OPACITIES[fading])
        surface.set_clip(None)
        board.draw_effects(surface)

    def _is_first_move_due(self) -> bool:
        """The pause before it is left out."""
        first = min(int(trace["tick"][1]) for trace in self.generation.traces)
        return bool(self.match.state.tick >= first - LONGEST_STEP)
