"""Can an agent take the controls from a beginner, in a position that is not yet lost?"""

import random
from collections import Counter
from typing import Any

from neurocade.ai.evaluation.clumsy import ClumsyPlayer
from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.measures import share
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.core import events
from neurocade.game.core.config import Config
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import copy_of
from neurocade.game.spec import Course, find_game

LONGEST_OPENING = 3000  # moves
MOMENTS = 10  # tried in one opening
SEARCH_NODES = 30_000
SEARCH_REVISITS = 3  # to one place and heading at one depth, so that a trap is soon given up


def way_to_survive(course: Course, start: Any, moves: int) -> list[Direction] | None:
    """Moves that lose no life, found depth first. The search knows the dice and asks no agent."""
    stack: list[tuple[Any, list[Direction]]] = [(start, [])]
    visits: Counter[object] = Counter()
    for _ in range(SEARCH_NODES):
        if not stack:
            break
        state, line = stack.pop()
        if len(line) == moves or state.end == events.WON:
            return line
        view = course.view(state)
        place = len(line), view.position, view.heading
        visits[place] += 1
        if visits[place] > SEARCH_REVISITS or course.is_stalled(state):
            continue
        for way in view.legal:
            after = copy_of(state)
            if not find_game(course.game).move(after, course.level.layout, int(way)) & events.DIED:
                stack.append((after, [*line, way]))
    return None


class Takeover(Trial):
    name = "takeover"

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        self._moves = self.settings.takeover_moves
        label = f"survived {self._moves} moves"
        self.measures = [share("survived", label, lambda e: e.end in ("playing", "won"))]

    def position(self, seed: int) -> Any:
        """A random moment in the second half of the clumsy player's game, if it can be survived."""
        course, clumsy = self.course, ClumsyPlayer(self.course.level)
        length = play_episode(course, seed, clumsy, moves=LONGEST_OPENING).steps
        moments = range(length // 2, length)
        for moment in random.Random(seed).sample(moments, min(MOMENTS, len(moments))):
            state = course.new_state(seed)
            play_episode(course, seed, clumsy, state, moment)
            if course.game == "pacman":  # so that the first death ends the trial
                state.lives, state.extra_life_given = 1, True
            if state.end == events.PLAYING and way_to_survive(course, state, self._moves):
                return state
        return None

    def play(self, participant: Participant, seed: int, state: Any) -> Episode:
        return play_episode(self.course, seed, participant.player(), state, self._moves)
