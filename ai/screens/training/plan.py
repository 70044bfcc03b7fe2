"""The choices for a new run, and the settings that they amount to."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from neurocade.ai.agents.user_agents import free_name
from neurocade.ai.learners.registry import LEARNERS, algorithms_for
from neurocade.ai.screens.training.metrics import game_display
from neurocade.ai.spec import RoleSpec, Senses, find_role
from neurocade.ai.training.fine_tuning import Origin, algorithms_from, fixed_settings, with_origin
from neurocade.ai.training.learner import senses_for
from neurocade.ai.training.run import Run
from neurocade.ai.training.styles import Style, read_styles
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config, default_config
from neurocade.game.games import GAMES
from neurocade.game.levels import level_files

SOURCE = "the training screen"
MINUTES = (1, 2, 3, 5, 10, 20, 30, 60)
FULL_VALIDATION_MINUTES = 30  # a shorter run validates more often, on fewer games
MOST_OFTEN, FEWEST_GAMES = 1 / 10, 1 / 3  # as shares of the defaults
MIX = ""  # in place of a level: each lesson keeps its own
STANDARD = ""  # in place of a style: the learner keeps its own rewards


def level_choices(game: str) -> dict[str, str]:
    files = {name: name.capitalize() for name in level_files(game)}
    return {MIX: "Standard mix"} | dict(game_display(game).levels) | files


@dataclass
class RunPlan:
    """What the setup screen and its Advanced panel have chosen so far."""

    base: Config
    game: str = next(iter(GAMES))
    seat: Seat = PLAYER
    algorithm: str = next(iter(LEARNERS))
    minutes: float = 1
    seed: int = 0
    name: str = ""  # or the next free one
    levels: dict[str, str] = field(default_factory=dict)  # by game
    style: str = STANDARD  # it holds for the roles that have a style of this name
    changes: dict[str, Any] = field(default_factory=dict)  # by dotted key
    without: dict[str, list[str]] = field(default_factory=dict)  # senses, by role
    earlier: Path | bool = True  # the run to compare with: a folder, the latest, or none
    origin: Origin | None = None  # the agent to fine-tune
    rivals: tuple[str, ...] = ()  # in place of the lessons' own opponents

    @classmethod
    def from_agent(cls, base: Config, origin: Origin) -> "RunPlan":
        info = origin.agent.info
        return cls(base, info.game, info.seat, algorithms_from(origin.agent)[0], origin=origin)

    @property
    def role(self) -> RoleSpec:
        return find_role(self.game, self.seat)

    @property
    def senses(self) -> Senses:
        if self.origin:
            return self.origin.agent.senses
        return senses_for(self.algorithm, self.game, self.seat)

    @property
    def algorithms(self) -> list[str]:
        """Those that learn this game and seat by playing it."""
        playing = algorithms_for(self.role.name)
        if self.origin:
            return [name for name in algorithms_from(self.origin.agent) if name in playing]
        return playing

    @property
    def fixed(self) -> dict[str, Any]:
        """The settings that the shape of the agent to fine-tune decides."""
        return fixed_settings(self.origin.agent, self.algorithm) if self.origin else {}

    @property
    def styles(self) -> dict[str, Style]:
        return {} if LEARNERS[self.algorithm].imitates else read_styles(self.base, self.role)

    @property
    def chosen_level(self) -> str:
        return self.levels.get(self.game, MIX)

    @property
    def level(self) -> str:
        """The one that the curve is measured on."""
        return self.chosen_level or str(default_config().tree[self.game]["level"])

    def config(self) -> Config:
        """The new-game screen's choices are left out, so that runs can be compared."""
        course = default_config().tree[self.game] | {"level": self.level}
        base = self.base
        if self.origin:
            base = with_origin(base.updated(self.fixed, SOURCE), self.origin, self.algorithm)
        without = self.without.get(self.role.name, base.tree["senses"]["without"])
        if self.role.name in self.without:  # they may be another algorithm's senses
            without = [name for name in without if name in self.senses.parts]
        chosen = {self.game: course, "senses.without": without} | self.changes
        chosen["curriculum.one_level"] = self.chosen_level != MIX
        quicker = base.updated(self._quicker_validation(), SOURCE)
        return self._styled(quicker).updated(chosen, SOURCE)

    def free_name(self) -> str:
        return free_name(f"{self.role.name}-{self.algorithm}")

    def new_run(self) -> Callable[..., Run]:
        """Give the function that starts this run from a folder and `limits`, in any process."""
        return partial(
            Run.start,
            config=self.config(),
            game=self.game,
            algorithm=self.algorithm,
            seed=self.seed,
            seat=self.seat,
            origin=self.origin,
            rivals=self.rivals,
        )

    def _styled(self, config: Config) -> Config:
        if not (style := self.styles.get(self.style)):
            return config
        return config.updated(style.changes(config, self.algorithm, self.role), SOURCE)

    def _quicker_validation(self) -> dict[str, Any]:
        """Make a short run validate more often, on fewer games. What the user set stays."""
        share, role = min(1, self.minutes / FULL_VALIDATION_MINUTES), self.role.name
        defaults = default_config().tree
        lighter: dict[str, Any] = {
            f"validation.{role}": [
                lesson | {"games": math.ceil(lesson["games"] * max(share, FEWEST_GAMES))}
                for lesson in defaults["validation"][role]
            ]
        }
        if every := defaults[self.algorithm].get("validate_every"):
            key = f"{self.algorithm}.validate_every"
            lighter[key] = math.ceil(every * max(share, MOST_OFTEN))
        return {key: value for key, value in lighter.items() if key not in self.base.sources}
