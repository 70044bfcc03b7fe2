"""Learning from experience: the first weights, and Adam on the compiled gradient."""

import math
from typing import Any

import numpy as np

from neurocade.ai import board
from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.graph import design as rows
from neurocade.ai.agents.graph.backward import Tables, add_gradient, tables_for
from neurocade.ai.agents.graph.design import Design, plane_row, row_count, value_row
from neurocade.ai.agents.graph.forward import Sweep, new_sweep, q_values
from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.networks.graph import Graph, graph_network
from neurocade.ai.agents.vectors import LANES, LOW_LANES, aligned_copy
from neurocade.ai.learners.graph.targets import Experience
from neurocade.ai.learners.q_learning.replay import Replay
from neurocade.ai.learners.q_learning.rounds import QModel, RoundSettings
from neurocade.ai.training.learner import LearningTask
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array

FIRST_DECAYS = (0.8, 0.9, 0.96, 0.985)  # the channels begin with short and long memories
SUMMED_SCALE = 0.2  # of the first weights and the steps of channels that pool by sum
SAVED_TABLES = ("weights", "average", "mean", "mean_square")
BETAS, EPSILON, LONGEST_GRADIENT = (0.9, 0.999), 1e-7, 1.0


def first_weights(design: Design, generator: np.random.Generator) -> Array:
    """Draws random weights, alike for every kind of terrain, every amount and every value."""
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


class GraphModel(QModel):
    """This model trains a graph network by Adam (Kingma and Ba, 2015), with a clipped gradient."""

    def __init__(self, task: LearningTask, settings: RoundSettings, design: Design) -> None:
        self._settings, self._design = settings, design
        self._sizes, self._sweep = _step_sizes(design), new_sweep()
        by_sense = rows.rows_by_sense(design)
        self._unused_rows = [row for sense in task.unused_senses() for row in by_sense[sense]]
        self.weights = first_weights(design, np.random.default_rng(task.seed))
        self.weights[self._unused_rows] = 0
        self.average, self._updates = self.weights.copy(), 0
        self.mean, self.mean_square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def start_from(self, agent: TrainedAgent) -> None:
        for table in (self.weights, self.average):
            table[:] = Graph(agent.network).table
            table[self._unused_rows] = 0

    def latest(self) -> Network:
        return graph_network(self._design, self.weights)

    def averaged(self) -> Network:
        return graph_network(self._design, self.average)

    def compile(self, replay: Replay) -> None:
        self._gradient(replay.held, np.zeros(1, np.int64), np.ones(1))

    def learn(
        self, replay: Replay, updates: int, learning_rate: float, generator: np.random.Generator
    ) -> float:
        boards, losses = replay.held.boards, []
        batches = replay.draw_batches(updates, self._settings.batch, generator)
        for slots, importance in zip(*batches, strict=True):
            # A change of size costs time, so boards of one size come together.
            order = np.lexsort((boards[slots, board.WIDTH], boards[slots, board.HEIGHT]))
            loss, gradient = self._gradient(replay.held, slots[order], importance[order])
            if not np.isfinite(gradient).all():
                return math.nan
            gradient[self._unused_rows] = 0
            self._step(gradient, learning_rate)
            losses.append(loss)
        return float(np.mean(losses))

    def _gradient(self, held: Experience, slots: Array, importance: Array) -> tuple[float, Array]:
        """Returns the loss on a batch, and half of its gradient."""
        tables, work = tables_for(self.weights), np.zeros((2, 4))
        loss = batch_gradient(self._design, tables, held, slots, importance, self._sweep, work)
        return loss, tables.gradient

    def _step(self, gradient: Array, learning_rate: float) -> None:
        self._updates += 1
        length = float(np.square(gradient).sum()) ** 0.5
        gradient = gradient * (LONGEST_GRADIENT / max(length, LONGEST_GRADIENT))
        self.mean += (1 - BETAS[0]) * (gradient - self.mean)
        self.mean_square += (1 - BETAS[1]) * (np.square(gradient) - self.mean_square)
        spread = np.sqrt(self.mean_square / (1 - BETAS[1] ** self._updates)) + EPSILON
        self.weights -= learning_rate * self._sizes * self.mean / spread
        self.average += self._settings.average_rate * (self.weights - self.average)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        tables = {name: getattr(self, name).copy() for name in SAVED_TABLES}
        return {"updates": self._updates}, tables

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self._updates = int(data["updates"])
        for name in SAVED_TABLES:
            table = getattr(self, name)
            table[:] = arrays[name].reshape(table.shape)
