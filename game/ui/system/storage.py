"""The window's own JSON files, and the settings that the user chooses in it."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from neurocade.game.agents import needs_consent
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import STORED, Config, Settings, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text, write_atomically
from neurocade.game.core.paths import saves_folder
from neurocade.game.games import GAMES
from neurocade.game.spec import GameName, find_game
from neurocade.game.ui.system.keyboard import check_bindings

VERSION = 1
MAX_FILE_BYTES = 8 * 1024 * 1024
LOCK_SECONDS = 2


class _Versioned(BaseModel):
    version: int = Field(ge=1)


class Stored(_Versioned):
    """The content of a StoredFile."""

    model_config = ConfigDict(extra="forbid")


Content = TypeVar("Content", bound=Stored)


def _fault_in(error: ValidationError) -> str:
    """Say what is wrong, and name the key or, in text that is not JSON, the line."""
    fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
    key = ".".join(str(part)[:40] for part in fault["loc"])
    if cause.startswith(f"{STORED}: "):  # the settings' own check has named the key
        return f"has a bad value: {cause.removeprefix(f'{STORED}: ')}"
    return f"has a bad value: {key}: {cause}" if key else f"is damaged ({cause})"


class StoredFile(Generic[Content]):
    """A versioned JSON file, which is never overwritten unless it can be read.

    A problem is reported once through `warn`, and changes wait in memory for the next write.
    """

    def __init__(self, path: Path, empty: Content, warn: Callable[[str], None]) -> None:
        self.path, self.content, self._written = path, empty, empty
        self._warn, self._told, self._version = warn, "", empty.version
        self._waiting: dict[Hashable, Callable[[Content], None]] = {}
        self.refresh()

    def refresh(self) -> bool:
        """Pick up what another copy of the game has written. False means that it is unreadable."""
        try:
            self._catch_up()
        except NeurocadeError as error:
            self._tell(str(error))
            return False
        return True

    def update(self, topic: Hashable, change: Callable[[Content], None]) -> None:
        """A change replaces one on the same topic that is still waiting."""
        self._waiting.pop(topic, None)
        self._waiting[topic] = change
        self.content = self.content.model_copy(deep=True)
        change(self.content)
        self.save()

    def save(self) -> None:
        """Read, change and write under a lock, so that two copies lose nothing of each other's."""
        if not self._waiting:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), LOCK_SECONDS):
                self._catch_up()
                self.content.version = self._version
                write_atomically(self.path, self.content.model_dump_json(indent=1).encode())
            self._written, self._waiting, self._told = self.content, {}, ""
        except NeurocadeError as error:
            self._tell(str(error))
        except OSError as error:
            self._tell(f"{self.path}: cannot be written ({error.strerror or 'it is in use'}).")

    def _catch_up(self) -> None:
        if os.path.exists(self.path):
            self._written = self._read()
        self.content = self._written.model_copy(deep=True)
        for change in self._waiting.values():
            change(self.content)

    def _read(self) -> Content:
        text = read_text(self.path, MAX_FILE_BYTES)
        hint = "It is left as it is, and nothing new is saved until you {}move it away."
        try:
            if _Versioned.model_validate_json(text).version > self._version:
                raise NeurocadeError(f"{self.path} is from a newer Neurocade. {hint.format('')}")
            return self.content.model_validate_json(text)
        except ValidationError as error:
            problem = f"{self.path} {_fault_in(error)}. {hint.format('correct it or ')}"
            raise NeurocadeError(problem) from error

    def _tell(self, message: str) -> None:
        if message != self._told:
            self._told = message
            self._warn(message)


SMALLEST = (640, 480)


class WindowSettings(Settings):
    """The `window` section of config.yaml."""

    width: int = Field(ge=SMALLEST[0], le=16_384)
    height: int = Field(ge=SMALLEST[1], le=16_384)
    full_screen: bool
    high_dpi: bool
    palette: Literal["neon", "colour-blind"]
    larger_text: bool
    less_flashing: bool
    volume: int = Field(ge=0, le=100)
    music: int = Field(ge=0, le=100)
    muted: bool
    shadow: Literal["none", "agent", "best"]
    versus_game: GameName
    opponent: Literal[
        "novice", "easy", "casual", "medium", "tough", "hard", "expert", "master", "agent"
    ]
    target_score: int = Field(ge=10, le=1_000_000)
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
            config = default_config().updated(choices, STORED)
            for game in GAMES:
                config.read(game, find_game(game).settings)
            config.read("window", WindowSettings)
        except NeurocadeError as error:
            raise ValueError(str(error)) from error
        return choices


class Preferences:
    """Choices made in the window. They override config.yaml, but not the command line."""

    def __init__(self, config: Config, warn: Callable[[str], None]) -> None:
        empty = _Choices(version=VERSION, choices={})
        self.file = StoredFile(saves_folder() / STORED, empty, warn)
        # Bindings only make sense as a whole: a key given for this run could clash with the rest.
        keys_given = any(key.startswith("window.keys.") for key in config.sources)
        stored = {
            key: value
            for key, value in self.file.content.choices.items()
            if key not in config.sources and not (keys_given and key == "window.keys")
        }
        self.config = self.given = config  # the second stays without the stored choices
        self._confirmed: dict[tuple[str, Seat], str] = {}
        self.use(stored)

    def chosen_agent(self, game: str, seat: Seat) -> str:
        """A stored setting must not run Python, so only a file confirmed in this run counts."""
        name = (self.window.agent if seat == PLAYER else self.window.rival)[game]
        return self._confirmed.get((game, seat), "" if needs_consent(name) else name)

    def choose_agent(self, game: str, seat: Seat, name: str) -> None:
        self._confirmed.pop((game, seat), None)
        if needs_consent(name):
            self._confirmed[game, seat] = name
        else:
            self.choose(f"window.{'agent' if seat == PLAYER else 'rival'}.{game}", name)

    def was_set(self, key: str) -> bool:
        """Whether the user has ever given this setting, here or on the command line."""
        return key in self.config.sources

    def use(self, choices: dict[str, Any]) -> None:
        """Lay these choices over the settings, for this run only."""
        self.config = self.config.updated(choices, STORED)
        self.window = self.config.read("window", WindowSettings)

    def choose(self, key: str, value: Any) -> None:
        """Keep a choice for this run and later ones."""
        self.use({key: value})
        self.file.update(key, lambda stored: stored.choices.update({key: value}))
