"""Recorded games with one planted blunder."""

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.agents import Wrapper
from neurocade.game.controller import PLAYER
from neurocade.game.core import events
from neurocade.game.handicaps import Lapsing
from neurocade.game.match import Match
from neurocade.game.recording.file import record, save_recording
from tests.game.recording.games import course_of

ALLEY = ["############", *["#..........#"] * 5, "#......#####", "#..P.......#", "############"]


class Holding:
    """A person who holds one key, or with None, goes straight on."""

    is_person = True

    def __init__(self, way=None):
        self.way = way

    def act(self, view):
        return view.heading if self.way is None else self.way


class Blundering(Wrapper):
    """Plays as its agent, until the first chance after some moves to take a fatal step."""

    def __init__(self, agent, after, fatal_move):
        super().__init__(agent)
        self.after, self.fatal_move, self.planted = after, fatal_move, None

    def act(self, view):
        if not self.planted and view.state.moves >= self.after:
            for move in view.legal:
                if self.fatal_move(view, move):
                    self.planted = int(view.state.moves) + 1, move
                    return move
        return self.agent.act(view)


def into_a_wall(view, move):
    return view.level.layout.neighbour[view.state.snakes[0].head, move] == -1


def into_a_ghost(view, move):
    ahead = tuple(at + step for at, step in zip(view.position, move.step, strict=True))
    return any(
        ghost.position == ahead
        and ghost.heading == actor.turn == move.opposite
        and not (ghost.blue or ghost.eyes)
        for ghost, actor in zip(view.ghosts, view.state.ghosts, strict=False)
    )


def load(game, name, seat=PLAYER):
    return AgentRegistry().load(game, name, seat)


def until_a_death(match, most_moves=3000):
    while not match.over and match.state.moves < most_moves:
        if match.move() & events.DIED:
            break
    return match


def alley_game(folder):
    """The snake runs on into a dead end at its fourth move, and crashes four moves later."""
    (folder / "alley.txt").write_text("\n".join(ALLEY))
    return until_a_death(
        Match(course_of("snake", f"snake.level={folder / 'alley.txt'}"), 1, Holding())
    )


def idle_ghost_game():
    """The person's ghost never turns unless it must, and Pac-Man is careless."""
    match = Match(course_of("pacman"), 1, Lapsing(load("pacman", "neat"), 0.2), rival=Holding())
    match.hand_over(match.player, PLAYER, "neat")
    match.play_out()
    return match


def saved(match, folder):
    save_recording(record(match), path := folder / "game.replay")
    return path
