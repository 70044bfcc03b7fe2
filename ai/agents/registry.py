"""Every agent that can take a seat: built in, shipped, or in the user's saves folder."""

import json
import os
from collections.abc import Callable, Collection
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

import yaml

from neurocade.ai.agents.agent_file import (
    GENOME,
    ONNX,
    SUFFIX,
    Agent,
    AgentInfo,
    Measurement,
    ModelAgent,
    load_any_agent,
)
from neurocade.ai.agents.models.player import ModelPlayer, ModelSetup
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.run_files import BEST, is_snapshot
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.plugins.player import PluginPlayer, PluginSetup
from neurocade.ai.plugins.source import PluginSettings, Source, installed_sources, read_source
from neurocade.ai.spec import BuiltIn, RoleSpec, all_roles, find_role, roles_of
from neurocade.game.agents import AgentCard, is_python
from neurocade.game.controller import PLAYER, RIVAL, Controller, Seat
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import ASSETS, BUNDLED, saves_folder
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON
from neurocade.game.spec import find_game

PLUGIN, CHANCE = "plug-in", "chance"  # in place of an algorithm
JOIN = "+"  # AGENT+FILE.py names an agent together with the senses that it needs
UNTRAINED = "untrained-"  # before an algorithm, it names a network that has not been trained
INSTALLED = "installed:"  # before an installed plug-in's name, if another agent has that name
LATEST = "latest"
_RANDOM = BuiltIn(CHANCE, False, "neurocade.game.controller:RandomController")


def built_in_agents(role: RoleSpec) -> dict[str, BuiltIn]:
    return {**role.built_in, "random": _RANDOM}


def _shipped_paths(game: str) -> list[Path]:
    return sorted((BUNDLED / game).glob(f"*{SUFFIX}"))


def reserved_names() -> set[str]:
    """Those that Neurocade gives a meaning. What a user has under one gets a longer name."""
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
    return f"{role.strength.format(**measured.model_dump())} ({measured.games} {seeds} games)"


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
    return AgentCard(
        name, algorithm, strength, shipped, searches, algorithm_title=title, style=style
    )


@cache
def _styles() -> dict[str, dict[str, str]]:
    """By role and name."""
    styles: dict[str, dict[str, str]] = yaml.safe_load((ASSETS / "agents.yaml").read_bytes())
    return styles


def shipped_cards(role: RoleSpec) -> list[AgentCard]:
    """Strongest first, as strengths.json lists them."""
    files = _shipped_files(role.game).items()
    kinds = {name: (info.algorithm, False) for name, (_, info) in files if info.seat == role.seat}
    kinds |= {name: (each.algorithm, each.searches) for name, each in built_in_agents(role).items()}
    measured = _scoreboard().get(role.name, {})
    names = [*(name for name in measured if name in kinds), *sorted(kinds - measured.keys())]
    cards = [
        _card(n, kinds[n][0], _strength(role, measured.get(n), "test"), True, kinds[n][1])
        for n in names
    ]
    styles = _styles().get(role.name, {})
    return [replace(card, style=styles.get(card.name, card.style)) for card in cards]


def _saved_files(is_wanted: Callable[[str], bool], hidden: Collection[Path] = ()) -> list[Path]:
    """Those under the saves folder whose names are wanted, but for the hidden folders."""
    found, skipped = [], set(map(str, hidden))
    for folder, inner, names in os.walk(saves_folder()):
        inner[:] = [name for name in inner if os.path.join(folder, name) not in skipped]
        found += [os.path.join(folder, name) for name in names if is_wanted(name)]
    return [Path(file) for file in found if os.path.isfile(file)]


def user_files() -> dict[str, Path]:
    """Newest first. A run's `best` goes by the run's name, and other files by their path."""
    home, reserved, found = saves_folder(), reserved_names(), dict[str, Path]()
    hidden = {BUNDLED, home / "studies"}  # a study's many runs are reached by path
    paths, depth = _saved_files(lambda name: name.endswith(SUFFIX), hidden), len(home.parts)
    for path in sorted(paths, key=lambda path: (-path.stat().st_mtime, path.parts)):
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
    """One that needs a file of senses is listed under the name that would run that file."""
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
            found = path.stat()
            info = _info_of(path, (found.st_ino, found.st_mtime_ns, found.st_size))
        except OSError:  # it has just been moved
            continue
        except NeurocadeError as error:
            cards.append(AgentCard(name, "", "", shipped=False, problem=str(error)))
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
    return AgentCard(name, PLUGIN, "", False, is_plugin=True, python_to_confirm=python_to_confirm)


def _plugin_cards() -> list[AgentCard]:
    """Installed ones, then files in the saves folder. None is read, so each may fit any seat."""
    paths = _saved_files(lambda name: is_python(name) and name[0] not in "_.")
    files = sorted(str(path.absolute()) for path in paths)
    installed = [INSTALLED + name if is_agent_name(name) else name for name in installed_sources()]
    return [*map(_plugin_card, installed), *(_plugin_card(file, file) for file in files)]


def _plugin_source(agent: str) -> Source | None:
    if is_agent_name(agent):
        return None
    if is_python(agent) and not os.path.isdir(agent):
        return read_source(agent)
    return installed_sources().get(agent.removeprefix(INSTALLED))


def _fitting_roles(game: str, seat: Seat) -> list[RoleSpec]:
    """Those whose agents can take this seat, its own first. In a duel, the seats are alike."""
    own = find_role(game, seat)
    others = [role for role in roles_of(game) if role is not own]
    return [own, *others] if find_game(game).has_duel else [own]


def _find_built_in(roles: list[RoleSpec], agent: str) -> BuiltIn | None:
    """One made for a duel can also play alone. A search made for playing alone cannot duel."""
    for role in roles:
        if built_in := built_in_agents(role).get(agent):
            if role is roles[0] or role.seat == RIVAL or not built_in.searches:
                return built_in
            cure = f"For a duel, try: {', '.join(roles[0].built_in) or 'random'}."
            raise NeurocadeError(f"{agent} cannot see a second {role.game}. {cure}")
    return None


class AgentRegistry:
    """Lists agents, and finds and loads one by its name or its path."""

    def __init__(self, config: Config | None = None, runs_python: bool = True) -> None:
        """For names that come from a settings file, and not from the user, `runs_python` is off."""
        self._config, self._runs_python = config or default_config(), runs_python

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """Those made for this seat: shipped agents, strongest first, the user's, and plug-ins."""
        shipped = shipped_cards(find_role(game, seat))
        return [*shipped, *_user_cards(game, seat, _listed_card), *_plugin_cards()]

    def default_agent(self, game: str, seat: Seat = PLAYER) -> str:
        cards, learned = shipped_cards(find_role(game, seat)), _shipped_files(game)
        return min(cards, key=lambda card: (card.searches, card.name not in learned)).name

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[AgentCard, Controller]:
        """A new controller on each call. `agent` is a name, `latest`, or a path."""
        roles = _fitting_roles(game, seat)
        shipped = {card.name: card for role in reversed(roles) for card in shipped_cards(role)}
        if built_in := _find_built_in(roles, agent):
            return shipped[agent], built_in.make()
        agent, senses_file = _split_senses(agent)
        if source := _plugin_source(agent):
            return _plugin_card(agent), self._start(source)
        name, path = self.find(game, agent, seat)
        loaded = load_any_agent(path, game)
        if (role := find_role(game, loaded.info.seat)) not in roles:
            plays = f"the {role.name}" if role.team else role.title
            flag = "--agent" if role.seat == PLAYER else "--rival"
            raise NeurocadeError(f"{name}: this agent plays {plays}. Give it to {flag}.")
        card = shipped.get(agent) or _user_card(name, loaded.info)
        if isinstance(loaded, ModelAgent):
            seconds = self._config.read("plugins", PluginSettings).move_seconds
            return card, ModelPlayer(ModelSetup(name, loaded, seconds))
        if not loaded.info.own_senses:
            return card, NetworkPlayer(loaded.network, loaded.senses)
        if not senses_file:
            both = f"{agent}{JOIN}{loaded.info.senses_file}"
            raise NeurocadeError(
                f"{name} needs senses from a Python file. If you trust it, name both: {both}"
            )
        card = replace(card, name=f"{name}{JOIN}{senses_file}", is_plugin=True)
        return card, self._start(read_source(senses_file), loaded)

    def is_rival(self, game: str, agent: str) -> bool:
        """Whether it is a network that was trained for the rival's seat. This runs no Python."""
        try:
            _, path = self.find(game, _split_senses(agent)[0])
            return load_any_agent(path, game).info.seat == RIVAL
        except NeurocadeError:
            return False

    def _start(self, source: Source, trained: Agent | None = None) -> PluginPlayer:
        if not self._runs_python:
            raise NeurocadeError(f"{source.name}: a setting cannot run Python. Name another agent.")
        limits = self._config.read("plugins", PluginSettings)
        player = PluginPlayer(PluginSetup(source, limits, trained))
        try:
            player.check()
        except NeurocadeError:
            player.close()
            raise
        return player

    def find_network(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[str, Path]:
        """As `find`, but one that is code is refused as such."""
        agent = _split_senses(agent)[0]
        if is_python(agent) or any(agent in built_in_agents(role) for role in roles_of(game)):
            raise NeurocadeError(f"{agent} is code, and not a network. Name a trained agent.")
        return self.find(game, agent, seat)

    def find(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[str, Path]:
        """The name and the file of an agent that is not built in."""
        files = user_files() | {name: path for name, (path, _) in _shipped_files(game).items()}
        if agent == LATEST:
            for card in _user_cards(game, seat, _user_card):
                if not card.problem and (files[card.name].stem == "best" or "/" not in card.name):
                    return card.name, files[card.name]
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
