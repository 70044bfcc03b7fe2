"""The difficulties, from novice to master: each is an agent and its handicaps."""

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import STORED, Config, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Difficulty, find_game

DIFFICULTIES = ("novice", "easy", "casual", "medium", "tough", "hard", "expert", "master")
SECOND_PERSON = "person"  # like those, it stands where a rival's name can
_SECTIONS = {RIVAL: "difficulty", PLAYER: "player_difficulty"}
_TUNED_TO_THE_AGENT = ("late", "sight", "doubt")


def difficulties_of(config: Config, game: str, seat: Seat) -> tuple[str, ...]:
    """The names of the difficulties at which an agent can take this seat."""
    return DIFFICULTIES if game in config.tree[_SECTIONS[seat]] else ()


def _is_asked_for(config: Config, key: str) -> bool:
    """Whether the user gave this setting for this run, in a flag or in a settings file.

    A choice that the menu remembers was made for another game. A settings file may be a copy of
    config.yaml, so a default value in one asks for nothing.
    """
    if config.is_from_flag(key):
        return True
    return config.sources.get(key) != STORED and config.value(key) != default_config().value(key)


def read_difficulty(config: Config, game: str, name: str, seat: Seat = RIVAL) -> Difficulty:
    """The named difficulty of an agent in `seat`. The user's own settings win over its values.

    An agent that the user names has only the handicaps that they give it.
    """
    if name not in DIFFICULTIES:
        raise NeurocadeError(f"No difficulty is named '{name}'. Try: {', '.join(DIFFICULTIES)}.")
    section = f"{_SECTIONS[seat]}.{game}.{name}"
    difficulty = config.read(section, find_game(game).difficulty)
    own = {
        key
        for key in difficulty.course_settings()
        if _is_asked_for(config, f"{game}.{key}") and not config.is_from_flag(f"{section}.{key}")
    }
    settings = config.read(game, find_game(game).settings)
    changes = settings.model_dump(include=own)
    if f"{section}.agent" in config.sources:
        changes |= {
            key: 0 for key in _TUNED_TO_THE_AGENT if f"{section}.{key}" not in config.sources
        }
    return difficulty.model_copy(update=changes)
