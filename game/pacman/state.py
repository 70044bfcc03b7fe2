"""Everything that changes in a game of Pac-Man. Copy it, and you have copied the game."""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng
from neurocade.game.pacman.level import MAX_TILES
from neurocade.game.pacman.maze_text import MAX_GHOSTS

SECOND = 60  # ticks
ACTORS = 1 + MAX_GHOSTS  # Pac-Man, then the ghosts
BLINKY, PINKY, INKY, CLYDE = 0, 1, 2, 3  # ghosts 4 to 7 repeat these characters

GHOST_STYLES = ("still", "easy", "normal", "arcade", "hunter")
STILL, EASY, NORMAL, ARCADE, HUNTER = range(5)

# Phases. Only in RUNNING does Pac-Man move; GULPING is the freeze after he eats a ghost.
GETTING_READY, RUNNING, GULPING, DYING, CLEARING = range(5)
PHASE_TICKS = (2 * SECOND, 0, SECOND, 2 * SECOND, 2 * SECOND)

# A ghost's modes. From EYES on it is harmless; RESTING stands in for the house on a maze with none.
WAITING, LEAVING, ROAMING, EYES, ENTERING, RESTING = range(6)
REST_TICKS = 2 * SECOND


class Actor(Record):
    """The place and movement of Pac-Man or a ghost."""

    tile: int
    x: int  # pixels
    y: int
    heading: int
    stride: int  # speed saved up towards the next pixel


class PacMan(Actor):
    """The player's actor."""

    chewing: int  # ticks left of the pause for a dot
    standing: int  # ticks spent against a wall


class GhostActor(Actor):
    """One ghost."""

    mode: int
    blue: bool
    reversing: bool  # turns back at its next tile
    turn: int  # the direction it means to take at the centre of this tile
    plan: int  # and of the next one
    route_step: int  # where it is on its home's route, while LEAVING or ENTERING
    resting: int  # ticks left
    dots: int  # its personal counter in the house


class Board(Record):
    """This board's row of the arcade's tables, with dot counts scaled to the maze."""

    number: int
    tier: int
    pacman_speed: int
    pacman_fright_speed: int
    ghost_speed: int
    blue_speed: int
    tunnel_speed: int
    fright_ticks: int
    flashes: int
    elroy_1_dots: int
    elroy_2_dots: int
    fruit: int  # an index into FRUITS
    first_fruit_dots: int
    second_fruit_dots: int
    inky_dots: int
    clyde_dots: int
    release_ticks: int


class PacManState(Record):
    """One moment of a game of Pac-Man."""

    style: int
    boards_to_win: int  # 0 plays on for ever
    is_tour: bool  # each board is on another maze
    is_timed: bool
    time_left: int  # ticks of play in a timed game. Pauses use none
    pace: int  # what a timed game has added to every speed so far

    tick: int
    end: int
    phase: int
    phase_ticks: int  # left
    asking: bool  # an agent at the controls is to be asked before the next tick
    moves: int
    hunger: int  # moves since the last dot
    # These three change no play. Agents are told of them, and measured by them.
    last_heading: int  # his, at the end of the last move
    reversals: int  # a bit for each recent move that turned back, with the latest lowest
    twitches: int  # times that he turned back just after he last did

    score: int
    lives: int  # counting the one in play
    extra_life_given: bool
    boards_cleared: int
    board: Board
    food_left: int
    eaten: Annotated[Array, np.uint8, MAX_TILES // 8]  # a bit a tile

    wave: int  # even waves scatter, odd ones chase
    wave_ticks: int  # spent
    fright_ticks: int  # left
    chain: int  # ghosts eaten on this energizer
    gulped: int  # a bit for each ghost eaten in this freeze
    prize: int  # the points for the last ghosts or fruit eaten
    fruit_ticks: int  # the most that the fruit can still stay; 0 when there is none
    idle_ticks: int  # since the last dot or release
    global_dots: int  # the house's counter after a death; NONE while the personal ones count
    elroy_suspended: bool

    pacman: PacMan
    ghosts: Annotated[list[GhostActor], GhostActor, MAX_GHOSTS]

    # All that is hidden from controllers. Nothing is drawn before it shows.
    rng: Rng
    fright_rng: Rng


@kernel
def is_eaten(state: PacManState, tile: int) -> bool:
    return bool((state.eaten[tile >> 3] >> (tile & 7)) & 1)
