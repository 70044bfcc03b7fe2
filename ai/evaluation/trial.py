"""Trials: what `eval` asks of its participants. These serve every game, which may add its own."""

import random
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field, create_model

from neurocade.ai.evaluation.episode import Episode, play_episode, save_game
from neurocade.ai.evaluation.measures import DRAWN, DUEL_WON, STALLED, WON, share
from neurocade.ai.evaluation.spec import SCRIPTED, find_evaluation, measures_of
from neurocade.ai.evaluation.stand_ins import load_rung, load_stand_in
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER
from neurocade.game.core import events
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import copy_of
from neurocade.game.games import GAMES
from neurocade.game.spec import Course, find_game, generated_course

LONGEST_OPENING = 3000  # moves
MOMENTS = 10  # tried in one opening
SEARCH_NODES = 30_000
SEARCH_REVISITS = 3  # to one place and heading at one depth, so that a trap is soon given up


class _SharedSettings(Settings):
    takeover_moves: int = Field(ge=1, le=1000)


def read_trial_settings(config: Config) -> Any:
    """The `trials` section, which also holds the keys of each game's own trials."""
    parts = [model for game in GAMES if (model := find_evaluation(game).trial_settings)]
    bases: Any = (*parts, _SharedSettings)
    return config.read("trials", create_model("Trials", __base__=bases))


class Trial:
    """Whole games from their seeds. A subclass changes the start, the play or the measures."""

    name: ClassVar[str] = ""  # for `--trial`
    rival: Agent | None = None
    reference: Agent | None = None  # is measured first, besides those that the user names
    record_in: Path | None = None  # a folder; only whole games can be recorded

    def __init__(self, config: Config, course: Course) -> None:
        self.course, self.level_name = course, course.level.name
        self.measures, self.settings = measures_of(course), read_trial_settings(config)

    def position(self, seed: int) -> Any:
        """The state that every participant starts from, or None if this seed gives none."""
        return self.course.new_state(seed)

    def play(self, participant: Agent, seed: int, state: Any) -> Episode:
        player, rival = participant.copy(), self.rival.copy() if self.rival else None
        names = [each.name for each in (participant, self.rival) if each]
        record = partial(save_game, self.record_in, names) if self.record_in else None
        return play_episode(self.course, seed, player, state, rival=rival, record=record)


class RivalTrial(Trial):
    """Whole games against an agent in the rival seat."""

    def __init__(self, config: Config, course: Course, rival: Agent) -> None:
        super().__init__(config, course.with_rival())
        self.rival = rival
        if self.course.is_duel:
            self.measures = [DUEL_WON, DRAWN, *(m for m in self.measures if not m.is_share)]
        else:
            self.measures.append(STALLED)


class DifficultyTrial(RivalTrial):
    """Whole games at one of the menu's difficulties, beside the game's scripted player."""

    def __init__(self, config: Config, game: str, name: str) -> None:
        rival, course = load_rung(config, game, name)
        super().__init__(config, course, rival)
        if not self.course.is_duel:
            self.measures = [WON, *(m for m in self.measures if not m.is_share), STALLED]
        if SCRIPTED in find_evaluation(game).stand_ins.get(PLAYER, ()):
            self.reference = load_stand_in(game, SCRIPTED)


def way_to_survive(course: Course, start: Any, moves: int) -> list[Direction] | None:
    """Search depth first for moves that lose no life. It sees the random numbers ahead."""
    stack: list[tuple[Any, list[Direction]]] = [(start, [])]
    visits: Counter[object] = Counter()
    for _ in range(SEARCH_NODES):
        if not stack:
            break
        state, line = stack.pop()
        if len(line) == moves or state.end in (events.WON, events.TIMEOUT):
            return line
        view = course.view(state)
        place = len(line), view.position, view.heading
        visits[place] += 1
        if visits[place] > SEARCH_REVISITS or course.is_stalled(state):
            continue
        for way in view.legal:
            after = copy_of(state)
            if not find_game(course.game).move(after, view.level.layout, int(way)) & events.DIED:
                stack.append((after, [*line, way]))
    return None


class TakeoverTrial(Trial):
    """Can an agent take the controls from a beginner, in a position that is not yet lost?"""

    name = "takeover"

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        self._moves = self.settings.takeover_moves
        label = f"survived {self._moves} moves"
        self.measures = [share("survived", label, lambda e: e.end in ("playing", "won", "timeout"))]

    def position(self, seed: int) -> Any:
        """Pick a moment in the second half of the beginner's game that can be survived."""
        course, spec = self.course, find_evaluation(self.course.game)
        beginner = spec.beginner(course.level)
        length = play_episode(course, seed, beginner, moves=LONGEST_OPENING).steps
        moments = range(length // 2, length)
        for moment in random.Random(seed).sample(moments, min(MOMENTS, len(moments))):
            state = course.new_state(seed)
            play_episode(course, seed, beginner, state, moment)
            spec.to_last_life(state)
            if state.end == events.PLAYING and way_to_survive(course, state, self._moves):
                return state
        return None

    def play(self, participant: Agent, seed: int, state: Any) -> Episode:
        return play_episode(self.course, seed, participant.copy(), state, self._moves)


class GeneratedTrial(Trial):
    """Whole games, each on a level of its own: has the agent learned the game, or one level?"""

    name = "generated"

    def __init__(self, config: Config, course: Course) -> None:
        flag = config.sources.get(f"{course.game}.level")
        if flag in [f"--{option}" for option in ("level", *find_game(course.game).options)]:
            raise NeurocadeError(f"This trial plays game N on random:N. Leave out {flag}.")
        super().__init__(config, course)
        self.level_name = "random:N"

    def position(self, seed: int) -> Any:
        return generated_course(self.course, seed).new_state(seed)

    def play(self, participant: Agent, seed: int, state: Any) -> Episode:
        return play_episode(generated_course(self.course, seed), seed, participant.copy(), state)


def find_trial(name: str | None, config: Config, course: Course) -> Trial:
    """Make the trial that `eval --trial` names, or else the one of whole games."""
    if name is None:
        return Trial(config, course)
    own = find_evaluation(course.game).trials
    trials: list[type[Trial]] = [TakeoverTrial, *own, GeneratedTrial]
    offered = {trial.name: trial for trial in trials}
    if name not in offered:
        hint = f"Try: {', '.join(offered)}."
        raise NeurocadeError(f"{course.game} has no trial named '{name}'. {hint}")
    return offered[name](config, course)
