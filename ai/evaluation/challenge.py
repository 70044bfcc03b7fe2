"""Whole games at one of the menu's difficulties."""

from neurocade.ai.evaluation.contest import Contest
from neurocade.ai.evaluation.measures import share
from neurocade.ai.evaluation.participants import Participant, load_participant
from neurocade.ai.evaluation.scripted import SCRIPTED
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import Config
from neurocade.game.difficulty import Lapsing, read_difficulty


class Challenge(Contest):
    def __init__(self, config: Config, game: str, name: str) -> None:
        difficulty = read_difficulty(config, game, name)
        agent = load_participant(game, difficulty.agent, RIVAL)
        rival = agent._replace(name=name, player=lambda: Lapsing(agent.player(), difficulty.lapses))
        super().__init__(config, difficulty.course(config, game), rival)
        if game == "pacman":
            kept = [measure for measure in self.measures if measure.key != "first_board"]
            self.measures = [share("won", "won", lambda e: e.end == "won"), *kept]
        self.yardstick = Participant("scripted", "hand-written", False, SCRIPTED[game])
