"""`neurocade.save_agent`: an agent's file from a genome that plain neat-python evolved."""

import json
import os
from pathlib import Path
from typing import Any

from neat.activations import ActivationFunctionSet
from neat.aggregations import AggregationFunctionSet
from neat.nn import FeedForwardNetwork, RecurrentNetwork

from neurocade.ai.agents import agent_file
from neurocade.ai.agents.agent_file import GENOME, SUFFIX, ModelAgent
from neurocade.ai.agents.models.fitting import fitting_senses, model_info
from neurocade.ai.agents.models.genome_model import GenomeModel
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.spec import find_game


def _name_of(function: Any, built_in: dict[str, Any], called: str) -> str:
    """Looks for the function itself, as a user may put their own under a built-in name."""
    for name, each in built_in.items():
        if each is function:
            return name
    hint = "Use neat-python's built-in ones, or play the genome as a plug-in."
    raise NeurocadeError(f"'{called}' is a function of your own, and a file holds no code. {hint}")


def _stored(genome: Any, config: Any) -> bytes:
    """neat-python's own network says which nodes count, and in which order."""
    shape = config.genome_config
    kind = FeedForwardNetwork if shape.feed_forward else RecurrentNetwork
    network = kind.create(genome, config)
    activations = ActivationFunctionSet().functions
    aggregations = AggregationFunctionSet().functions
    nodes = [
        {
            "key": key,
            "activation": _name_of(activation, activations, genome.nodes[key].activation),
            "aggregation": _name_of(aggregation, aggregations, genome.nodes[key].aggregation),
            "bias": float(bias),
            "response": float(response),
            "links": [(source, float(weight)) for source, weight in links],
        }
        for key, activation, aggregation, bias, response, links in network.node_evals
    ]
    header = {"version": 1, "inputs": shape.num_inputs, "outputs": shape.num_outputs}
    return json.dumps(header | {"recurrent": not shape.feed_forward, "nodes": nodes}).encode()


def save_agent(
    path: str | os.PathLike[str], genome: Any, config: Any, *, game: str, senses: str = "moves"
) -> Path:
    """Write a neat-python genome as an agent's file, and return that file's path.

    The genome maps the environment's observation under `senses` to a number for each action. It
    is recurrent if `config` says so. The file replaces nothing but another such genome.
    """
    file = Path(path).expanduser()
    file = file if file.suffix else Path(f"{file}{SUFFIX}")
    if file.suffix != SUFFIX:
        raise NeurocadeError(f"{file}: an agent's file ends in {SUFFIX}.")
    if not (hasattr(genome, "connections") and hasattr(config, "genome_config")):
        raise NeurocadeError("save_agent takes a path, a neat-python genome, and its neat.Config.")
    find_game(game)
    if os.path.lexists(file) and getattr(agent_file.load_any_agent(file), "kind", "") != GENOME:
        raise NeurocadeError(f"{file}: already holds another kind of agent. Choose another name.")
    with naming("The genome cannot be saved"):
        data = _stored(genome, config)
        model = GenomeModel(data)
        fitted = fitting_senses(model, game, senses)
        model.require_outputs(fitted.role.actions)
    info = model_info(fitted, GENOME, "saved from neat-python")
    agent_file.save_agent(file, ModelAgent(info, GENOME, data))
    return file
