"""An agent on disk: senses, a network, and how it came to be. Nothing in it is ever run."""

from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from neurocade.ai.agents.cppn import Cppn
from neurocade.ai.agents.networks import (
    ACTIVATIONS,
    AGGREGATIONS,
    BETWEEN_LAYERS,
    CONVOLUTION_FIELDS,
    MAX_WIDTH,
    Network,
    convolutions_of,
    is_policy,
    matrix_shapes,
    network_from,
)
from neurocade.ai.agents.tensor_file import Megabytes, open_tensors, write_tensors
from neurocade.ai.spec import Senses, find_senses
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.snake.spec import SnakeCourse

FORMAT = 1
SUFFIX = ".safetensors"
MAX_SIZE = Megabytes(file=64, header=1)
MAX_WEIGHTS = 4_000_000
MAX_LAYERS = 1000
MAX_OWN_SENSES = 200
ACTIONS = {"pacman": 4, "snake": 3, "duel": 3}  # a policy's outputs, by role
RULES_VERSIONS = {course.game: course.rules_version for course in (PacManCourse, SnakeCourse)}


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Budget(_Data):
    steps: int = 0
    episodes: int = 0
    generations: int = 0
    seconds: float = 0.0  # of training, without compiling


class Measurement(_Data):
    """Means over some games on one level."""

    level: str
    games: int
    progress: float
    score: float
    won: float = 0.0  # the share of the games
    opponent: str = ""


class AgentInfo(_Data):
    kind: Literal["agent"] = "agent"
    format: Literal[1] = 1
    game: Literal["pacman", "snake"]
    seat: Seat = PLAYER
    algorithm: str = Field(max_length=40)
    senses: str = Field(max_length=40)
    senses_version: int
    own_senses: list[str] = Field([], max_length=MAX_OWN_SENSES)  # inputs after the built-in ones
    senses_file: str = ""  # the Python that gave them. It runs only if the user names it
    rules_version: int
    seed: int = 0
    command: str = ""  # trains it again
    settings: dict[str, Any] = {}
    budget: Budget = Budget()  # spent when this checkpoint was taken
    chosen_by: str = ""
    validation: Measurement | None = None
    cppn: Cppn | None = None  # HyperNEAT's: it painted the network, and can paint another window


@dataclass(frozen=True)
class Agent:
    info: AgentInfo
    network: Network

    @property
    def senses(self) -> Senses:
        return find_senses(
            self.info.game, self.info.senses, self.info.seat, self.info.senses_version
        )


def save_agent(path: Path, agent: Agent) -> None:
    write_tensors(path, agent.info.model_dump(), agent.network._asdict(), MAX_SIZE)


def _check_info(path: Path, header: dict[str, Any]) -> AgentInfo:
    try:
        info = AgentInfo.model_validate(header)
        find_senses(info.game, info.senses, info.seat, info.senses_version)
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        raise NeurocadeError(f"{path}: damaged: its '{field}' is missing or wrong.") from error
    except NeurocadeError as error:
        raise NeurocadeError(f"{path}: {error}") from error
    if info.rules_version > RULES_VERSIONS[info.game]:
        raise NeurocadeError(f"{path}: made by a newer Neurocade. Upgrade to open it.")
    return info


def _convolution_fault(network: Network) -> str:
    count, rest = divmod(len(network.convolutions), CONVOLUTION_FIELDS)
    if rest or count > len(network.widths) - 2 or is_policy(network) or network.activations.any():
        return "its convolutions must use ReLU, and lead to a dense layer of 1 or 2 outputs"
    widths, side, products = network.widths.tolist(), int(network.convolutions[0]), 0
    for index, each in enumerate(convolutions_of(network)):
        if not (each.side == side and 1 <= each.size <= side and 1 <= each.stride <= side):
            return "a filter does not fit its picture"
        if widths[index] % side**2 or widths[index + 1] % each.side_out**2:
            return "its shapes do not match"
        products += widths[index] // side**2 * each.size**2 * widths[index + 1]
        side = each.side_out
    return f"it takes more than {MAX_WEIGHTS:,} products a move" if products > MAX_WEIGHTS else ""


def _layers_fault(network: Network, inputs: int) -> str:
    widths = network.widths
    if len(widths) - 1 > MAX_LAYERS:
        return f"it has more than {MAX_LAYERS:,} layers"
    if len(network.sources) or len(network.link_ends) or len(network.aggregations):
        return "it has both layers and a genome"
    if len(widths) < 2 or widths.min() < 1 or widths.max() > MAX_WIDTH or widths[-1] > 4:
        return f"its layers must be 1 to {MAX_WIDTH:,} wide, and end in 1 to 4 outputs"
    if widths[0] > inputs * widths[-1] if is_policy(network) else widths[0] != inputs:
        return f"it takes {widths[0]} senses where there are {inputs}"
    kinds = network.activations
    if len(kinds) > 1 or not all(0 <= kind < len(BETWEEN_LAYERS) for kind in kinds):
        return "its layers have an unknown function"
    if len(network.convolutions) and (fault := _convolution_fault(network)):
        return fault
    rows, columns = np.array(matrix_shapes(network)).T
    fits = len(network.weights) == rows @ columns and len(network.biases) == columns.sum()
    return "" if fits else "its shapes do not match"


def _genome_fault(network: Network, inputs: int) -> str:
    nodes, ends = len(network.biases), network.link_ends
    if len(network.convolutions):
        return "it has both layers and a genome"
    if not 0 < nodes <= MAX_WIDTH - inputs:
        return f"a genome must have 1 to {MAX_WIDTH - inputs:,} nodes"
    if not nodes == len(ends) == len(network.activations) == len(network.aggregations):
        return "its shapes do not match"
    links = np.diff(ends, prepend=0)
    if min(ends.min(), links.min()) < 0 or not ends[-1] == len(network.sources) == len(
        network.weights
    ):
        return "its shapes do not match"
    for kinds, known in ((network.activations, ACTIVATIONS), (network.aggregations, AGGREGATIONS)):
        if kinds.min() < 0 or kinds.max() >= len(known):
            return "a node has an unknown function"
    earlier = inputs + np.repeat(np.arange(nodes), links)
    if np.any((network.sources < 0) | (network.sources >= earlier)):
        return "a link is out of range, or makes a cycle"
    return ""


def network_fault(network: Network, inputs: int) -> str:
    """Why compiled code, which checks no bounds, must not see this network; or nothing."""
    if len(network.weights) > MAX_WEIGHTS:
        return f"it has more than {MAX_WEIGHTS:,} weights"
    if not (np.isfinite(network.weights).all() and np.isfinite(network.biases).all()):
        return "some weights are not numbers"
    return (_layers_fault if len(network.widths) else _genome_fault)(network, inputs)


def load_agent(path: Path, game: str | None = None) -> Agent:
    """With `game`, an agent for another one is refused."""
    with open_tensors(path, "agent", FORMAT, MAX_SIZE) as (header, file):
        info = _check_info(path, header)
        if game not in (None, info.game):
            raise NeurocadeError(f"{path}: this agent plays {info.game}, not {game}.")
        stored = [name for name in Network._fields if name != "convolutions" or name in file.keys()]  # noqa: SIM118
        if any(prod(file.get_slice(name).get_shape()) > MAX_WEIGHTS for name in stored):
            raise NeurocadeError(f"{path}: larger than the limit of {MAX_WEIGHTS:,} weights.")
        tables = network_from()._asdict() | {name: file.get_tensor(name) for name in stored}
    for name, empty in network_from()._asdict().items():
        if tables[name].dtype != empty.dtype or tables[name].ndim != 1:
            raise NeurocadeError(f"{path}: damaged: '{name}' is not a flat {empty.dtype} array.")
    agent = Agent(info, network_from(**tables))
    if fault := network_fault(agent.network, len(agent.senses.labels) + len(info.own_senses)):
        raise NeurocadeError(f"{path}: damaged: {fault}.")
    if is_policy(agent.network) and agent.network.widths[-1] != ACTIONS.get(agent.senses.role.name):
        raise NeurocadeError(f"{path}: damaged: its outputs are not the actions of its seat.")
    return agent
