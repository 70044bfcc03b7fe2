"""The rules of the design that import-linter cannot state. docs/architecture.md explains them."""

import ast
import graphlib
from collections import Counter, defaultdict
from functools import cache

import pytest

from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.spec import all_roles
from neurocade.game.agents import Agent
from neurocade.game.core.paths import SOURCES
from neurocade.game.core.python_text import parse_python
from neurocade.game.games import GAMES

FOLDERS = ("game", "ai", "neurocade")
# These name the games or the learners on purpose.
LISTS = {"neurocade", "neurocade.game.games", "neurocade.ai.learners.registry"}


def module_of(path):
    parts = path.relative_to(SOURCES).with_suffix("").parts
    return ".".join(["neurocade", *parts[parts[0] == "neurocade" :]]).removesuffix(".__init__")


@cache
def modules():
    paths = [path for folder in FOLDERS for path in (SOURCES / folder).rglob("*.py")]
    return {module_of(path): parse_python(path.read_bytes()) for path in paths}


def owning_game(module):
    for name, packages in GAMES.items():
        if f"{module}.".startswith((f"{packages.rules}.", f"{packages.ai}.")):
            return name
    return None


def imported_by(tree, known):
    """Type-only and deferred imports count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in known)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in known else node.module for name in names)


def branches_on(tree, names):
    """The lines that compare with one of these names, or key a table by one."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare():
                suspects = [part for side in (node.left, *node.comparators) for part in items(side)]
            case ast.Dict():
                suspects = node.keys
            case ast.Subscript():
                suspects = [node.slice]
            case ast.MatchValue():
                suspects = [node.value]
            case ast.Call():
                suspects = [*node.args, *(keyword.value for keyword in node.keywords)]
            case ast.Assign() | ast.AnnAssign() | ast.For():
                suspects = items(getattr(node, "value", None) or getattr(node, "iter", None))
            case _:
                suspects = []
        if any(isinstance(part, ast.Constant) and part.value in names for part in suspects):
            yield node.lineno


def items(node):
    return node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]


@pytest.mark.parametrize(
    "code",
    [
        "x = game == 'snake'",
        "x = game in ('snake', 'other')",
        "x = {'snake': 1}",
        "x = table['snake']",
        "match game:\n  case 'snake': pass",
        "find_game('snake')",
        "GAME = 'snake'",
    ],
)
def test_the_check_finds_each_kind_of_branch(code):
    assert list(branches_on(parse_python(code), {"snake"}))


def test_shared_code_names_no_game_role_or_learner():
    games = {*GAMES, *(role.name for role in all_roles())}
    found = []
    for module, tree in modules().items():
        if module not in LISTS and not owning_game(module):
            is_learner = module.startswith("neurocade.ai.learners.")
            names = games if is_learner else games | set(LEARNERS)
            if module == "neurocade.ai.environments.task":  # `ghosts` is also a public argument
                names = names - {"ghosts"}
            if module == "neurocade.ai.agents.networks.graph":  # a kind of network has that name
                names = names - {"graph"}
            found += [f"{module}:{line}" for line in branches_on(tree, names)]
    assert found == []


def agent_classes():
    """The names of Agent's subclasses, however distant."""
    classes = [node for tree in modules().values() for node in ast.walk(tree)]
    classes = [node for node in classes if isinstance(node, ast.ClassDef)]
    found, parents = set(), {"Agent"}
    while parents:
        parents = {
            node.name for node in classes if parents & set().union(*map(names_in, node.bases))
        }
        found |= parents
    return found


def names_in(node):
    return {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node)}


def asks_for_class(tree, classes):
    """The lines that test for one of these classes, or probe an agent for a part of Agent."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("isinstance" | "issubclass"), args=[_, asked]):
                is_asking = names_in(asked) & classes
            case ast.MatchClass(cls=asked) | ast.Compare(left=ast.Call(), comparators=[asked]):
                is_asking = names_in(asked) & classes
            case ast.Call(func=ast.Name("hasattr" | "getattr"), args=[_, ast.Constant(part), *_]):
                is_asking = part in vars(Agent).keys() - {
                    "act",
                    "reset",
                    "name",
                }  # as plug-ins have
            case _:
                is_asking = False
        if is_asking:
            yield node.lineno


@pytest.mark.parametrize(
    "code",
    [
        "isinstance(x, Lapsing)",
        "isinstance(x, player.NetworkPlayer | None)",
        "type(x) is PacManChampion",
        "match x:\n  case PluginPlayer(): pass",
        "getattr(x, 'close', None)",
    ],
)
def test_the_check_finds_each_way_to_ask_for_a_class(code):
    assert list(asks_for_class(parse_python(code), agent_classes()))


def test_no_code_asks_for_an_agents_class():
    classes = agent_classes()
    found = [
        f"{module}:{line}"
        for module, tree in modules().items()
        for line in asks_for_class(tree, classes)
    ]
    assert found == []


def test_only_a_games_own_folders_import_its_modules():
    found = [
        (module, name)
        for module, tree in modules().items()
        for name in imported_by(tree, modules())
        if owning_game(name) not in (None, owning_game(module)) and module not in LISTS
    ]
    assert found == []


def test_there_is_no_import_cycle():
    graph = {name: set(imported_by(tree, modules())) for name, tree in modules().items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) >= len(modules())


@pytest.mark.parametrize("folder", ["game", "ai", "game/ui"])
def test_few_files_lie_loose(folder):
    assert len(list((SOURCES / folder).glob("[!_]*.py"))) <= 10


def public_classes(tree):
    return [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name[0] != "_"]


def test_every_module_and_public_class_says_what_it_is():
    silent = [
        f"{module} {getattr(node, 'name', '')}"
        for module, tree in modules().items()
        for node in (tree, *public_classes(tree))
        if not ast.get_docstring(node)
    ]
    assert silent == []


def test_a_class_name_has_one_meaning():
    """The games' folders mirror each other, so a name there may stand for the same part of each."""
    places = defaultdict(Counter)
    for module, tree in modules().items():
        for node in public_classes(tree):
            places[node.name][bool(owning_game(module))] += 1
    assert [name for name, count in places.items() if count[False] + bool(count[True]) > 1] == []


def test_no_test_imports_another():
    found = [
        (path.name, node.module)
        for path in (SOURCES / "tests").rglob("*.py")
        for node in ast.walk(parse_python(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and ".test_" in (node.module or "")
    ]
    assert found == []
