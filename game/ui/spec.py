"""GameUi: all that the window may know about a game. It is the `SPEC` in the game's ui.py."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.config import STORED, Config
from neurocade.game.core.directions import Direction
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, read_difficulty
from neurocade.game.games import GAMES, game_part
from neurocade.game.recording.hunt import Hunt
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import CLASSIC, Course, course_from, find_game, versus_settings
from neurocade.game.ui.graphics.assets import Colour, Palette
from neurocade.game.ui.graphics.board import BoardRenderer, Fact

PLAYER_SEEDS = 1_000_000  # agents are trained and chosen on those above
YOU = "You"  # in place of a side's name
HURRY_SECONDS = 10  # a clock with less left turns to the warning colour


class Steering:
    """The Controller for a person. This plain one goes the way of the key that was pressed last."""

    is_person = True

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self.wanted: Direction | None = None

    def press(self, direction: Direction) -> None:
        self.wanted = direction

    def hold(self, direction: Direction | None) -> None:
        """Called each frame, with the direction of the newest key that is still down."""

    def act(self, view: Any) -> Direction | None:
        return self.wanted

    def draw_marker(self, surface: Surface, board: BoardRenderer) -> None:
        """Mark the person's piece, if it could be mistaken for another."""


class Side(NamedTuple):
    """How the screens name and colour whatever a seat steers."""

    name: str
    colour: Colour


class Winner(NamedTuple):
    """Who won a game against a rival, and why. A draw has no seat."""

    seat: Seat | None
    headline: str
    reason: str


class SettingChoice(NamedTuple):
    """A row of the new-game screen, which sets one key in the game's section of the settings."""

    label: str
    key: str
    options: dict[Any, str]  # each value, and its name on the screen
    note: str = ""
    changes_level: bool = False  # so the preview must be loaded again
    is_aid: bool = False  # it helps people who find the game too hard, so Settings has it too


class GameUi(ABC):
    """How a game looks and is steered in the window. Only `board` has no default."""

    help = ""  # the rules in a sentence or two
    versus_title = "Against a rival"
    versus_goal = ""  # how that game is won
    rival_title = ""  # under Versus, if a person can take the rival's seat against an agent
    # If two people swap seats at each catch: the settings of that game, and how it is won.
    turn_settings: ClassVar[Mapping[str, Any]] = {}
    turns_goal = ""
    hunt_goal = ""  # how a person wins in the rival's seat, if `hunt` judges that
    heads: ClassVar[Mapping[Seat, str]] = {}  # of its opponents, as graphics/faces.py names them
    address_title = ""  # in the picker, if a server can be the rival
    address_mode = CLASSIC  # in which such a server is at home
    sounds: ClassVar[Mapping[int, str]] = {}  # by event, in place of the usual ones
    can_skip = False  # an agent's game may be long, and "Skip to the end" is offered
    waits_for_key = False  # a new game stands still until the person steers
    demo_speed = 1  # behind the main menu
    featured_agents: tuple[str, ...] = ()  # the shipped ones that lead the picker
    race_agents: tuple[str, ...] = ()  # weak ones, which fill a race
    par_agents: tuple[str, ...] = ()  # whose scores a daily game shows
    has_editor = False  # the game's folder has an editor.py
    reads_most_levels = False  # other games' files pass for its own, so a drop tries it last

    @abstractmethod
    def board(self, course: Any, area: Rect, palette: Palette) -> BoardRenderer: ...

    def icon(self, palette: Palette) -> Surface | None:
        """The window takes the first game's."""
        return None

    def steering(self, seat: Seat) -> Steering:
        return Steering()

    def side(self, seat: Seat, palette: Palette, by_person: bool = False) -> Side:
        return Side(seat.title(), palette.accent)

    def score_key(self, course: Any) -> str:
        """A course's settings in words. High scores are stored under them: never reword them."""
        return str(course.describe())

    def fileless_levels(self, chosen: Sequence[str]) -> dict[str, str]:
        """Levels on offer besides the files, with their labels, given those chosen so far."""
        return {}

    def setting_choices(self, settings: Any) -> list[SettingChoice]:
        """The new-game screen's rows below the level, for the settings as they are now."""
        return []

    def versus_banner(self, state: Any) -> str:
        return ""

    def duel_facts(self, course: Any, state: Any, palette: Palette) -> list[tuple[Fact, Colour]]:
        """In a duel, these fill the score card in place of the score."""
        return []

    def hunt(self, timeline: Timeline, until: int) -> Hunt | None:
        """Judge a person in the rival's seat, if they steer only one of a team."""
        return None

    def winner(self, state: Any, level: Any, names: Mapping[Seat, str] | None = None) -> Winner:
        """Judge the last state of a game against a rival. `names` may have YOU for a seat."""
        seat: Seat = PLAYER if state.end == events.WON else RIVAL
        return Winner(seat, f"The {seat} wins", "")

    def race_note(self, state: Any) -> str:
        """A few words beside a runner's score."""
        return ""

    def move_request(self, view: Any, game_id: str) -> dict[str, Any] | None:
        """Write what a server would be sent for this view, if servers can play the game."""
        return None

    def ambient_sound(self, state: Any, level: Any) -> tuple[str, int] | None:
        """A sound that plays for as long as the game is in such a state, and its semitones up."""
        return None


def game_ui(game: str) -> GameUi:
    ui: GameUi = game_part(game, "ui")
    return ui


def game_titles() -> dict[str, str]:
    return {game: find_game(game).title for game in GAMES}


def mode_title(mode: str) -> str:
    return mode.replace("-", " ").capitalize()


def board_for(course: Course, area: Rect, palette: Palette) -> BoardRenderer:
    return game_ui(course.game).board(course, area, palette)


def window_config(config: Config, game: str) -> Config:
    """Give the settings of a game with no rival, which goes on for as long as it can."""
    spec = find_game(game)
    needs_rival = str(config.tree[game].get("mode")) in spec.duel_modes.keys() - spec.modes.keys()
    changes = dict(spec.endless) | ({"mode": CLASSIC} if needs_rival else {})
    return config.updated({game: changes}, "the window")


def window_course(config: Config, game: str) -> Course:
    return course_from(window_config(config, game), game)


def versus_course(config: Config, game: str, rival: str) -> Course:
    """A win ends a game at a difficulty or against a second person, but not against an agent."""
    if rival in DIFFICULTIES:
        return read_difficulty(config, game, rival).course(config, game)
    spec = find_game(game)
    # A mode that the menu remembers may have been chosen for a game alone.
    is_remembered = spec.has_duel and config.sources.get(f"{game}.mode") == STORED
    is_to_win = rival == SECOND_PERSON or is_remembered
    changes = versus_settings(config, game) if is_to_win else dict(spec.endless)
    return course_from(config.updated({game: changes}, "the window"), game).with_rival()


def fresh_seed() -> int:
    return random.SystemRandom().randrange(PLAYER_SEEDS)
