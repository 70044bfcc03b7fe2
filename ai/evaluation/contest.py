"""Whole games against a rival: a ghost team, or a second snake."""

from typing import Any

from ai.evaluation.entrants import Entrant
from ai.evaluation.episode import Episode, play_episode
from ai.evaluation.measures import share
from ai.evaluation.trial import Trial
from game.config import Config
from game.controller import RIVAL
from game.course import Course


def wins_duel(episode: Episode) -> bool:
    return episode.end == "won" or episode.forfeited_by(RIVAL)


class Contest(Trial):
    rival: Entrant

    def __init__(self, config: Config, course: Course, rival: Entrant) -> None:
        super().__init__(config, course.with_rival())
        self.rival = rival
        if course.game == "snake":
            kept = [measure for measure in self.measures if measure.key != "won"]
            drawn = share("draw", "drawn", lambda e: e.end == "draw")
            self.measures = [share("won", "won", wins_duel), drawn, *kept]
        else:
            self.measures.append(share("stalled", "stalled", lambda e: e.end == "stalled"))

    def play(self, entrant: Entrant, seed: int, state: Any) -> Episode:
        player, rival, record = entrant.player(), self.rival.player(), self.recorder(entrant)
        return play_episode(self.course, seed, player, state, rival=rival, record=record)
