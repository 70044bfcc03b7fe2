"""One game with no window. Every figure of `eval` and `tournament` comes through here."""

import hashlib
import re
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from neurocade.ai.stepper.game import NO_LIMIT, SteppedGame, outcome_of
from neurocade.ai.stepper.policies import policy_of
from neurocade.ai.stopping import check_stop
from neurocade.ai.workers import core_count, on_client
from neurocade.game.agents import Agent, Conduct, PluginError, Sitting, introduce, show_ending
from neurocade.game.controller import PLAYER, RIVAL, Seat, is_person
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.events import END_NAMES
from neurocade.game.core.records import Array, boxed
from neurocade.game.match import Match
from neurocade.game.recording.file import (
    MAX_ACTIONS,
    MAX_TICKS,
    SUFFIX,
    Recording,
    Summary,
    save_recording,
)
from neurocade.game.recording.timeline import Stint, Timeline
from neurocade.game.spec import Course

# With more games than cores, a plug-in would lose on time for the others' thinking.
_PLUGIN_GAMES = threading.BoundedSemaphore(core_count())
MISSED_KEYS: dict[Seat, str] = {PLAYER: "missed_moves", RIVAL: "rival_missed_moves"}


@dataclass(frozen=True)
class Forfeit:
    """A plug-in's fault, which ended a game."""

    seat: Seat
    move: int  # the player's, counting from 1
    cause: str
    file: str
    line: int | None


@dataclass(frozen=True)
class Marking:
    """What a teacher may want beside a game's result. Times vary, so no JSON holds it."""

    reached: float = 0.0  # the progress when a player forfeited
    plugins: dict[Seat, Conduct] = field(default_factory=dict)


@dataclass(frozen=True)
class Episode:
    """The result of one game."""

    seed: int
    score: int
    steps: int
    progress: float
    end: str  # `playing` if a trial cut it short
    notes: dict[str, float] = field(default_factory=dict)  # a trial's own figures
    error: Forfeit | None = None
    marking: Annotated[Marking, Field(exclude=True)] = field(default=Marking(), compare=False)

    @property
    def progress_reached(self) -> float:
        """Tell how far the player came, even in a game that it forfeited."""
        return max(self.progress, self.marking.reached)

    def forfeited_by(self, seat: Seat) -> bool:
        return self.error is not None and self.error.seat == seat

    @property
    def points(self) -> float:
        """These are the player's points against a rival, who gets the rest of 1."""
        return 0.5 if self.end == "draw" else float(self.wins_duel)

    @property
    def wins_duel(self) -> bool:
        return self.end == "won" or self.forfeited_by(RIVAL)

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        notes, error, _ = fields.pop("notes"), fields.pop("error"), fields.pop("marking")
        for seat, key in MISSED_KEYS.items():
            if (conduct := self.marking.plugins.get(seat)) and conduct.missed_moves:
                notes[key] = conduct.missed_moves
        return {**fields, **notes} | ({"error": error} if error else {})


class LoggedGame(NamedTuple):
    """A game that has been played from its seed, with all that its recording needs."""

    course: Course
    seed: int
    actions: Array
    last_state: Any


Until = Callable[[Any], bool]


def _play_stepped(game: SteppedGame, player: Agent, moves: int, until: Until | None) -> None:
    policy = policy_of(player)
    if until is None:
        game.play(policy, moves=moves)
        return
    while game.steps < moves and not game.is_over and not until(game.state):
        game.play(policy, moves=1)


def _play_match(match: Match, moves: int, until: Until | None) -> None:
    for _ in range(moves):
        if match.over or match.stalled or (until and until(match.state)):
            return
        check_stop()
        match.move()


def play_episode(
    course: Course,
    seed: int,
    player: Agent,
    state: Any = None,
    moves: int = NO_LIMIT,
    until: Until | None = None,
    rival: Agent | None = None,
    record: Callable[[LoggedGame], None] | None = None,
) -> Episode:
    """Play a new game, or one from `state`, which changes. `until` sees the state before each move.

    A player that forfeits keeps no score and no progress. `record` is given the finished game.
    """
    course = course.with_rival() if rival else course
    state = course.new_state(seed) if state is None else state
    seats: dict[Seat, Agent] = {PLAYER: player, RIVAL: rival} if rival else {PLAYER: player}
    before, forfeit = int(state.moves), None
    introduce(seats, Sitting())
    game: Match | SteppedGame
    if any(map(is_person, seats.values())):  # a stand-in for a person is read at every tick
        game = Match(course, seed, player, state, rival)
        play = partial(_play_match, game, moves, until)
    else:
        other = policy_of(rival) if rival else None
        game = SteppedGame(course, state, PLAYER, other, seed, bool(record))
        play = partial(_play_stepped, game, player, moves, until)
    with ExitStack() as stack:
        if any(agent.conduct for agent in seats.values()):
            stack.enter_context(_PLUGIN_GAMES)
        for agent in seats.values():
            stack.callback(agent.close)
        try:
            play()
            if isinstance(game, SteppedGame):  # a Match has done this
                show_ending(seats, course, game.state)
        except PluginError as error:
            move = int(game.state.moves) + 1
            forfeit = Forfeit(game.last_asked, move, error.cause, error.file, error.line)
    boxed(state)[0] = game.state
    if record:
        record(LoggedGame(course, seed, game.actions(), state))
    last = outcome_of(course, state, 0.0)
    end = "error" if forfeit else END_NAMES[last.end]
    plugins = {seat: each.conduct for seat, each in seats.items() if each.conduct}
    figures = last.score, last.steps - before, last.progress
    episode = Episode(seed, *figures, end, error=forfeit, marking=Marking(last.progress, plugins))
    return replace(episode, score=0, progress=0.0) if episode.forfeited_by(PLAYER) else episode


def save_game(folder: Path, names: list[str], game: LoggedGame) -> None:
    """Save a game under its players' names. The file replaces nothing but the same game."""
    course, seed, actions, last_state = game
    if len(actions) > MAX_ACTIONS or last_state.tick > MAX_TICKS:
        raise NeurocadeError(f"The game with seed {seed} is too long to be recorded.")
    opening = Timeline(course, seed, course.new_state(seed))
    seats: tuple[Seat, Seat] = PLAYER, RIVAL
    opening.stints = [Stint(0, seat, name) for seat, name in zip(seats, names, strict=False)]
    recording = Recording(Summary.of(opening, len(actions), last_state, saved=False), actions)
    summary = recording.summary.model_dump_json(exclude={"made"}).encode()
    digest = hashlib.sha256(summary + actions.tobytes() + ascii(names).encode()).hexdigest()[:8]
    plain = "-".join(re.findall(r"\w+", recording.summary.players[0]))[-40:]
    name = f"{course.game}-{plain}-seed{seed}-{digest}{SUFFIX}"
    on_client(partial(save_recording, recording, folder / name))
