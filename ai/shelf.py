"""Every agent that can take a seat: built in, shipped, or in the user's saves folder."""

import json
import os
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ai.agent_file import SUFFIX, Measurement, load_agent
from ai.network_player import NetworkPlayer
from game.controller import Controller, RandomController
from game.errors import NeurocadeError
from game.paths import BUNDLED, saves_folder
from game.shelf import AgentCard


class BuiltIn(NamedTuple):
    algorithm: str
    searches: bool
    make: Callable[[], Controller]


def _pacman_planner() -> Controller:
    from ai.planners.pacman.planner import PacManPlanner

    return PacManPlanner()


def _snake_planner() -> Controller:
    from ai.planners.snake.planner import SnakePlanner

    return SnakePlanner()


_RANDOM = BuiltIn("chance", False, RandomController)
BUILT_IN: dict[str, dict[str, BuiltIn]] = {
    "pacman": {"planner": BuiltIn("hand-written", True, _pacman_planner), "random": _RANDOM},
    "snake": {"planner": BuiltIn("hand-written", True, _snake_planner), "random": _RANDOM},
}
RESERVED = ("latest", "random", "planner", "champion", "neat", "dqn")


@cache
def _scoreboard() -> dict[str, dict[str, Measurement]]:
    """What `eval` measured for the shipped agents, by game and name."""
    games = json.loads((BUNDLED / "strengths.json").read_text(encoding="utf-8"))["games"]
    return {
        game: {n: Measurement(**m) for n, m in agents.items()} for game, agents in games.items()
    }


def strength(game: str, measured: Measurement | None, seeds: str) -> str:
    if measured is None:
        return ""
    if game == "pacman":
        result = f"{measured.progress:.1f} boards on"
    else:
        result = f"fills {measured.progress:.1%} of"
    return f"{result} {measured.level} ({measured.games} {seeds} games)"


def _shipped_files(game: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUNDLED / game).glob(f"*{SUFFIX}"))}


def _user_files() -> dict[str, Path]:
    """Newest first. A run's `best` goes by the run's name, and other files by their path."""
    home, found = saves_folder(), dict[str, Path]()
    paths = [p for p in home.rglob(f"*{SUFFIX}") if p.is_file() and BUNDLED not in p.parents]
    for path in sorted(paths, key=lambda path: (-path.stat().st_mtime, path)):
        whole = path.relative_to(home).as_posix()
        name = whole.removeprefix("runs/").removesuffix(SUFFIX).removesuffix("/best")
        found[whole if name in RESERVED or name in found else name] = path
    return found


def _user_card(game: str, name: str, path: Path) -> AgentCard | None:
    try:
        info = load_agent(path).info
    except NeurocadeError as error:
        return AgentCard(name, "", "", shipped=False, problem=str(error))
    if info.game != game:
        return None
    return AgentCard(name, info.algorithm, strength(game, info.validation, "validation"), False)


class AgentShelf:
    def cards(self, game: str) -> list[AgentCard]:
        """Shipped agents, strongest first (as strengths.json lists them), then the user's."""
        own = (_user_card(game, name, path) for name, path in _user_files().items())
        return [*self._shipped_cards(game), *filter(None, own)]

    def strongest(self, game: str) -> str:
        return self._shipped_cards(game)[0].name

    def load(self, game: str, agent: str) -> tuple[AgentCard, Controller]:
        """A new controller on each call. `agent` is a name, `latest`, or a path."""
        shipped = {card.name: card for card in self._shipped_cards(game)}
        if agent in BUILT_IN[game]:
            return shipped[agent], BUILT_IN[game][agent].make()
        name, path = self._find(game, agent)
        loaded = load_agent(path, game)
        measured = strength(game, loaded.info.validation, "validation")
        card = shipped.get(agent) or AgentCard(name, loaded.info.algorithm, measured, False)
        return card, NetworkPlayer(loaded.network, loaded.senses)

    def _shipped_cards(self, game: str) -> list[AgentCard]:
        kinds = {name: (name, False) for name in _shipped_files(game)}
        kinds |= {name: (built.algorithm, built.searches) for name, built in BUILT_IN[game].items()}
        measured = _scoreboard().get(game, {})
        names = [*(name for name in measured if name in kinds), *sorted(kinds - measured.keys())]
        return [
            AgentCard(n, kinds[n][0], strength(game, measured.get(n), "test"), True, kinds[n][1])
            for n in names
        ]

    def _find(self, game: str, agent: str) -> tuple[str, Path]:
        files = _user_files() | _shipped_files(game)
        if agent == "latest":
            for card in self.cards(game):
                if not (card.shipped or card.problem or card.name.endswith("/final")):
                    return card.name, files[card.name]
            raise NeurocadeError(
                f"No {game} agent has been trained yet. Try: train {game} --algo neat"
            )
        if agent in files:
            return agent, files[agent]
        path = Path(agent)
        if os.path.isdir(path):
            return path.resolve().name, path / f"best{SUFFIX}"
        if os.path.exists(path) or path.suffix:
            return path.parent.name if path.stem == "best" and path.parent.name else path.stem, path
        names = [card.name for card in self.cards(game) if not card.problem]
        close = get_close_matches(agent, names, 1) or names[:8]
        raise NeurocadeError(f"No {game} agent is named '{agent}'. Try: {', '.join(close)}.")
