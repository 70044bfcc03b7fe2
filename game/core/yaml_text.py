"""Reading a user's YAML, within limits, and with numbers as people mean them."""

import re
from typing import Any

import yaml

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import trimmed_lines

MAX_NESTING = 20
MAX_VALUES = 20_000  # these two with aliases written out
MAX_CHARACTERS = 1_000_000

_TAG = "tag:yaml.org,2002:"
_THOUSANDS = re.compile(r"(?<=\d,)0\d\d")  # or [1,024] would be two numbers


class _Loader(yaml.SafeLoader):
    """YAML 1.1 takes 010 for 8, 1:30 for 90, 2026-01-01 for a date and 1e-3 for a word."""

    def decimal_or_text(self, node: yaml.ScalarNode) -> Any:
        try:
            return (int if node.tag.endswith("int") else float)(node.value)
        except ValueError:
            return node.value


for _kind in ("int", "float", "timestamp"):
    _Loader.add_constructor(_TAG + _kind, _Loader.decimal_or_text)
_Loader.add_implicit_resolver(_TAG + "float", re.compile(r"[-+]?\d+[eE][-+]\d+$"), None)


def _check_size(source: str, depth: int, values: int, characters: int = 0) -> None:
    if depth > MAX_NESTING:
        raise NeurocadeError(f"{source}: nested more than {MAX_NESTING} deep.")
    if values > MAX_VALUES:
        raise NeurocadeError(f"{source}: more than {MAX_VALUES:,} values, aliases included.")
    if characters > MAX_CHARACTERS:
        raise NeurocadeError(f"{source}: over {MAX_CHARACTERS:,} characters, aliases included.")


def _check_events(text: str, source: str) -> None:
    """Check the limits and the tags before any tree is built, as building one recurses."""
    depth = values = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        values += isinstance(event, yaml.NodeEvent)
        _check_size(source, depth, values)
        assert event.start_mark
        place = f"{source}, line {event.start_mark.line + 1}"
        if tag := getattr(event, "tag", None):
            raise NeurocadeError(f"{place}: YAML tags are not read. Remove {tag!r}, or quote it.")
        if isinstance(event, yaml.ScalarEvent) and _THOUSANDS.match(text, event.start_mark.index):
            raise NeurocadeError(f"{place}: a comma splits a number. Write 1000, not 1,000.")


def _check_keys(mapping: yaml.MappingNode, source: str) -> None:
    seen = set()
    for key, _ in mapping.value:
        if isinstance(key, yaml.ScalarNode):
            if key.value in seen:
                place = f"{source}, line {key.start_mark.line + 1}"
                raise NeurocadeError(f"{place}: '{key.value[:60]}' is given twice. Keep one.")
            seen.add(key.value)


def _check_nodes(root: yaml.Node, source: str) -> None:
    """Check the limits and the keys of a tree, with its aliases written out."""
    nodes, characters = [(root, 0)], 0
    for node, depth in nodes:
        if isinstance(node, yaml.SequenceNode):
            nodes += [(inner, depth + 1) for inner in node.value]
        elif isinstance(node, yaml.MappingNode):
            _check_keys(node, source)
            nodes += [(inner, depth + 1) for pair in node.value for inner in pair]
        else:
            characters += len(node.value)
        _check_size(source, depth, len(nodes), characters)


def _syntax_fault(lines: list[str], error: yaml.MarkedYAMLError) -> str:
    """The place and the cause, in plainer words than the parser's for the commonest slips."""
    assert error.problem_mark
    y, x = error.problem_mark.line, error.problem_mark.column
    if y < len(lines) and lines[y][x : x + 1] == "\t":
        return f"line {y + 1}, column {x + 1}: YAML takes no tabs. Use spaces."
    used = [(n, line) for n, line in enumerate(lines) if not re.match(r"\s*(#|---|$)", line)]
    if len(used) > 1 and not re.search(r"[:{[]|^\s*- ", used[0][1]):
        return f"line {used[0][0] + 1}, column 1: not `key: value`. Put a # before a title."
    cause = ", ".join(filter(None, [error.context, error.problem]))
    return f"line {y + 1}, column {x + 1}: not valid YAML ({cause})."


def parse_yaml(text: str, source: str) -> Any:
    lines = trimmed_lines(text)
    text = "\n".join(lines)
    try:
        _check_events(text, source)
        loader = _Loader(text)
        if (root := loader.get_single_node()) is None:
            return None
        _check_nodes(root, source)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        raise NeurocadeError(f"{source}, {_syntax_fault(lines, error)}") from error
    except yaml.reader.ReaderError as error:
        before = text[: error.position].split("\n")
        place = f"{source}, line {len(before)}, column {len(before[-1]) + 1}"
        hint = "Remove it, or save the file as UTF-8."
        raise NeurocadeError(f"{place}: a control character. {hint}") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise NeurocadeError(f"{source}: not valid YAML ({str(error).splitlines()[0]}).") from error
