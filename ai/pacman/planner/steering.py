"""Tells, from the turns that the ghosts are seen to take, whether a rival steers them."""

from math import log

from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import ROAMING, PacManState
from neurocade.game.pacman.targets import choosing_ghosts

UNSTEERED, STEERED = 0.06, 0.4  # the shares of turns that are deviations
ENOUGH_EVIDENCE = 14.0  # a log-likelihood ratio; chance reaches it about once in a million turns


class SteeringDetector:
    """A CUSUM test (Page, 1954) on the share of the ghosts' turns that are not the usual ones."""

    def __init__(self) -> None:
        self._evidence = 0.0
        self._turning: dict[int, tuple[int, int]] = {}  # by ghost: its junction, and usual turn

    @property
    def is_steered(self) -> bool:
        return self._evidence >= ENOUGH_EVIDENCE

    def watch(self, state: PacManState, layout: Layout) -> None:
        """Call it once a move. It sees only the ghosts that are about to turn just then."""
        for index, (tile, usual) in list(self._turning.items()):
            ghost = state.ghosts[index]
            if ghost.tile != tile:
                del self._turning[index]
                exits = layout.neighbour[tile].tolist()
                if ghost.mode == ROAMING and not state.fright_ticks and ghost.tile in exits:
                    self._weigh(bool(ghost.tile != exits[usual]))
        choosing = choosing_ghosts(state, layout)
        for index in range(layout.ghost_count):
            if choosing >> index & 1:
                ghost = state.ghosts[index]
                self._turning.setdefault(index, (int(ghost.tile), int(ghost.turn)))

    def _weigh(self, is_deviation: bool) -> None:
        ratio = STEERED / UNSTEERED if is_deviation else (1 - STEERED) / (1 - UNSTEERED)
        self._evidence = min(max(self._evidence + log(ratio), 0), 2 * ENOUGH_EVIDENCE)
