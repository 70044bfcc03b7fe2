"""A game of Pac-Man that a test can arrange by hand."""

import numpy as np

from neurocade.game.core.directions import BACK, DX, DY, LEFT, NONE
from neurocade.game.core.paths import LEVELS
from neurocade.game.pacman.ghosts import set_off
from neurocade.game.pacman.level import CENTRE, DOT, TILE, load_maze, parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import RESTING, ROAMING, RUNNING

BUNDLED = sorted(path.stem for path in (LEVELS / "pacman").iterdir())
FOR_EVER = 10**9


def screen(x, y):
    """The cell at a tile of the arcade's screen, which has three rows above the maze."""
    return x, y - 3


class Stage:
    def __init__(self, maze="classic", ghosts="arcade", seed=0, **settings):
        self.maze = parse_maze(maze) if "P" in maze else load_maze(maze)
        self.layout = self.maze.layout
        self.course = PacManCourse(self.maze, ghosts, **settings)
        self.state = self.course.new_state(seed)
        self.pacman = self.state.pacman
        self.ghosts = list(self.state.ghosts[: self.layout.ghost_count])
        self.wait_for_play()

    def tick(self, direction=NONE, ticks=1):
        wanted, happened = np.full(self.course.actors, NONE), 0
        wanted[0] = direction
        for _ in range(ticks):
            happened |= self.course.tick(self.state, wanted)
        return happened

    def ticks_until(self, condition, direction=NONE, limit=3000):
        for ticks in range(limit):
            if condition():
                return ticks
            self.tick(direction)
        raise AssertionError(f"it did not happen in {limit} ticks")

    def wait_for_play(self):
        self.ticks_until(lambda: self.state.phase == RUNNING)

    def cell(self, actor):
        return self.maze.cell(actor.tile)

    def put(self, actor, cell, heading=LEFT, past_centre=0):
        actor.tile, actor.heading, actor.stride = self.maze.tile_at[cell], heading, 0
        actor.x = cell[0] * TILE + CENTRE + DX[heading] * past_centre
        actor.y = cell[1] * TILE + CENTRE + DY[heading] * past_centre

    def put_ghost(self, index, cell, heading=LEFT):
        self.put(self.ghosts[index], cell, heading)
        set_off(self.state, self.layout, index, heading)
        return self.ghosts[index]

    def bench(self, *indexes):
        """Make these ghosts, or all, motionless and harmless."""
        for index in indexes or range(len(self.ghosts)):
            self.ghosts[index].mode, self.ghosts[index].resting = RESTING, FOR_EVER
        return self

    def hide_pacman(self):
        """Inside the house, on a tile that no ghost crosses, and standing."""
        self.put(self.pacman, (11, 15))
        self.pacman.chewing = FOR_EVER
        return self

    def clear_food(self):
        """Leave bare floor, but keep the count, so that the board goes on."""
        self.state.eaten[:] = 255
        return self

    def enter(self, cell):
        """Carry Pac-Man to the edge of a cell, and tick him in."""
        ways = self.layout.neighbour[self.maze.tile_at[cell]].tolist()
        way = next(way for way in range(4) if ways[way] != NONE)
        heading = way ^ BACK
        edge = TILE - 1 - CENTRE if heading & BACK else CENTRE
        self.put(self.pacman, self.maze.cell(ways[way]), heading, edge)
        self.pacman.chewing = 0
        return self.tick()

    def feed(self, kind=DOT):
        """One dot or energizer, in one tick."""
        y, x = np.argwhere(self.course.view(self.state).food == kind)[0].tolist()
        return self.enter((x, y))

    def feed_in_peace(self):
        """One dot, having benched whoever has come out."""
        for index, ghost in enumerate(self.ghosts):
            if ghost.mode == ROAMING:
                self.bench(index)
        return self.feed()

    def meet(self, *indexes, cell=(6, 5)):
        """Put Pac-Man and these ghosts on one tile, for one tick."""
        self.put(self.pacman, cell)
        for index in indexes:
            self.put_ghost(index, cell)
        return self.tick()

    def lose_a_life(self):
        self.ghosts[0].blue = False
        self.meet(0)
        self.wait_for_play()
