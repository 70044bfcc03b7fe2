"""The agent file: a network, the name of its senses, and how it was trained. It holds no code."""

import json
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field, ValidationError

from neurocade.ai.agents.cppn import Cppn
from neurocade.ai.agents.local_paths import without_local_paths
from neurocade.ai.agents.networks import (
    MAX_WEIGHTS,
    TABLES,
    Network,
    kind_of,
    network_fault,
    stored_network,
    tables_of,
)
from neurocade.ai.agents.tensor_file import Megabytes, open_tensors, write_tensors
from neurocade.ai.spec import Senses, find_senses
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Frozen
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes
from neurocade.game.core.local_paths import is_local_path, short_name
from neurocade.game.core.text import quoted
from neurocade.game.spec import GameName, find_game

FORMAT = 1
SUFFIX = ".safetensors"
MAX_SIZE = Megabytes(file=64, header=1)
MAX_OWN_SENSES = 200
RUN_RECORD, MAX_RECORD_BYTES = "run.json", 1024 * 1024  # it lies beside the agents of a run
ONNX, GENOME = "onnx", "neat-python"  # the kinds of model, as `network_kind` names them
MODEL = "model"  # the array that holds a model's bytes


class Budget(Frozen):
    """What a training run has spent."""

    steps: int = 0
    episodes: int = 0
    generations: int = 0
    seconds: float = 0.0  # of training, without compiling


class Measurement(Frozen):
    """A measurement holds the means over some games on one level."""

    level: str
    games: int
    progress: float
    score: float
    won: float = 0.0  # the share of the games
    opponent: str = ""


class Agreement(Frozen):
    """How often a clone makes the recorded move, in games that it did not train on."""

    share: float
    straight_on: float  # the share for a player that never turns, to compare with
    moves: int
    games: int

    def __str__(self) -> str:
        games = f"{self.games:,} game{'s' * (self.games != 1)} that it did not train on"
        rival = f"Always going straight on agrees with {self.straight_on:.1%}."
        return f"It agrees with {self.share:.1%} of {self.moves:,} moves in {games}. {rival}"


class AgentInfo(Frozen):
    """The header of an agent's file, but for `network_kind`, which the network itself knows."""

    kind: Literal["agent"] = "agent"
    format: Literal[1] = 1
    game: GameName
    seat: Seat = PLAYER
    algorithm: str = Field(max_length=40)
    senses: str = Field(max_length=40)
    senses_version: int
    own_senses: list[str] = Field(default=[], max_length=MAX_OWN_SENSES)  # after the built-in ones
    senses_file: str = ""  # the Python that gave them. It runs only if the user names it
    reads_rows: bool = False  # a model takes these senses' rows, not an environment's observation
    warning: str = Field(default="", max_length=400)  # from its import: why it may play badly
    rules_version: int
    seed: int = 0
    command: str = ""  # trains it again
    origin: str = ""  # the agent that it was fine-tuned from
    settings: dict[str, Any] = Field(default_factory=dict)
    budget: Budget = Budget()  # spent when this checkpoint was taken
    chosen_by: str = ""
    validation: Measurement | None = None
    agreement: Agreement | None = None  # a clone's
    cppn: Cppn | None = None  # HyperNEAT's. It gave the weights, and can do so for another grid

    def shareable(self) -> dict[str, Any]:
        """Gives the header as a file holds it, with no path of this computer."""
        return without_local_paths(self.model_dump())


@dataclass(frozen=True)
class TrainedAgent:
    """A trained network, and the facts that its file holds."""

    info: AgentInfo
    network: Network

    @property
    def senses(self) -> Senses:
        """Find its senses, in the version that it was trained on."""
        return find_senses(
            self.info.game, self.info.senses, self.info.seat, self.info.senses_version
        )


@dataclass(frozen=True)
class ModelAgent:
    """A model that was made elsewhere, as its bytes. They are checked when it is to play."""

    info: AgentInfo
    kind: str  # ONNX or GENOME
    data: bytes


def save_agent(path: Path, agent: TrainedAgent | ModelAgent) -> None:
    if isinstance(agent, ModelAgent):
        kind, arrays = agent.kind, {MODEL: np.frombuffer(agent.data, np.uint8)}
    else:
        kind, arrays = kind_of(agent.network).name, tables_of(agent.network)
    write_tensors(path, agent.info.shareable() | {"network_kind": kind}, arrays, MAX_SIZE)


def _find_senses_file(path: Path, name: str) -> str:
    """Looks where the agent's run found the file. Outside a run, it is to lie beside the agent."""
    if is_local_path(name):  # older agents hold the whole path
        return name
    with suppress(NeurocadeError, ValueError, LookupError, TypeError, RecursionError):
        record = json.loads(read_bytes(path.with_name(RUN_RECORD), MAX_RECORD_BYTES))
        if short_name(record["senses_file"]) == name:
            return str(record["senses_file"])
    return str(path.absolute().parent / name)


def _check_info(path: Path, header: dict[str, Any], is_model: bool) -> AgentInfo:
    try:
        info = AgentInfo.model_validate(header)
        if info.reads_rows or not is_model:
            find_senses(info.game, info.senses, info.seat, info.senses_version)
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        raise NeurocadeError(f"{path}: damaged: its '{field}' is missing or wrong.") from error
    except NeurocadeError as error:
        raise NeurocadeError(f"{path}: {error}") from error
    if info.rules_version > find_game(info.game).rules_version:
        raise NeurocadeError(f"{path}: made by a newer Neurocade. Upgrade to open it.")
    if info.senses_file:
        return info.model_copy(update={"senses_file": _find_senses_file(path, info.senses_file)})
    return info


def load_agent(path: Path, game: str | None = None) -> TrainedAgent:
    """Load an agent that is one of our own networks. An imported model is refused."""
    agent = load_any_agent(path, game)
    if isinstance(agent, ModelAgent):
        raise NeurocadeError(f"{path}: it holds an imported {agent.kind} model, which only plays.")
    return agent


def load_any_agent(path: Path, game: str | None = None) -> TrainedAgent | ModelAgent:
    """Load a network or a model. If `game` is given, an agent of another game is refused."""
    if path.suffix.lower() == f".{ONNX}":
        command = quoted(["neurocade", "import", str(path), "--game", game or "GAME"])
        hint = f"Make an agent of it first: {command} --senses S"
        raise NeurocadeError(f"{path}: an ONNX model. {hint}")
    with open_tensors(path, "agent", FORMAT, MAX_SIZE) as (header, file):
        is_model = header.get("network_kind") in (ONNX, GENOME)
        info = _check_info(path, header, is_model)
        if game not in (None, info.game):
            raise NeurocadeError(f"{path}: this agent plays {info.game}, not {game}.")
        if is_model:
            return ModelAgent(info, header["network_kind"], file.get_tensor(MODEL).tobytes())
        stored = TABLES.keys() & file.keys()
        if any(prod(file.get_slice(name).get_shape()) > MAX_WEIGHTS for name in stored):
            raise NeurocadeError(f"{path}: larger than the limit of {MAX_WEIGHTS:,} weights.")
        tables = {name: file.get_tensor(name) for name in stored}
    try:
        agent = TrainedAgent(info, stored_network(header.get("network_kind"), tables))
    except ValueError as error:
        raise NeurocadeError(f"{path}: {error}") from error
    inputs = len(agent.senses.labels) + len(info.own_senses)
    if fault := network_fault(agent.network, inputs, agent.senses.role.actions, agent.senses.board):
        raise NeurocadeError(f"{path}: damaged: {fault}.")
    return agent
