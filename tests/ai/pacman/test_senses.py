import numpy as np
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.pacman.senses import ghosts
from neurocade.ai.pacman.senses import moves as pacman
from neurocade.ai.spec import find_senses
from neurocade.game.agents import RandomController
from neurocade.game.core.directions import LEFT, RIGHT
from neurocade.game.core.search import distances_from
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze, parse_maze
from neurocade.game.pacman.spec import PacManCourse

SENSES, TEAM_SENSES = find_senses("pacman", version=1), find_senses("pacman", seat="rival")
HALL = "\n".join(["#" * 40, "#P" + "." * 36 + "G#", *["#" + "." * 38 + "#"] * 30, "#" * 40])


def positions(maze, moves, ghosts="normal"):
    match = Match(PacManCourse(maze, ghosts), 1, AgentRegistry().load("pacman", "neat"))
    for _ in range(moves):
        match.move()
        if not match.over:
            yield match.course.view(match.state)


@pytest.mark.parametrize("level", ["classic", "tiny", "hall"])
def test_the_nearest_dot_is_as_a_search_finds_it(level):
    """The hall is too large for the table of distances, so its rows share slots."""
    maze = parse_maze(HALL) if level == "hall" else load_maze(level)
    neighbours = maze.layout.neighbour[: maze.layout.tiles].tolist()
    for view in positions(maze, 120):
        rows, legal = SENSES.read(view.state, maze)
        assert legal == sum(1 << way for way in view.legal)
        assert 0 <= rows.min() <= rows.max() <= 1
        food = [maze.tile_at[x, y] for y, x in np.argwhere(view.food)]
        for way in view.legal:
            tiles = distances_from(neighbours[view.state.pacman.tile][way], neighbours)
            nearest = min(tiles[tile] for tile in food)
            assert pacman.MoveSenses(*rows[way]).dot_near == pytest.approx(4 / (4 + nearest))


def test_a_corridor_with_a_ghost_in_it_is_the_less_safe():
    maze = parse_maze("#" * 30 + "\n#" + "." * 20 + "P.....G.#\n" + "#" * 30)
    rows, _ = SENSES.read(PacManCourse(maze).new_state(0), maze)
    away, towards = pacman.MoveSenses(*rows[LEFT]), pacman.MoveSenses(*rows[RIGHT])
    assert away.safe_size > towards.safe_size and away.likely_depth > towards.likely_depth
    assert away.ghost_near < towards.ghost_near
    assert (away.safest, towards.safest) == (1, 0)


def test_senses_depend_neither_on_the_dice_nor_on_what_was_sensed_before():
    maze = load_maze("classic")
    for view in list(positions(maze, 400))[::40]:
        used, fresh = SENSES.read(view.state, maze)[0], SENSES.blank()
        view.state.rng.word = view.state.fright_rng.word = np.uint64(12345)
        pacman.sense(view.state, maze.layout, pacman.Scratch.blank(), fresh)
        assert np.array_equal(used, fresh)


class Tracker(RandomController):
    """Steers each ghost by one sense."""

    def __init__(self, sense):
        super().__init__()
        self.sense = sense

    def act(self, view):
        rows, legal = TEAM_SENSES.read(view.state, view.level, view.actor)
        assert legal == sum(1 << way for way in view.legal)
        assert 0 <= rows.min() <= rows.max() <= 1
        return max(view.legal, key=lambda way: self.sense(ghosts.MoveSenses(*rows[way])))


def test_ghosts_that_follow_their_senses_find_him_and_those_that_defy_them_do_not():
    def ticks_to_catch(sense):
        idler = RandomController()
        match = Match(PacManCourse(load_maze("classic"), lives=1), 0, idler, rival=Tracker(sense))
        while not match.over and match.state.tick < 1500:
            match.move()
        return match.state.tick

    assert ticks_to_catch(lambda senses: senses.towards_pacman) < 700
    assert ticks_to_catch(lambda senses: -senses.pacman_near) >= 1500
