"""What a player does on the opponents' screen, against rivals whose play is known."""

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.agents import Agent
from neurocade.game.controller import RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.ui.play.debrief import Debrief
from neurocade.game.ui.system.record import Ladder
from tests.game.ui.steps import QUICK, steer_as

SNAKE = Ladder("snake")
NAMES = {difficulty: each.name for difficulty, each in SNAKE.opponents.items()}


class Rival(Agent):
    """It keeps clear of a crash, or if `crashes`, runs into the wall."""

    crashes = False

    def act(self, view):
        return Direction.UP if Rival.crashes or not view.safe else view.safe[0]


class Rivals(AgentRegistry):
    def load(self, game, agent, seat="player"):
        is_own = agent.endswith(".py") or "/" in agent
        return super().load(game, agent, seat) if is_own else Rival().described(name=agent)


def versus(arcade, *settings, tab="Snake", **options):
    player = arcade(*QUICK, *settings, registry=Rivals(), **options)
    player.choose("Versus")
    player.choose(tab)
    return player


def challenge(player, name):
    player.choose(name)
    player.press("return")
    player.settle()
    return player


def labels(player):
    return [row.label for row in player.scene.rows()]


def play_round(player, wins, monkeypatch):
    """Play the round on the board to its result."""
    monkeypatch.setattr(Rival, "crashes", wins)
    if wins:
        steer_as(player, AgentRegistry().load("snake", "greedy", RIVAL))
    else:
        player.press("up")
    player.wait_until(lambda: isinstance(player.scene, Debrief), frame=0.25)
    player.settle()


def begin_round(player):
    player.press("up")
    player.wait_until(lambda: player.state.moves >= 2, frame=0.1)


def results(player, opponent, ladder=SNAKE):
    games = player.app.record.on(ladder).against.get(opponent)
    return (games.wins, games.losses) if games else (0, 0)
