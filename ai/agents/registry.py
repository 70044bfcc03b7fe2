"""Lists the agents that can take a seat, and turns any AGENT string into an Agent."""

import json
import os
from collections.abc import Callable, Collection
from concurrent.futures import Executor
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from neurocade.ai.agents.agent_file import (
    GENOME,
    ONNX,
    SUFFIX,
    AgentInfo,
    Measurement,
    ModelAgent,
    TrainedAgent,
    load_any_agent,
)
from neurocade.ai.agents.models.player import ModelPlayer
from neurocade.ai.agents.player import player_of
from neurocade.ai.agents.run_files import BEST, is_snapshot
from neurocade.ai.agents.value_search import SearchSettings
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.plugins.player import PluginPlayer, PluginSetup, ProcessPool
from neurocade.ai.plugins.source import PluginSettings, Source, installed_sources, read_source
from neurocade.ai.spec import BuiltIn, RoleSpec, all_roles, find_role, roles_of
from neurocade.ai.workers import open_workers
from neurocade.game.agents import THINK, Agent, AgentCard, is_python
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.definitions import definitions
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import stamp_of
from neurocade.game.core.local_paths import ADDRESS, without_password
from neurocade.game.core.paths import BUNDLED, saves_folder
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, difficulties_of, read_difficulty
from neurocade.game.handicaps import handicapped
from neurocade.game.spec import find_game

PLUGIN, CHANCE = "plug-in", "chance"  # in place of an algorithm
JOIN = "+"  # AGENT+FILE.py names an agent together with the senses that it needs
UNTRAINED = "untrained-"  # before an algorithm, it names a network that has not been trained
INSTALLED = "installed:"  # before an installed plug-in's name, if another agent has that name
LATEST = "latest"
_RANDOM = BuiltIn(CHANCE, False, "neurocade.game.agents:RandomController")


def built_in_agents(role: RoleSpec) -> dict[str, BuiltIn]:
    return {**role.built_in, "random": _RANDOM}


def _shipped_paths(game: str) -> list[Path]:
    return sorted((BUNDLED / game).glob(f"*{SUFFIX}"))


def reserved_names() -> set[str]:
    """List the names that have a meaning. What a user has under one gets a longer name."""
    names = {LATEST, SECOND_PERSON, *DIFFICULTIES, *LEARNERS}
    names |= {UNTRAINED + algorithm for algorithm in LEARNERS}
    for role in all_roles():
        names |= {*built_in_agents(role), *(path.stem for path in _shipped_paths(role.game))}
    return names


@cache
def _scoreboard() -> dict[str, dict[str, Measurement]]:
    """What `eval` measured for the shipped agents, by role and name."""
    roles = json.loads((BUNDLED / "strengths.json").read_text(encoding="utf-8"))["roles"]
    return {
        role: {n: Measurement(**m) for n, m in agents.items()} for role, agents in roles.items()
    }


def _strength(role: RoleSpec, measured: Measurement | None, seeds: str) -> str:
    if measured is None:
        return ""
    words = role.strength
    if measured.opponent and not role.rivalry:  # a rival's own words name its opponent
        words += " against {opponent}"
    return f"{words.format(**measured.model_dump())} ({measured.games} {seeds} games)"


def validated_strength(info: AgentInfo) -> str:
    """How well it played in validation, as a line of text; or ""."""
    return _strength(find_role(info.game, info.seat), info.validation, "validation")


@cache
def _shipped_files(game: str) -> dict[str, tuple[Path, AgentInfo]]:
    return {path.stem: (path, load_any_agent(path).info) for path in _shipped_paths(game)}


def _card(
    name: str, algorithm: str, strength: str, shipped: bool, searches: bool = False
) -> AgentCard:
    titles = {CHANCE: "Chance", ONNX: "An ONNX model", GENOME: "A neat-python genome"}
    titles |= {each.name: each.title for each in LEARNERS.values()}
    title = titles.get(algorithm, "")
    style = LEARNERS[algorithm].note if algorithm in LEARNERS else ""
    searches = searches or (algorithm in LEARNERS and LEARNERS[algorithm].searches)
    return AgentCard(
        name, algorithm, strength, shipped, searches, algorithm_title=title, style=style
    )


def shipped_cards(role: RoleSpec) -> list[AgentCard]:
    """List a role's shipped agents, strongest first, as strengths.json has them."""
    files = _shipped_files(role.game).items()
    kinds = {name: (info.algorithm, False) for name, (_, info) in files if info.seat == role.seat}
    kinds |= {name: (each.algorithm, each.searches) for name, each in built_in_agents(role).items()}
    measured = _scoreboard().get(role.name, {})
    names = [*(name for name in measured if name in kinds), *sorted(kinds - measured.keys())]
    cards = [
        _card(n, kinds[n][0], _strength(role, measured.get(n), "test"), True, kinds[n][1])
        for n in names
    ]
    styles = definitions("agents").get(role.name, {})  # a line about how each plays
    return [replace(card, style=styles.get(card.name, card.style)) for card in cards]


def _saved_files(is_wanted: Callable[[str], bool], hidden: Collection[Path] = ()) -> list[Path]:
    """List the files in the saves folder whose names are wanted, outside the hidden folders."""
    found, skipped = [], set(map(str, hidden))
    for folder, inner, names in os.walk(saves_folder()):
        inner[:] = [name for name in inner if os.path.join(folder, name) not in skipped]
        found += [os.path.join(folder, name) for name in names if is_wanted(name)]
    return [Path(file) for file in found if os.path.isfile(file)]


def user_files() -> dict[str, Path]:
    """List the user's agent files by name, newest first.

    A run's `best` goes by the run's name, and any other file by its path.
    """
    home, reserved, found = saves_folder(), reserved_names(), dict[str, Path]()
    hidden = {BUNDLED, home / "studies"}  # a study's many runs are reached by path
    paths, depth = _saved_files(lambda name: name.endswith(SUFFIX), hidden), len(home.parts)
    written = {path: stamp[0] for path in paths if (stamp := stamp_of(path))}
    for path in sorted(written, key=lambda path: (-written[path], path.parts)):
        whole = "/".join(path.parts[depth:])
        name = whole.removeprefix("runs/").removesuffix(SUFFIX).removesuffix("/best")
        found[whole if name in reserved or name in found else name] = path
    return found


def is_agent_name(agent: str) -> bool:
    """Whether it is reserved, or names one of the user's files. It then names no plug-in."""
    return agent in reserved_names() or agent in user_files()


def hidden_by(agent: str) -> list[str]:
    """The longer names of the user's own agents that this name would mean, were it not reserved."""
    if agent not in reserved_names():
        return []
    saved = [name for name in (f"runs/{agent}/{BEST}", agent + SUFFIX) if name in user_files()]
    return saved + [f"./{agent}"] * os.path.exists(Path(agent, BEST))


def _user_card(name: str, info: AgentInfo) -> AgentCard:
    card = _card(name, info.algorithm, validated_strength(info), shipped=False)
    return replace(card, warning=info.warning)


def _listed_card(name: str, info: AgentInfo) -> AgentCard:
    """Make the card for a list. An agent with Python senses has the name that would run them."""
    if not info.own_senses:
        return _user_card(name, info)
    card = _user_card(f"{name}{JOIN}{info.senses_file}", info)
    return replace(card, is_plugin=True, python_to_confirm=info.senses_file)


@lru_cache(maxsize=4096)
def _info_of(path: Path, stamp: object) -> AgentInfo:
    return load_any_agent(path).info


def _user_cards(
    game: str, seat: Seat, card_for: Callable[[str, AgentInfo], AgentCard]
) -> list[AgentCard]:
    cards = []
    for name, path in user_files().items():
        if is_snapshot(path):  # found by name, but not listed
            continue
        try:
            info = _info_of(path, stamp_of(path))
        except NeurocadeError as error:
            if os.path.exists(path):  # or it has just been moved
                cards.append(AgentCard(name, problem=str(error)))
            continue
        if (info.game, info.seat) == (game, seat):
            cards.append(card_for(name, info))
    return cards


def _split_senses(agent: str) -> tuple[str, str]:
    """The agent, and the file of its senses or "". Paths may hold a + of their own."""
    if is_python(agent) and not os.path.exists(agent):
        cuts = [place for place, mark in enumerate(agent) if mark == JOIN and place]
        pairs = [(agent[:cut], os.path.expanduser(agent[cut + 1 :])) for cut in cuts]
        return next((pair for pair in pairs if os.path.isfile(pair[1])), (agent, ""))
    return agent, ""


def _plugin_card(name: str, python_to_confirm: str = "") -> AgentCard:
    return AgentCard(name, PLUGIN, is_plugin=True, python_to_confirm=python_to_confirm)


def _plugin_cards() -> list[AgentCard]:
    """List installed plug-ins, then files in the saves folder. Unread, each may fit any seat."""
    paths = _saved_files(lambda name: is_python(name) and name[0] not in "_.")
    files = sorted(str(path.absolute()) for path in paths)
    installed = [INSTALLED + name if is_agent_name(name) else name for name in installed_sources()]
    return [*map(_plugin_card, installed), *(_plugin_card(file, file) for file in files)]


class Wanted(NamedTuple):
    """An AGENT string that is to be loaded, and what it is wanted for."""

    registry: "AgentRegistry"
    game: str
    seat: Seat
    name: str

    @property
    def roles(self) -> list[RoleSpec]:
        """List the roles whose agents can take the seat, its own first. A duel takes either."""
        own = find_role(self.game, self.seat)
        others = [role for role in roles_of(self.game) if role is not own]
        return [own, *others] if find_game(self.game).has_duel else [own]

    def shipped_card(self) -> AgentCard | None:
        cards = (card for role in self.roles for card in shipped_cards(role))
        return next((card for card in cards if card.name == self.name), None)


# A name with one of these prefixes is for the function beside it, which is imported when needed.
# That takes a Wanted, and returns an Agent, or None if the name means something else after all.
PREFIXES = {
    THINK: "neurocade.ai.thinking.thinker:load",
    UNTRAINED: "neurocade.ai.evaluation.untrained:load",
    **dict.fromkeys(("http://", "https://"), "neurocade.ai.snake.battlesnake.address:load"),
}


def _load_prefixed(wanted: Wanted) -> Agent | None:
    for prefix, function in PREFIXES.items():
        is_address = ADDRESS.match(prefix) and wanted.name.lower().startswith(prefix)
        if (is_address or wanted.name.startswith(prefix)) and wanted.name not in user_files():
            load: Callable[[Wanted], Agent | None] = resolve_name(function)
            return load(wanted)
    return None


def plays_only_alone(game: str, name: str) -> bool:
    """Tell whether this names a hand-written searcher, which cannot see a duel's second player."""
    built_in = find_role(game).built_in.get(name)
    return bool(built_in and built_in.searches)


def _load_built_in(wanted: Wanted) -> Agent | None:
    """Make a hand-written agent. A duellist can play alone, but a lone searcher cannot duel."""
    own = wanted.roles[0]
    for role in wanted.roles:
        if built_in := built_in_agents(role).get(wanted.name):
            if role is not own and plays_only_alone(role.game, wanted.name):
                hint = f"For a duel, try: {', '.join(own.built_in) or 'random'}."
                raise NeurocadeError(f"{wanted.name} cannot see a second {role.game}. {hint}")
            agent = built_in.make()
            agent.card = wanted.shipped_card() or agent.card
            return agent
    return None


def _load_difficulty(wanted: Wanted) -> Agent | None:
    """Make an opponent of the ladder: the agent that the settings name, with its handicaps."""
    registry, game, seat, name = wanted
    if name not in difficulties_of(registry.config, game, seat):
        return None
    difficulty = read_difficulty(registry.config, game, name, seat)
    if difficulty.agent.rpartition(":")[2] in DIFFICULTIES:
        raise NeurocadeError(f"The agent of the difficulty {name} cannot be a difficulty itself.")
    cautious = AgentRegistry(registry.config, runs_python=False, workers=registry.workers)
    agent = cautious.load(game, difficulty.agent or registry.default_agent(game, seat), seat)
    return handicapped(agent, difficulty).described(name=name)


def _load_plugin(wanted: Wanted) -> Agent | None:
    name = _split_senses(wanted.name)[0]
    if is_agent_name(name):
        return None
    if is_python(name) and not os.path.isdir(name):
        return _start(wanted.registry, _plugin_card(name), read_source(name))
    source = installed_sources().get(name.removeprefix(INSTALLED))
    return _start(wanted.registry, _plugin_card(name), source) if source else None


def _load_file(wanted: Wanted) -> Agent:
    registry, (given, senses_file) = wanted.registry, _split_senses(wanted.name)
    name, path = registry.find(wanted.game, given, wanted.seat)
    stored = load_any_agent(path, wanted.game)
    if (role := find_role(wanted.game, stored.info.seat)) not in wanted.roles:
        plays = f"the {role.name}" if role.team else role.title
        flag = "--agent" if role.seat == PLAYER else "--rival"
        raise NeurocadeError(f"{name}: this agent plays {plays}. Give it to {flag}.")
    card = replace(wanted.shipped_card() or _user_card(name, stored.info), file=path)
    agent: Agent
    if isinstance(stored, ModelAgent):
        agent = ModelPlayer(name, stored, registry.limits().move_seconds)
    elif not stored.info.own_senses:
        nodes = registry.config.read("search", SearchSettings).nodes
        agent = player_of(stored.network, stored.senses, nodes)
    elif senses_file:
        card = replace(card, name=f"{name}{JOIN}{senses_file}", is_plugin=True)
        agent = _start(registry, card, read_source(senses_file), stored)
    else:
        hint = f"If you trust it, name both: {given}{JOIN}{stored.info.senses_file}"
        raise NeurocadeError(f"{name} needs senses from a Python file. {hint}")
    agent.card = card
    return agent


def _start(
    registry: "AgentRegistry", card: AgentCard, source: Source, trained: TrainedAgent | None = None
) -> Agent:
    """Start a plug-in's process, and see that its code loads."""
    if not registry.runs_python:
        raise NeurocadeError(f"{source.name}: a setting cannot run Python. Name another agent.")
    player = PluginPlayer(PluginSetup(source, registry.limits(), trained), registry.pool)
    player.card = card
    try:
        player.check()
    except NeurocadeError:
        player.close()
        raise
    return player


class AgentRegistry:
    """Lists agents, and loads the one that an AGENT string names."""

    def __init__(
        self,
        config: Config | None = None,
        runs_python: bool = True,
        workers: Executor | None = None,
        pool: ProcessPool | None = None,
    ) -> None:
        """For names that come from a stored file, and not from the user, `runs_python` is off.

        `workers` play any games that loading takes. `pool` keeps plug-ins' processes between games.
        """
        self.config, self.runs_python = config or default_config(), runs_python
        self.workers, self.pool = workers or open_workers(1), pool

    def limits(self) -> PluginSettings:
        return self.config.read("plugins", PluginSettings)

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """List this seat's shipped agents, strongest first, then the user's, then plug-ins."""
        shipped = shipped_cards(find_role(game, seat))
        return [*shipped, *_user_cards(game, seat, _listed_card), *_plugin_cards()]

    def default_agent(self, game: str, seat: Seat = PLAYER) -> str:
        cards, learned = shipped_cards(find_role(game, seat)), _shipped_files(game)
        return min(cards, key=lambda card: (bool(card.searches), card.name not in learned)).name

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> Agent:
        """Make a new agent. The first kind that knows the name takes it."""
        wanted = Wanted(self, game, seat, agent)
        kinds = _load_built_in, _load_difficulty, _load_prefixed, _load_plugin
        return next(filter(None, (load(wanted) for load in kinds)), None) or _load_file(wanted)

    def is_rival(self, game: str, agent: str) -> bool:
        """Whether it is, or wraps, a network trained for the rival's seat. This runs no Python."""
        prefix, colon, wrapped = agent.partition(":")
        if prefix + colon in PREFIXES and agent not in user_files():
            return self.is_rival(game, wrapped)
        try:
            _, path = self.find(game, _split_senses(agent)[0])
            return load_any_agent(path, game).info.seat == RIVAL
        except NeurocadeError:
            return False

    def find_network(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[str, Path]:
        """Find an agent's name and file, and refuse one that is code as such."""
        agent = _split_senses(agent)[0]
        if is_python(agent) or any(agent in built_in_agents(role) for role in roles_of(game)):
            raise NeurocadeError(f"{agent} is code, and not a network. Name a trained agent.")
        return self.find(game, agent, seat)

    def find(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[str, Path]:
        """The name and the file of an agent that is not built in."""
        if ADDRESS.search(agent):
            raise NeurocadeError(f"{without_password(agent)} is an address, and not a network.")
        files = user_files() | {name: path for name, (path, _) in _shipped_files(game).items()}
        if agent == LATEST:
            for card in _user_cards(game, seat, _user_card):
                file = None if card.problem else files.get(card.name)
                if file and (file.name == BEST or "/" not in card.name):
                    return card.name, file
            flag = " --seat rival" if seat == RIVAL else ""
            command = f"train {game} --algo {next(iter(LEARNERS))}{flag}"
            raise NeurocadeError(f"No {game} agent has been trained yet. Try: {command}")
        if agent in files:
            return agent, files[agent]
        path = Path(agent)
        if os.path.isdir(path):
            return path.resolve().name, path / BEST
        if os.path.exists(path) and is_snapshot(path):
            return f"{path.resolve().parent.name}/{path.stem}", path
        if os.path.exists(path) or path.suffix:
            return path.parent.name if path.stem == "best" and path.parent.name else path.stem, path
        names = [card.name for card in self.cards(game, seat) if not card.problem]
        close = get_close_matches(agent, names, 1) or names[:8]
        kind = f"{game} {'agent' if seat == PLAYER else 'rival'}"
        raise NeurocadeError(f"No {kind} is named '{agent}'. Try: {', '.join(close)}.")
