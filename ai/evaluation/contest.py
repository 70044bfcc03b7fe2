"""Whole games against a rival: a ghost team, or a second snake."""

from typing import Any

from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.measures import share
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import Config
from neurocade.game.spec import Course


def wins_duel(episode: Episode) -> bool:
    return episode.end == "won" or episode.forfeited_by(RIVAL)


class Contest(Trial):
    rival: Participant

    def __init__(self, config: Config, course: Course, rival: Participant) -> None:
        super().__init__(config, course.with_rival())
        self.rival = rival
        if course.game == "snake":
            kept = [measure for measure in self.measures if measure.key != "won"]
            drawn = share("draw", "drawn", lambda e: e.end == "draw")
            self.measures = [share("won", "won", wins_duel), drawn, *kept]
        else:
            self.measures.append(share("stalled", "stalled", lambda e: e.end == "stalled"))

    def play(self, participant: Participant, seed: int, state: Any) -> Episode:
        player, rival, record = (
            participant.player(),
            self.rival.player(),
            self.recorder(participant),
        )
        return play_episode(self.course, seed, player, state, rival=rival, record=record)
