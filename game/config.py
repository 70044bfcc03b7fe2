"""Settings: config.yaml holds every default; a user's file and `--set` lie over it."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from game.errors import NeurocadeError
from game.files import read_text
from game.paths import DEFAULT_CONFIG

MAX_FILE_BYTES = 64 * 1024
MAX_NESTING = 20
MAX_VALUES = 20_000  # with aliases written out


class Settings(BaseModel):
    """One section of config.yaml. Subclasses give types and ranges, and no defaults."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )


Section = TypeVar("Section", bound=Settings)


def _check_events(text: str, source: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_NESTING:
            raise NeurocadeError(f"{source}: nested more than {MAX_NESTING} deep.")
        if event.start_mark and (tag := getattr(event, "tag", None)):
            place = f"{source}, line {event.start_mark.line + 1}"
            raise NeurocadeError(f"{place}: YAML tags are not read. Remove {tag!r}, or quote it.")


def _check_nodes(root: yaml.Node, source: str) -> None:
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode):
                    if key.value in seen:
                        place = f"{source}, line {key.start_mark.line + 1}"
                        raise NeurocadeError(f"{place}: '{key.value}' is given twice. Keep one.")
                    seen.add(key.value)
                nodes += [key, value]
        if len(nodes) > MAX_VALUES:
            raise NeurocadeError(f"{source}: more than {MAX_VALUES:,} values, aliases included.")


def parse_yaml(text: str, source: str) -> Any:
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in text copied from a web page
    try:
        _check_events(text, source)
        if root := yaml.compose(text, yaml.SafeLoader):
            _check_nodes(root, source)
        return yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        place = f", line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise NeurocadeError(f"{source}{place}: not valid YAML ({error.problem}).") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise NeurocadeError(f"{source}: not valid YAML ({str(error).splitlines()[0]}).") from error


def _keys(tree: dict[str, Any], prefix: str = "") -> Iterable[str]:
    for key, value in tree.items():
        yield f"{prefix}{key}"
        if isinstance(value, dict):
            yield from _keys(value, f"{prefix}{key}.")


@dataclass(frozen=True)
class Config:
    tree: dict[str, Any]
    sources: dict[str, str] = field(default_factory=dict)  # dotted key -> who changed it

    def updated(self, changes: dict[str, Any], source: str) -> "Config":
        """A copy with these changes. Keys may be nested or dotted, and must already exist."""
        config = Config(deepcopy(self.tree), dict(self.sources))
        for key, value in changes.items():
            config._set(str(key), value, source)
        return config

    def read(self, section: str, model: type[Section]) -> Section:
        """Check a section, given by its dotted name, against its model."""
        try:
            return model.model_validate(self._find(section))
        except ValidationError as error:
            fault = error.errors()[0]
            key = ".".join([section, *map(str, fault["loc"])])
            blamed = [who for name, who in self.sources.items() if f"{key}.".startswith(f"{name}.")]
            cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
            source = blamed[-1] if blamed else DEFAULT_CONFIG.name
            raise NeurocadeError(f"{source}: {key}: {cause}.") from error

    def changes(self) -> dict[str, Any]:
        """By dotted key, every value that was laid over the defaults."""
        return {key: self._find(key) for key in sorted(self.sources)}

    def _find(self, key: str) -> Any:
        node = self.tree
        for part in filter(None, key.split(".")):
            node = node[part]
        return node

    def _set(self, key: str, value: Any, source: str) -> None:
        known = list(_keys(self.tree))
        if key not in known:
            close = [k for k in known if k.endswith(f".{key}")] or get_close_matches(key, known, 1)
            cure = f"Did you mean '{close[0]}'?" if close else f"See {DEFAULT_CONFIG}."
            raise NeurocadeError(f"{source}: there is no setting '{key}'. {cure}")
        if not isinstance(self._find(key), dict):
            section, _, name = key.rpartition(".")
            self._find(section)[name], self.sources[key] = value, source
        elif isinstance(value, dict):
            for name, inner in value.items():
                self._set(f"{key}.{name}", inner, source)
        elif value is not None:
            example = next(iter(self._find(key)))
            raise NeurocadeError(
                f"{source}: '{key}' is a section. Set a key such as {key}.{example}."
            )


@cache
def default_config() -> Config:
    return Config(yaml.safe_load(read_text(DEFAULT_CONFIG, MAX_FILE_BYTES)))


def load_config(file: Path | None = None, assignments: Iterable[str] = ()) -> Config:
    """The defaults, then a user's file, then each KEY=VALUE."""
    config = default_config()
    if file is not None:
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
