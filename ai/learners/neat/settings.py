"""The `neat` section of config.yaml, and the configuration that neat-python gets from it."""

from collections.abc import Sequence
from configparser import ConfigParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from neat import Config, DefaultGenome, DefaultReproduction, DefaultSpeciesSet, DefaultStagnation
from pydantic import Field

from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError

StableRandom = Annotated[float, Field(ge=0, le=1)]
WEIGHT_LIMIT = 30
SMALLEST_SPECIES = 2


class BreedingSettings(Settings):
    """Of any population of graphs."""

    population: int = Field(ge=8, le=5000)
    species: int = Field(ge=1)
    stagnation: int = Field(ge=1)
    survival: float = Field(gt=0, le=1)
    add_link: StableRandom
    remove_link: StableRandom
    add_node: StableRandom
    remove_node: StableRandom


class RaceSettings(BreedingSettings):
    """Of a population whose weights evolve too, and which races in heats."""

    heats: list[Annotated[float, Field(gt=0, le=1)]] = Field(max_length=20)
    weight_mutation: StableRandom
    weight_power: float = Field(ge=0)
    function_mutation: StableRandom
    activations: Sequence[str]
    aggregations: list[Literal["sum", "product", "max", "min"]] = Field(min_length=1)
    validate_every: int = Field(ge=1)
    pacman: dict[str, Any]
    snake: dict[str, Any]


class NeatSettings(RaceSettings):
    activations: list[Literal["identity", "relu", "abs", "clamped", "tanh", "sigmoid"]] = Field(
        min_length=1
    )
    ghosts: dict[str, Any]
    duel: dict[str, Any]


def attribute_keys(
    name: str, mean: float, spread: float, rate: float, power: float
) -> dict[str, float]:
    values = {"init_mean": mean, "init_stdev": spread, "mutate_rate": rate, "mutate_power": power}
    values |= {"replace_rate": rate / 100, "max_value": WEIGHT_LIMIT, "min_value": -WEIGHT_LIMIT}
    return {f"{name}_{key}": value for key, value in values.items()}


def graph_section(settings: BreedingSettings, inputs: int, outputs: int) -> dict[str, Any]:
    return {
        "num_inputs": inputs,
        "num_hidden": 0,
        "num_outputs": outputs,
        "feed_forward": True,
        "initial_connection": "full_direct",
        "single_structural_mutation": False,  # leaving it out turns it on
        "compatibility_disjoint_coefficient": 1.0,
        "compatibility_weight_coefficient": 0.5,
        "conn_add_prob": settings.add_link,
        "conn_delete_prob": settings.remove_link,
        "node_add_prob": settings.add_node,
        "node_delete_prob": settings.remove_node,
        "enabled_default": True,
        "enabled_mutate_rate": 0.005,
    }


def genome_section(settings: RaceSettings, inputs: int, outputs: int) -> dict[str, Any]:
    return graph_section(settings, inputs, outputs) | {
        "activation_default": settings.activations[0],
        "activation_options": " ".join(settings.activations),
        "activation_mutate_rate": settings.function_mutation,
        "aggregation_default": settings.aggregations[0],
        "aggregation_options": " ".join(settings.aggregations),
        "aggregation_mutate_rate": settings.function_mutation,
        **attribute_keys("weight", 0, 1, settings.weight_mutation, settings.weight_power),
        **attribute_keys("bias", 0, 0.2, settings.weight_mutation, settings.weight_power / 2),
        **attribute_keys("response", 1, 0, 0, 0),  # always 1, so flattening leaves it out
    }


def neat_config(
    settings: BreedingSettings, genes: dict[str, Any], genome_type: Any = DefaultGenome
) -> Any:
    """neat-python reads its settings only from a file."""
    ini = ConfigParser()
    sections: dict[str, dict[str, Any]] = {
        "NEAT": {
            "pop_size": settings.population,
            "fitness_criterion": "max",
            "fitness_threshold": 0,
            "no_fitness_termination": True,
            "reset_on_extinction": False,
        },
        genome_type.__name__: genes,
        "DefaultSpeciesSet": {"compatibility_threshold": 1.0},
        "DefaultStagnation": {
            "species_fitness_func": "max",
            "max_stagnation": settings.stagnation,
            "species_elitism": 2,
        },
        "DefaultReproduction": {
            "elitism": SMALLEST_SPECIES,
            "min_species_size": SMALLEST_SPECIES,
            "survival_threshold": settings.survival,
        },
    }
    ini.read_dict(sections)
    with TemporaryDirectory() as folder:
        path = Path(folder, "neat.ini")
        try:
            with path.open("w", encoding="ascii") as file:
                ini.write(file)
        except OSError as error:
            raise NeurocadeError(f"{path}: cannot be written ({error.strerror}).") from error
        return Config(genome_type, DefaultReproduction, DefaultSpeciesSet, DefaultStagnation, path)
