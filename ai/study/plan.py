"""A study file, and the runs that it asks for."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StringConstraints, ValidationError, model_validator

from neurocade.ai.learners.registry import LEARNERS, learner_spec
from neurocade.ai.spec import find_senses
from neurocade.ai.training.learner import make_learner, senses_for
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.training.run_settings import own_settings
from neurocade.ai.training.validation import Validation
from neurocade.game.core.config import MAX_FILE_BYTES, Config, Settings, default_config
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.files import read_text
from neurocade.game.core.yaml_text import parse_yaml
from neurocade.game.spec import GameName, course_from

FORMAT = 1
MAX_SETTINGS = 32  # combinations in a sweep, and variants


def _names(given: Any) -> Any:
    """One name needs no brackets, case does not matter, and a repeat adds nothing."""
    given = [given] if isinstance(given, str) else given
    return [*dict.fromkeys(str(n).lower() for n in given)] if isinstance(given, list) else given


_Optional = BeforeValidator(lambda given: {} if given is None else given)


class Counts(Settings):
    """A training budget. It has no minutes, so that a busy computer trains the same agent."""

    steps: int | None = Field(None, gt=0)
    episodes: int | None = Field(None, gt=0)
    generations: int | None = Field(None, gt=0)

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if not (self.steps or self.episodes or self.generations):
            raise ValueError("give steps, episodes or generations")
        return self


class Variant(Settings):
    """A learner under a name of its own, with settings that apply to it alone."""

    learner: Annotated[str, StringConstraints(to_lower=True)]
    games: Annotated[list[GameName], BeforeValidator(_names)] = Field(default=[])  # none: all
    senses: str = ""
    budget: Counts | None = None
    settings: Annotated[dict[str, Any], _Optional] = Field(default={})


class StudyFile(Settings):
    """A study's YAML file, as it is written."""

    format: int = Field(FORMAT, ge=1)
    title: str | None = Field(None, max_length=200)
    games: Annotated[list[GameName], BeforeValidator(_names)] = Field(min_length=1)
    learners: Annotated[list[str], BeforeValidator(_names)] = Field(min_length=1)
    seeds: int = Field(5, ge=2, le=100)
    test_games: int = Field(200, ge=1, le=10_000)
    budget: Counts | None = None
    budgets: Annotated[dict[GameName, dict[str, Counts]], _Optional] = Field({})
    settings: Annotated[dict[str, Any], _Optional] = Field({})
    sweep: Annotated[dict[str, Annotated[list[Any], Field(min_length=1)]], _Optional] = Field({})
    variants: Annotated[dict[str, Variant], _Optional] = Field({}, max_length=MAX_SETTINGS)


@dataclass(frozen=True)
class Arm:
    """An arm of the experiment: one learner with one choice of settings, trained once a seed."""

    game: str
    algorithm: str
    name: str
    config: Config
    limits: Limits
    senses: str = ""  # empty for the learner's default


@dataclass(frozen=True)
class Study:
    """A study file, checked and expanded into its arms."""

    title: str
    seeds: int
    test_games: int
    config: Config  # without the sweep, so that every arm is tested on one course
    arms: list[Arm]

    @property
    def runs(self) -> int:
        return self.seeds * len(self.arms)


def is_study(path: Path) -> bool:
    content = parse_yaml(read_text(path, MAX_FILE_BYTES), str(path))
    return isinstance(content, dict) and bool(content.keys() & StudyFile.model_fields)


def _keys_beside(place: tuple[int | str, ...]) -> list[str]:
    if len(place) == 1:
        return list(StudyFile.model_fields)
    return list((Variant if place[0] == "variants" and len(place) == 3 else Counts).model_fields)


def _parse(path: Path) -> StudyFile:
    content = parse_yaml(read_text(path, MAX_FILE_BYTES), str(path))
    if not isinstance(content, dict):
        raise NeurocadeError(f"{path}: not a study. Give `games`, `learners` and `budget`.")
    if isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise NeurocadeError(f"{path}: made for a newer Neurocade. Upgrade to open it.")
    try:
        return StudyFile.model_validate(content)
    except ValidationError as error:
        # A misspelt key also makes one go missing, and is the more useful of the two to name.
        fault = min(error.errors(), key=lambda fault: fault["type"] == "missing")
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] in ("extra_forbidden", "invalid_key"):
            cause = f"there is no such key. Use {', '.join(_keys_beside(fault['loc']))}"
        raise NeurocadeError(f"{path}: {'.'.join(map(str, fault['loc']))}: {cause}.") from error


def _applies_to(key: str, game: str, algorithm: str) -> bool:
    section, *inner = key.split(".")
    own = own_settings(default_config(), find_senses(game), algorithm)
    return section in own and (not inner or inner[0] in own[section])


def _limits(file: StudyFile, path: Path, game: str, variant: Variant) -> Limits:
    algorithm = variant.learner
    counts = variant.budget or file.budgets.get(game, {}).get(algorithm, file.budget)
    if counts is None:
        hint = "Add one such as `budget: {steps: 1000000}`."
        raise NeurocadeError(f"{path}: {algorithm} has no budget for {game}. {hint}")
    if counts.generations and not learner_spec(algorithm).has_generations:
        raise NeurocadeError(f"{path}: {algorithm} has no generations. Give its budget in steps.")
    return Limits(**counts.model_dump())


def _entries(file: StudyFile, game: str) -> dict[str, Variant]:
    plain = {name: Variant(learner=name) for name in file.learners}
    return plain | {name: v for name, v in file.variants.items() if game in (v.games or file.games)}


def _keys_set(config: Config, changes: dict[str, Any], source: str) -> set[str]:
    """The dotted keys that these changes set, however they are nested."""
    return set(Config(config.tree).updated(changes, source).changes())


def _arms(file: StudyFile, path: Path, config: Config, game: str, name: str) -> Iterator[Arm]:
    variant = _entries(file, game)[name]
    algorithm, limits = variant.learner, _limits(file, path, game, variant)
    with naming(f"{path}: {name}"):
        senses = senses_for(algorithm, game, name=variant.senses)
    place = f"{path}: variants.{name}"
    fixed = _keys_set(config, variant.settings, place)
    sweep = {
        key: values
        for key, values in file.sweep.items()
        if _applies_to(key, game, algorithm)
        and any(_keys_set(config, {key: value}, str(path)) - fixed for value in values)
    }
    for values in product(*sweep.values()):
        changes = dict(zip(sweep, values, strict=True))
        own = config.updated(changes, str(path)).updated(variant.settings, place)
        make_learner(algorithm, own, senses, 0)  # a bad value is told now, not an hour in
        Validation(own, senses)
        words = [f"{key}={json.dumps(value, default=str)}" for key, value in changes.items()]
        yield Arm(game, algorithm, " ".join([name, *words]), own, limits, variant.senses)


def _check_names(file: StudyFile, path: Path) -> None:
    budgeted = [name for own in file.budgets.values() for name in own]
    for name in (*file.learners, *budgeted, *(v.learner for v in file.variants.values())):
        if name not in LEARNERS:
            hint = f"Try: {', '.join(LEARNERS)}."
            raise NeurocadeError(f"{path}: no learner is named '{name}'. {hint}")


def _check_variants(file: StudyFile, path: Path, config: Config) -> None:
    for name, variant in file.variants.items():
        place = f"{path}: variants.{name}"
        if name in file.learners:
            raise NeurocadeError(f"{place}: `learners` has this name too. Choose another.")
        if strays := [game for game in variant.games if game not in file.games]:
            raise NeurocadeError(f"{place}: {strays[0]} is not among the study's `games`.")
        for key in sorted(_keys_set(config, variant.settings, place)):
            if not any(_applies_to(key, g, variant.learner) for g in variant.games or file.games):
                raise NeurocadeError(f"{place}: '{key}' bears on none of its runs.")


def _check_sweep(file: StudyFile, path: Path, config: Config) -> None:
    runs = [(game, v.learner) for game in file.games for v in _entries(file, game).values()]
    if prod(map(len, file.sweep.values())) > MAX_SETTINGS:
        raise NeurocadeError(f"{path}: sweep: more than {MAX_SETTINGS} combinations. Try fewer.")
    for key, values in file.sweep.items():
        config.updated({key: values[0]}, str(path))
        if not any(_applies_to(key, *run) for run in runs):
            raise NeurocadeError(f"{path}: sweep: '{key}' bears on none of this study's runs.")
        if any(values.count(value) > 1 for value in values):
            raise NeurocadeError(f"{path}: sweep: '{key}' has a value twice. Keep one.")


def read_study(path: Path, config: Config) -> Study:
    """The file's settings override config.yaml, and the command line overrides both."""
    file = _parse(path)
    config = config.updated(file.settings, str(path)).updated(config.changes(), "--set or --config")
    _check_names(file, path)
    _check_variants(file, path, config)
    _check_sweep(file, path, config)
    arms: list[Arm] = []
    for game in file.games:
        course_from(config, game)
        for name in _entries(file, game):
            arms += _arms(file, path, config, game, name)
    return Study(file.title or path.stem, file.seeds, file.test_games, config, arms)
