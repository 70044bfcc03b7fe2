"""Learning from experience: the first weights, the replay, and Adam on the compiled gradient."""

import numpy as np

from neurocade.ai import board
from neurocade.ai.agents.graph import design as rows
from neurocade.ai.agents.graph.backward import Tables, add_gradient, tables_for
from neurocade.ai.agents.graph.design import Design, plane_row, row_count, value_row
from neurocade.ai.agents.graph.forward import Sweep, new_sweep, q_values
from neurocade.ai.agents.graph.vectors import LANES, LOW_LANES, aligned_copy
from neurocade.ai.learners.graph.actor import Experience, blank_experience
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array

FIRST_DECAYS = (0.8, 0.9, 0.96, 0.985)  # the channels begin with short and long memories
SUMMED_SCALE = 0.2  # of the first weights and the steps of channels that pool by sum
LEAST_ERROR = 0.01  # added to each error, so that every move may be drawn
BETAS, EPSILON, LONGEST_GRADIENT = (0.9, 0.999), 1e-7, 1.0


def first_weights(design: Design, generator: np.random.Generator) -> Array:
    """Random. Every kind of terrain is drawn alike, and so is every amount and every value."""
    table = generator.normal(size=(row_count(design), LANES))
    amounts, values = plane_row(design, 0), value_row(design, 0, 0)
    table[: rows.ADVANTAGE] *= LANES**-0.5
    table[rows.FORK_OUT : rows.HEAD_OWN] *= 0.1
    table[rows.HEAD_STEPS : rows.DECAY] *= 0.05
    table[rows.DECAY] = np.resize(FIRST_DECAYS, LANES)
    table[rows.STEPS : rows.TERRAIN] = 0
    # Positive, so that no channel begins dead, and small enough not to build up along a route.
    table[rows.TERRAIN : amounts] = np.abs(table[rows.TERRAIN : amounts]) * (1 - table[rows.DECAY])
    table[amounts:values] *= 0.4
    table[rows.TERRAIN : values, LOW_LANES:] *= SUMMED_SCALE
    table[values:] *= LANES**-0.5
    return aligned_copy(table.astype(np.float32))


def _step_sizes(design: Design) -> Array:
    """Weights that act at every node add up along a route, and so take smaller steps."""
    sizes = np.ones((row_count(design), LANES), np.float32)
    amounts, values = plane_row(design, 0), value_row(design, 0, 0)
    sizes[rows.DECAY : rows.TERRAIN] = 0.2
    sizes[amounts:values] = 2
    sizes[rows.STEPS : values, LOW_LANES:] *= SUMMED_SCALE
    return sizes


class ShortReplay:
    """The latest moves. They are few, as their targets come from the weights that played them."""

    def __init__(self, capacity: int) -> None:
        self.held, self._added = blank_experience(capacity, 0), 0

    def __len__(self) -> int:
        return min(self._added, len(self.held.moves))

    def add(self, part: Experience) -> None:
        """Every row grows to fit the largest board so far."""
        size = part.boards.shape[1]
        if (lacking := size - self.held.boards.shape[1]) > 0:
            self.held = self.held._replace(boards=np.pad(self.held.boards, ((0, 0), (0, lacking))))
        slots = (self._added + np.arange(len(part.moves))) % len(self.held.moves)
        for held, array in zip((self.held.boards[:, :size], *self.held[1:]), part, strict=True):
            held[slots] = array
        self._added += len(slots)

    def sample(
        self, shape: tuple[int, int], exponents: tuple[float, float], generator: np.random.Generator
    ) -> tuple[Array, Array]:
        """Batches of slots, drawn by priority, and the importance weight of each."""
        priority_exponent, importance_exponent = exponents
        chances = (np.abs(self.held.errors[: len(self)]) + LEAST_ERROR) ** priority_exponent
        chances /= chances.sum()
        slots = generator.choice(len(self), shape, p=chances)
        sides = self.held.boards[slots, board.WIDTH], self.held.boards[slots, board.HEIGHT]
        slots = np.take_along_axis(slots, np.lexsort(sides), 1)  # a change of size costs time
        return slots, (chances[slots] * len(self)) ** -importance_exponent


@kernel
def batch_gradient(
    design: Design,
    tables: Tables,
    held: Experience,
    slots: Array,
    importance: Array,
    sweep: Sweep,
    work: Array,
) -> float:
    """Returns the weighted mean of the squared errors, and adds half of its gradient."""
    values, slopes, loss = work[0], work[1], 0.0
    for index, slot in enumerate(slots):
        move = held.moves[slot]
        q_values(design, tables.weights, held.boards[slot], held.legal[slot], sweep, values)
        error = values[move] - held.targets[slot]
        for way in range(4):
            slopes[way] = (way == move) * importance[index] * error / len(slots)
        add_gradient(design, tables, held.boards[slot], sweep, slopes)
        loss += slopes[move] * error
    return loss


class Optimiser:
    """Adam (Kingma and Ba, 2015) with a clipped gradient, and a running average of the weights."""

    def __init__(self, design: Design, weights: Array) -> None:
        self.weights, self.average, self.updates = weights, weights.copy(), 0
        self.mean, self.mean_square = np.zeros_like(weights), np.zeros_like(weights)
        self._design, self._sizes, self._sweep = design, _step_sizes(design), new_sweep()

    def gradient(self, held: Experience, slots: Array, importance: Array) -> tuple[float, Array]:
        """The loss on a batch, and half of its gradient."""
        tables, work = tables_for(self.weights), np.zeros((2, 4))
        loss = batch_gradient(self._design, tables, held, slots, importance, self._sweep, work)
        return loss, tables.gradient

    def step(self, gradient: Array, learning_rate: float, average_rate: float) -> None:
        self.updates += 1
        length = float(np.square(gradient).sum()) ** 0.5
        gradient = gradient * (LONGEST_GRADIENT / max(length, LONGEST_GRADIENT))
        self.mean += (1 - BETAS[0]) * (gradient - self.mean)
        self.mean_square += (1 - BETAS[1]) * (np.square(gradient) - self.mean_square)
        spread = np.sqrt(self.mean_square / (1 - BETAS[1] ** self.updates)) + EPSILON
        self.weights -= learning_rate * self._sizes * self.mean / spread
        self.average += average_rate * (self.weights - self.average)
