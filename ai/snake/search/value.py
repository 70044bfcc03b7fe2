"""The value network, in the fixed shape that lets compiled code keep its sums in registers."""

from typing import Annotated

import numpy as np

from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.networks.dense import Dense
from neurocade.ai.agents.vectors import LANES, load, maximum, splat, store, total
from neurocade.ai.snake.search.inputs import INPUTS
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record

WIDTHS = (INPUTS, 2 * LANES, LANES, 1)
SURE = 100.0  # the log-odds at which a value is cut off


class ValueNetwork(Record):
    """The weights, in rows of one vector each. A layer's biases come after its weights."""

    first: Annotated[Array, np.float32, (2 * (INPUTS + 1), LANES)]
    second: Annotated[Array, np.float32, (2 * LANES + 1, LANES)]
    last: Annotated[Array, np.float32, (1, LANES)]
    hidden: Annotated[Array, np.float32, (2, LANES)]  # the first layer's outputs
    last_bias: float


def take_weights(value: ValueNetwork, network: Network) -> None:
    """Copy in a dense network that has the WIDTHS."""
    first, second, last = Dense(network).layers()
    value.first[:] = np.vstack(first).reshape(-1, LANES)
    value.second[:] = np.vstack(second)
    value.last[0], value.last_bias = last.weights[:, 0], last.biases[0]


@kernel
def log_odds(value: ValueNetwork, inputs: Array) -> float:
    """Return the log-odds that side 0 wins."""
    low, high, zero = load(value.first, 2 * INPUTS), load(value.first, 2 * INPUTS + 1), splat(0)
    for index in range(INPUTS):
        signal = splat(inputs[index])
        low = low + signal * load(value.first, 2 * index)
        high = high + signal * load(value.first, 2 * index + 1)
    store(value.hidden, 0, maximum(low, zero))
    store(value.hidden, 1, maximum(high, zero))
    low, high = load(value.second, 2 * LANES), zero
    for index in range(LANES):
        low = low + splat(value.hidden[0, index]) * load(value.second, index)
        high = high + splat(value.hidden[1, index]) * load(value.second, LANES + index)
    odds = float(total(maximum(low + high, zero) * load(value.last, 0)) + value.last_bias)
    return odds if abs(odds) < SURE else SURE if odds > 0 else -SURE
