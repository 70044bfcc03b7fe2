"""`train --neat-config`: a neat-python configuration, as settings of the `neat` section."""

import configparser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from neurocade.ai.agents.networks import ACTIVATIONS, AGGREGATIONS
from neurocade.ai.learners.neat import SPEC
from neurocade.ai.learners.neat.population import FIXED_KEYS
from neurocade.game.core.config import MAX_FILE_BYTES, Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text, trimmed_lines

SECTIONS = (
    "NEAT",
    "DefaultGenome",
    "DefaultSpeciesSet",
    "DefaultStagnation",
    "DefaultReproduction",
)
_OURS = {  # the keys that defaults.yaml has under another name
    "pop_size": ("population", int),
    "max_stagnation": ("stagnation", int),
    "survival_threshold": ("survival", float),
    "weight_mutate_rate": ("weight_mutation", float),
    "weight_mutate_power": ("weight_power", float),
    "conn_add_prob": ("add_link", float),
    "conn_delete_prob": ("remove_link", float),
    "node_add_prob": ("add_node", float),
    "node_delete_prob": ("remove_node", float),
}
_FUNCTIONS = {"activation": ACTIVATIONS, "aggregation": AGGREGATIONS}
_RANDOM = ("random", "none")  # as the default function


def _parsed(path: Path) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    lines = [line.strip() for line in trimmed_lines(read_text(path, MAX_FILE_BYTES))]
    try:
        parser.read_file(lines, path.name)
    except configparser.Error as error:
        cause = " ".join(str(error).split())[:200]
        raise NeurocadeError(f"{path}: not a neat-python configuration. {cause}") from error
    if not any(map(parser.has_section, SECTIONS)):
        raise NeurocadeError(f"{path}: not a neat-python configuration, as it has no [NEAT].")
    return parser


class NeatIni:
    """This is a user's file. The keys that it leaves out keep our defaults."""

    def __init__(self, path: Path) -> None:
        parser, self._path = _parsed(path), path
        self._given = {k: v for name in SECTIONS if name in parser for k, v in parser[name].items()}
        self._overridden = {
            f"[{name}]": "it is not a section of NEAT's default classes"
            for name in parser.sections()
            if name not in SECTIONS
        }
        self.seed: int | None = self._number("seed", int)
        if self.seed is not None and self.seed < 0:
            raise NeurocadeError(f"{path}: seed must be 0 or more.")

    def laid_under(self, config: Config) -> Config:
        """A setting that was given in another way stays."""
        rest = {key: value for key, value in self._given.items() if key not in FIXED_KEYS}
        taken = {key: (name, self._number(key, kind)) for key, (name, kind) in _OURS.items()}
        for gene, known in _FUNCTIONS.items():
            taken[f"{gene}_options"] = f"{gene}s", self._functions(gene, known)
            if rest.get(f"{gene}_default", "").lower() not in _RANDOM:
                rest.pop(f"{gene}_default", None)
        if self._number("species_elitism", int) == 0:
            rest["species_elitism"] = "1"
            self._overridden["species_elitism"] = "it is 1, as fitness is a rank, which cannot rise"
        further = [f"{key} = {value}" for key, value in rest.items() if key not in taken]
        changes = {}
        for key, (name, value) in (taken | {"its other keys": ("ini", further or None)}).items():
            if value is not None and (source := config.sources.get(f"{SPEC.name}.{name}")):
                self._overridden[key] = f"{source} gives {SPEC.name}.{name}"
            elif value is not None:
                changes[f"{SPEC.name}.{name}"] = value
        return config.updated(changes, str(self._path))

    def overridden(self, inputs: int, seed: int) -> Iterator[str]:
        """Yields a line for each key that a run with so many senses does not follow, and why."""
        given, reasons = {key: value.lower() for key, value in self._given.items()}, {}
        if given.get("num_inputs", str(inputs)) != str(inputs):
            reasons["num_inputs"] = f"it is {inputs}, the number of senses for one move"
        if given.get("num_outputs", "1") != "1":
            reasons["num_outputs"] = "it is 1, as the network scores one move at a time"
        if given.get("feed_forward", "true") != "true":
            reasons["feed_forward"] = "it is True, as these networks have no memory"
        if "fitness_threshold" in given and given.get("no_fitness_termination") != "true":
            reasons["fitness_threshold"] = "a run ends at its limit, such as --generations"
        if self.seed not in (None, seed):
            reasons["seed"] = f"--seed is {seed}"
        if given.get("activation_default", "identity") != "identity":
            reasons["activation_default"] = "the output starts as identity, or moves would tie"
        for key, reason in (reasons | self._overridden).items():
            yield f"{self._path.name}: {key} is overridden: {reason}."

    def _number(self, key: str, kind: type) -> Any:
        try:
            return kind(self._given[key]) if key in self._given else None
        except ValueError as error:
            wanted = "a whole number" if kind is int else "a number"
            cause = f"{key} must be {wanted}, and not '{self._given[key][:40]}'"
            raise NeurocadeError(f"{self._path}: {cause}.") from error

    def _functions(self, gene: str, known: tuple[str, ...]) -> list[str] | None:
        """Lists the default and then the options, as far as compiled networks have them."""
        named = []
        for key in (f"{gene}_default", f"{gene}_options"):
            names = [name for name in self._given.get(key, "").split() if name not in _RANDOM]
            if missing := [name for name in names if name not in known]:
                self._overridden[key] = f"{', '.join(missing)} is not among {', '.join(known)}"
            named += [name for name in names if name in known]
        return list(dict.fromkeys(named)) or None
