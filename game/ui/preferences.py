"""Choices made in the window. They lie over config.yaml, and under the command line."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, field_validator

from neurocade.game.agents import is_python
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config, Settings, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import saves_folder
from neurocade.game.pacman.spec import PacManSettings
from neurocade.game.snake.spec import SnakeSettings
from neurocade.game.ui.keys import check_bindings
from neurocade.game.ui.stored import VERSION, Stored, StoredFile

SMALLEST = (640, 480)
SOURCE = "settings.json"


class WindowSettings(Settings):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    width: int = Field(ge=SMALLEST[0], le=16_384)
    height: int = Field(ge=SMALLEST[1], le=16_384)
    full_screen: bool
    palette: Literal["neon", "colour-blind"]
    volume: int = Field(ge=0, le=100)
    muted: bool
    initials: str = Field(pattern=r"^[A-Z0-9-]{3}$")
    agent: dict[str, str]
    rival: dict[str, str]
    keys: dict[str, Annotated[list[str], Field(min_length=1, max_length=3)]]

    _check_keys = field_validator("keys")(check_bindings)


class _Choices(Stored):
    choices: dict[str, Any]  # by dotted key of config.yaml

    @field_validator("choices")
    @classmethod
    def _check(cls, choices: dict[str, Any]) -> dict[str, Any]:
        try:
            config = default_config().updated(choices, SOURCE)
            config.read("pacman", PacManSettings)
            config.read("snake", SnakeSettings)
            config.read("window", WindowSettings)
        except NeurocadeError as error:
            raise ValueError(str(error)) from error
        return choices


class Preferences:
    def __init__(self, config: Config, warn: Callable[[str], None]) -> None:
        empty = _Choices(version=VERSION, choices={})
        self.file = StoredFile(saves_folder() / SOURCE, empty, warn)
        # Bindings only make sense as a whole: a key given for this run could clash with the rest.
        keys_given = any(key.startswith("window.keys.") for key in config.sources)
        stored = {
            key: value
            for key, value in self.file.content.choices.items()
            if key not in config.sources and not (keys_given and key == "window.keys")
        }
        self.config = config
        self._confirmed: dict[tuple[str, Seat], str] = {}
        self.use(stored)

    def chosen_agent(self, game: str, seat: Seat) -> str:
        """A setting is no leave to run Python: only a file confirmed in this run is returned."""
        name = (self.window.agent if seat == PLAYER else self.window.rival)[game]
        return self._confirmed.get((game, seat), "" if is_python(name) else name)

    def choose_agent(self, game: str, seat: Seat, name: str) -> None:
        self._confirmed.pop((game, seat), None)
        if is_python(name):
            self._confirmed[game, seat] = name
        else:
            self.choose(f"window.{'agent' if seat == PLAYER else 'rival'}.{game}", name)

    def use(self, choices: dict[str, Any]) -> None:
        """For this run only."""
        self.config = self.config.updated(choices, SOURCE)
        self.window = self.config.read("window", WindowSettings)

    def choose(self, key: str, value: Any) -> None:
        """For this run and later ones."""
        self.use({key: value})
        self.file.update(key, lambda stored: stored.choices.update({key: value}))
