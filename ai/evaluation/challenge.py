"""Whole games at one of the menu's difficulties."""

from ai.evaluation.contest import Contest
from ai.evaluation.entrants import Entrant, shelf_entrant
from ai.evaluation.measures import share
from ai.evaluation.scripted import SCRIPTED
from game.config import Config
from game.controller import RIVAL
from game.difficulty import Lapsing, read_difficulty


class Challenge(Contest):
    def __init__(self, config: Config, game: str, name: str) -> None:
        difficulty = read_difficulty(config, game, name)
        agent = shelf_entrant(game, difficulty.agent, RIVAL)
        rival = agent._replace(name=name, player=lambda: Lapsing(agent.player(), difficulty.lapses))
        super().__init__(config, difficulty.course(config, game), rival)
        if game == "pacman":
            kept = [measure for measure in self.measures if measure.key != "first_board"]
            self.measures = [share("won", "won", lambda e: e.end == "won"), *kept]
        self.yardstick = Entrant("scripted", "hand-written", False, SCRIPTED[game])
