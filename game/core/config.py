"""The settings: the defaults, with a user's file and `--set` laid over them.

config.yaml holds the defaults of the games and the window. Those of training lie in files named
defaults.yaml, beside the code that reads them. Together they make one tree of keys.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.file_kinds import SETTINGS, refuse_other_kind
from neurocade.game.core.files import read_text
from neurocade.game.core.paths import DEFAULT_CONFIG, SOURCES
from neurocade.game.core.yaml_text import parse_yaml

MAX_FILE_BYTES = 64 * 1024
MAX_NUMBER = 10**12  # far from overflow in compiled code, and in float32
STORED = "settings.json"  # the source of the choices that were made in the window
TRAINING_DEFAULTS = ("ai/training/defaults.yaml", "ai/learners/*/defaults.yaml")  # in SOURCES


class Frozen(BaseModel):
    """This is the base for stored data that never changes, and whose numbers are finite."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Settings(Frozen):
    """This models one section of the settings, with types and ranges but no defaults."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


Section = TypeVar("Section", bound=Settings)


def _largest(value: Any) -> float:
    if isinstance(value, dict | list):
        return max(map(_largest, value.values() if isinstance(value, dict) else value), default=0)
    return abs(value) if isinstance(value, int | float) else 0


def _no_such_key(key: str, close: list[str]) -> str:
    hint = f"Did you mean '{close[0]}'?" if close else f"See {_defaults_file(key)}."
    return f"there is no setting '{key[:100]}'. {hint}"


def _names_within(model: type[Settings]) -> list[str]:
    """Lists the model's keys, with those of its lessons and of whatever else it holds."""
    parts = model.model_json_schema().get("$defs", {}).values()
    return [*model.model_fields, *(name for part in parts for name in part.get("properties", ()))]


def _keys(tree: dict[str, Any], prefix: str = "") -> Iterable[str]:
    for key, value in tree.items():
        yield f"{prefix}{key}"
        if isinstance(value, dict):
            yield from _keys(value, f"{prefix}{key}.")


def _copied_sections(tree: dict[str, Any]) -> dict[str, Any]:
    """Copies the sections and shares the values, as a change replaces a value whole."""
    return {k: _copied_sections(v) if isinstance(v, dict) else v for k, v in tree.items()}


@dataclass(frozen=True)
class Config:
    """This holds all settings as a tree, and who changed which. It is never changed in place."""

    tree: dict[str, Any]
    sources: dict[str, str] = field(default_factory=dict)  # dotted key -> who changed it

    def updated(self, changes: dict[str, Any], source: str) -> "Config":
        """Returns a copy with these changes. Keys may be nested or dotted, and must exist."""
        config = Config(_copied_sections(self.tree), dict(self.sources))
        for key, value in changes.items():
            config._set(str(key), value, source)
        return config

    def read(self, section: str, model: type[Section]) -> Section:
        """Checks a section, given by its dotted name, against its model."""
        try:
            settings = model.model_validate(self.value(section))
        except ValidationError as error:
            # A misspelt key also makes one go missing, and is the more useful of the two to name.
            fault = min(error.errors(), key=lambda fault: fault["type"] == "missing")
            key = ".".join([section, *map(str, fault["loc"])])
            cause = f"{key}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
            if fault["type"] == "extra_forbidden":
                name = str(fault["loc"][-1]).lower()
                cause = _no_such_key(key, get_close_matches(name, _names_within(model), 1))
            raise NeurocadeError(f"{self._source_of(key)}: {cause}") from error
        for name, value in settings.model_dump(exclude_unset=True).items():
            if _largest(value) > MAX_NUMBER:
                key = f"{section}.{name}"
                cause = f"{key}: no number may be beyond {MAX_NUMBER:,}."
                raise NeurocadeError(f"{self._source_of(key)}: {cause}")
        return settings

    def value(self, key: str) -> Any:
        """Returns the value or the section that has this dotted key, unchecked."""
        node = self.tree
        for part in filter(None, key.split(".")):
            node = node[part]
        return node

    def changes(self) -> dict[str, Any]:
        """Returns every value that was laid over the defaults, by its dotted key."""
        return {key: self.value(key) for key in sorted(self.sources)}

    def is_from_flag(self, key: str) -> bool:
        """Whether the command line gave this setting, by `--set` or by a flag of its own."""
        return self.sources.get(key, "").startswith("--")

    def _source_of(self, key: str) -> str:
        """Names whoever last changed this key, a list that holds it, or a part of it."""
        sources = [
            who
            for name, who in self.sources.items()
            if f"{key}.".startswith(f"{name}.") or name.startswith(f"{key}.")
        ]
        return sources[-1] if sources else _defaults_file(key).name

    def _has(self, key: str) -> bool:
        node = self.tree
        for part in key.split("."):
            if not isinstance(node, dict) or part not in node:
                return False
            node = node[part]
        return True

    def _set(self, key: str, value: Any, source: str) -> None:
        if not self._has(key):
            typed, known = key.lower(), list(_keys(self.tree))
            close = sorted((k for k in known if f".{k}".endswith(f".{typed}")), key=typed.__ne__)
            close = close or get_close_matches(typed, known, 1)
            raise NeurocadeError(f"{source}: {_no_such_key(key, close)}")
        if not isinstance(self.value(key), dict):
            section, _, name = key.rpartition(".")
            self.value(section)[name], self.sources[key] = value, source
        elif isinstance(value, dict):
            for name, inner in value.items():
                self._set(f"{key}.{name}", inner, source)
        elif value is not None:
            example = next(iter(self.value(key)))
            raise NeurocadeError(
                f"{source}: '{key}' is a section. Set a key such as {key}.{example}."
            )


@cache
def _shipped_defaults() -> dict[Path, dict[str, Any]]:
    """Reads the sections of each file of defaults."""
    training = [path for pattern in TRAINING_DEFAULTS for path in sorted(SOURCES.glob(pattern))]
    return {
        path: yaml.load(read_text(path, MAX_FILE_BYTES), yaml.CSafeLoader)
        for path in (DEFAULT_CONFIG, *training)
    }


def _defaults_file(key: str) -> Path:
    """Finds the file that holds this key's section. For an unknown one, it is config.yaml."""
    section = key.partition(".")[0]
    holders = (path for path, sections in _shipped_defaults().items() if section in sections)
    return next(holders, DEFAULT_CONFIG)


@cache
def default_config() -> Config:
    """Joins the files of defaults. A reward that a learner's file leaves out is 0."""
    tree: dict[str, Any] = {}
    for sections in _shipped_defaults().values():
        tree |= _copied_sections(sections)
    reward_terms = tree.pop("reward_terms")
    for section in tree.values():
        for role, terms in reward_terms.items():
            part = section.get(role)
            if isinstance(part, dict) and "rewards" in part:
                part["rewards"] = dict.fromkeys(terms, 0) | part["rewards"]
    return Config(tree)


def load_config(file: Path | None = None, assignments: Iterable[str] = ()) -> Config:
    """Lays a user's file over the defaults, and each KEY=VALUE over that."""
    config = default_config()
    if file is not None:
        refuse_other_kind(file, SETTINGS)
        changes = parse_yaml(read_text(file, MAX_FILE_BYTES), str(file))
        if not isinstance(changes, dict | None):
            raise NeurocadeError(f"{file}: not a settings file. Write `key: value` lines.")
        config = config.updated(changes or {}, str(file))
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise NeurocadeError(f"--set {assignment}: write KEY=VALUE, such as snake.wrap=true.")
        config = config.updated({key.strip(): parse_yaml(value, f"--set {key}")}, "--set")
    return config
