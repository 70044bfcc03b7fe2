"""The stand-ins for people against which the ladders are rated, and the games that they play."""

from typing import NamedTuple

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import LoggedGame, play_episode
from neurocade.ai.evaluation.spec import find_evaluation
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, Seat, is_person
from neurocade.game.core.config import Config
from neurocade.game.difficulty import read_difficulty
from neurocade.game.recording.timeline import PERSON, Timeline
from neurocade.game.spec import Course

WIN, LOSS = 1.0, 0.0  # points


class Rung(NamedTuple):
    """An opponent of a ladder with its handicaps, and the course that it is met on."""

    agent: Agent
    course: Course


def load_rung(config: Config, game: str, name: str, seat: Seat = RIVAL) -> Rung:
    course = read_difficulty(config, game, name, seat).course(config, game)
    return Rung(AgentRegistry(config).load(game, name, seat), course)


def load_stand_in(game: str, name: str, seat: Seat = PLAYER) -> Agent:
    """Make one of the game's scripted players for this seat, or else load a shipped agent."""
    if make := find_evaluation(game).stand_ins.get(seat, {}).get(name):
        return make().described(name=name, algorithm="hand-written")
    return AgentRegistry(runs_python=False).load(game, name, seat)


def _timeline_of(game: LoggedGame) -> Timeline:
    """Make the timeline of a game in which a stand-in for a person held the rival's seat."""
    timeline = Timeline(game.course, game.seed, game.course.new_state(game.seed))
    timeline.log_driver(RIVAL, PERSON)
    timeline.replay(game.actions, int(game.last_state.tick))
    return timeline


def player_points(course: Course, seed: int, player: Agent, rival: Agent) -> float:
    """Play one game that a side is to win. A player that stalls or forfeits has lost.

    A stand-in for a person who steers one of a team is judged as that person is in the window.
    """
    if is_person(rival) and (judge := find_evaluation(course.game).hunt):
        games: list[LoggedGame] = []
        episode = play_episode(course, seed, player.copy(), rival=rival.copy(), record=games.append)
        has_lost = episode.forfeited_by(PLAYER) or judge(_timeline_of(games[0])).has_won
        return LOSS if has_lost else WIN
    return play_episode(course, seed, player.copy(), rival=rival.copy()).points
