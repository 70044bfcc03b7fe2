"""Every agent that can take a seat: built in, shipped, or in the user's saves folder."""

import json
import os
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from ai.agent_file import SUFFIX, AgentInfo, Measurement, load_agent
from ai.network_player import NetworkPlayer
from ai.senses.catalog import find_senses
from game.controller import PLAYER, RIVAL, Controller, Seat
from game.errors import NeurocadeError
from game.paths import BUNDLED, saves_folder
from game.shelf import AgentCard


class BuiltIn(NamedTuple):
    algorithm: str
    searches: bool
    maker: str  # module:name, imported when it is first wanted

    def make(self) -> Controller:
        make: Callable[[], Controller] = resolve_name(self.maker)
        return make()


_RANDOM = BuiltIn("chance", False, "game.controller:RandomController")
BUILT_IN: dict[str, dict[str, BuiltIn]] = {  # by role
    "pacman": {
        "champion": BuiltIn("dqn", True, "ai.planners.pacman.champion:PacManChampion"),
        "planner": BuiltIn("hand-written", True, "ai.planners.pacman.planner:PacManPlanner"),
        "random": _RANDOM,
    },
    "snake": {
        "planner": BuiltIn("hand-written", True, "ai.planners.snake.planner:SnakePlanner"),
        "random": _RANDOM,
    },
    "ghosts": {"random": _RANDOM},
    "duel": {
        "greedy": BuiltIn("hand-written", False, "ai.planners.greedy:greedy"),
        "random": _RANDOM,
    },
}
RESERVED = (
    *("latest", "random", "planner", "champion", "greedy"),
    *(
        f"{kind}{algorithm}"
        for kind in ("", "ghosts-", "duel-", "untrained-")
        for algorithm in ("neat", "dqn")
    ),
)


def _role(game: str, seat: Seat) -> str:
    return find_senses(game, seat=seat).role


def _seats(game: str, seat: Seat) -> tuple[Seat, ...]:
    """Those whose agents can play in this one, its own first. Any snake can steer any snake."""
    return (seat, RIVAL if seat == PLAYER else PLAYER) if game == "snake" else (seat,)


@cache
def _scoreboard() -> dict[str, dict[str, Measurement]]:
    """What `eval` measured for the shipped agents, by role and name."""
    roles = json.loads((BUNDLED / "strengths.json").read_text(encoding="utf-8"))["roles"]
    return {
        role: {n: Measurement(**m) for n, m in agents.items()} for role, agents in roles.items()
    }


def _strength(role: str, measured: Measurement | None, seeds: str) -> str:
    if measured is None:
        return ""
    result = {
        "pacman": f"{measured.progress:.1f} boards on {measured.level}",
        "snake": f"fills {measured.progress:.1%} of {measured.level}",
        "ghosts": f"holds {measured.opponent} to {measured.progress:.1f} boards",
        "duel": f"beats {measured.opponent} in {measured.won:.0%}",
    }
    return f"{result[role]} ({measured.games} {seeds} games)"


def validated_strength(info: AgentInfo) -> str:
    return _strength(_role(info.game, info.seat), info.validation, "validation")


@cache
def _shipped_files(game: str) -> dict[str, tuple[Path, AgentInfo]]:
    paths = sorted((BUNDLED / game).glob(f"*{SUFFIX}"))
    return {path.stem: (path, load_agent(path).info) for path in paths}


def _shipped_cards(game: str, seat: Seat) -> list[AgentCard]:
    """Strongest first, as strengths.json lists them."""
    role, files = _role(game, seat), _shipped_files(game)
    kinds = {n: (info.algorithm, False) for n, (_, info) in files.items() if info.seat == seat}
    kinds |= {name: (built.algorithm, built.searches) for name, built in BUILT_IN[role].items()}
    measured = _scoreboard().get(role, {})
    names = [*(name for name in measured if name in kinds), *sorted(kinds - measured.keys())]
    return [
        AgentCard(n, kinds[n][0], _strength(role, measured.get(n), "test"), True, kinds[n][1])
        for n in names
    ]


def _user_files() -> dict[str, Path]:
    """Newest first. A run's `best` goes by the run's name, and other files by their path."""
    home, found = saves_folder(), dict[str, Path]()
    paths = [p for p in home.rglob(f"*{SUFFIX}") if p.is_file() and BUNDLED not in p.parents]
    for path in sorted(paths, key=lambda path: (-path.stat().st_mtime, path)):
        whole = path.relative_to(home).as_posix()
        name = whole.removeprefix("runs/").removesuffix(SUFFIX).removesuffix("/best")
        found[whole if name in RESERVED or name in found else name] = path
    return found


def _user_card(name: str, info: AgentInfo) -> AgentCard:
    return AgentCard(name, info.algorithm, validated_strength(info), shipped=False)


def _user_cards(game: str, seat: Seat) -> list[AgentCard]:
    cards = []
    for name, path in _user_files().items():
        try:
            info = load_agent(path).info
        except NeurocadeError as error:
            cards.append(AgentCard(name, "", "", shipped=False, problem=str(error)))
        else:
            cards += [_user_card(name, info)] * ((info.game, info.seat) == (game, seat))
    return cards


class AgentShelf:
    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """Those made for this seat: shipped agents, strongest first, then the user's."""
        return [*_shipped_cards(game, seat), *_user_cards(game, seat)]

    def strongest(self, game: str, seat: Seat = PLAYER) -> str:
        return _shipped_cards(game, seat)[0].name

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[AgentCard, Controller]:
        """A new controller on each call. `agent` is a name, `latest`, or a path."""
        seats = _seats(game, seat)
        shipped = {card.name: card for s in reversed(seats) for card in _shipped_cards(game, s)}
        for fitting in seats:
            if built_in := BUILT_IN[_role(game, fitting)].get(agent):
                return shipped[agent], built_in.make()
        name, path = self.find(game, agent, seat)
        loaded = load_agent(path, game)
        if loaded.info.seat not in seats:
            plays, flag = ("the ghosts", "--rival") if seat == PLAYER else ("Pac-Man", "--agent")
            raise NeurocadeError(f"{name}: this agent plays {plays}. Give it to {flag}.")
        card = shipped.get(agent) or _user_card(name, loaded.info)
        return card, NetworkPlayer(loaded.network, loaded.senses)

    def find(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[str, Path]:
        """The name and the file of an agent that is not built in."""
        files = _user_files() | {name: path for name, (path, _) in _shipped_files(game).items()}
        if agent == "latest":
            for card in _user_cards(game, seat):
                if not card.problem and (files[card.name].stem == "best" or "/" not in card.name):
                    return card.name, files[card.name]
            command = f"train {game} --algo neat" + " --seat rival" * (seat == RIVAL)
            raise NeurocadeError(f"No {game} agent has been trained yet. Try: {command}")
        if agent in files:
            return agent, files[agent]
        path = Path(agent)
        if os.path.isdir(path):
            return path.resolve().name, path / f"best{SUFFIX}"
        if os.path.exists(path) or path.suffix:
            return path.parent.name if path.stem == "best" and path.parent.name else path.stem, path
        names = [card.name for card in self.cards(game, seat) if not card.problem]
        close = get_close_matches(agent, names, 1) or names[:8]
        kind = f"{game} {'agent' if seat == PLAYER else 'rival'}"
        raise NeurocadeError(f"No {kind} is named '{agent}'. Try: {', '.join(close)}.")
