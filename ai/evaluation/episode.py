"""One game with no window. Every figure of `eval` and `tournament` comes through here."""

import hashlib
import re
import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from neurocade.ai.compiled_play import NO_LIMIT, Opponent, Outcome, first_position, outcome_of, play
from neurocade.ai.evaluation.random_play import play_randomly
from neurocade.ai.spec import find_role
from neurocade.ai.stopping import check_stop
from neurocade.ai.workers import core_count, on_client
from neurocade.game.agents import Agent, Conduct, PluginError
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.events import END_NAMES
from neurocade.game.match import Match, controller_seed
from neurocade.game.recording.file import SUFFIX, record, save_recording
from neurocade.game.spec import Course

# With more games than cores, a plug-in would lose on time for the others' thinking.
_PLUGIN_GAMES = threading.BoundedSemaphore(core_count())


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
        """As `progress`, but a forfeit does not make it zero."""
        return max(self.progress, self.marking.reached)

    def forfeited_by(self, seat: Seat) -> bool:
        return self.error is not None and self.error.seat == seat

    @property
    def wins_duel(self) -> bool:
        return self.end == "won" or self.forfeited_by(RIVAL)

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        notes, error, _ = fields.pop("notes"), fields.pop("error"), fields.pop("marking")
        return {**fields, **notes} | ({"error": error} if error else {})


def _play_compiled(
    course: Course, seed: int, state: Any, first: Agent, second: Agent | None, moves: int
) -> Outcome | None:
    """None unless each seat holds a network that was made for it, or `random` plays alone."""
    role, player = find_role(course.game), first.compiled
    rival = second.compiled if second else None
    is_random = player and not player.senses
    if is_random and role.legal_moves and not (second or course.is_duel):
        return play_randomly(course, role, state, controller_seed(seed, PLAYER), moves)
    if not all(form and form.senses for form in ([player, rival] if second else [player])):
        return None
    own = player.senses
    if rival is None:
        is_alone = own.role.rivalry is None
        return play(course, state, player.network, own, moves=moves) if is_alone else None
    if course.changes_level:
        return None
    if own.can_face(rival.senses) and own.role.has_self_play:
        opponent = Opponent(rival.network, rival.senses)
        return play(course, state, player.network, own, None, moves, opponent)
    if rival.senses.can_face(own) and rival.senses.role.team and moves == NO_LIMIT:
        opponent = Opponent(player.network, own)
        position = first_position(course, state, rival.senses, opponent)
        outcome = play(course, position, rival.network, rival.senses, opponent=opponent)
        for name in state.dtype.names:  # the team played on a copy
            state[name] = rival.senses.role.state_of(position)[name]
        return outcome
    return None


def _play_match(
    match: Match, agents: Collection[Agent], moves: int, until: Callable[[Any], bool] | None
) -> Forfeit | None:
    with ExitStack() as stack:
        if any(agent.conduct for agent in agents):
            stack.enter_context(_PLUGIN_GAMES)
        for agent in agents:
            stack.callback(agent.close)
        try:
            for _ in range(moves):
                if match.over or match.stalled or (until and until(match.state)):
                    break
                check_stop()
                match.move()
        except PluginError as error:
            move = int(match.state.moves) + 1
            return Forfeit(match.last_asked, move, error.cause, error.file, error.line)
    return None


def play_episode(
    course: Course,
    seed: int,
    player: Agent,
    state: Any = None,
    moves: int = NO_LIMIT,
    until: Callable[[Any], bool] | None = None,
    rival: Agent | None = None,
    record: Callable[[Match], None] | None = None,
) -> Episode:
    """A new game, or one from `state`, which changes. `until` sees the state before each move.

    A player that forfeits keeps no score and no progress. `record` is given the finished match.
    """
    course = course.with_rival() if rival else course
    state = course.new_state(seed) if state is None else state
    seats: dict[Seat, Agent] = {PLAYER: player, RIVAL: rival} if rival else {PLAYER: player}
    before, forfeit = int(state.moves), None
    last = None if until or record else _play_compiled(course, seed, state, player, rival, moves)
    if last is None:
        match = Match(course, seed, player, state, rival)
        forfeit = _play_match(match, seats.values(), moves, until)
        if record:
            record(match)
        last = outcome_of(course, state, 0.0)
    end = "error" if forfeit else END_NAMES[last.end]
    plugins = {seat: each.conduct for seat, each in seats.items() if each.conduct}
    figures = last.score, last.steps - before, last.progress
    episode = Episode(seed, *figures, end, error=forfeit, marking=Marking(last.progress, plugins))
    return replace(episode, score=0, progress=0.0) if episode.forfeited_by(PLAYER) else episode


def save_game(folder: Path, names: list[str], match: Match) -> None:
    """`names` are the player's and the rival's. A file replaces nothing but the same game."""
    named = dict(zip((PLAYER, RIVAL), names, strict=False))
    match.timeline.stints = [s._replace(driver=named[s.seat]) for s in match.timeline.stints]
    recording = record(match)
    if recording.summary.outcome.ticks < match.timeline.end:
        raise NeurocadeError(f"The game with seed {match.seed} is too long to be recorded.")
    summary = recording.summary.model_dump_json(exclude={"made"}).encode()
    digest = hashlib.sha256(summary + recording.actions.tobytes()).hexdigest()[:8]
    plain = "-".join(re.findall(r"\w+", names[0]))[-40:]
    name = f"{match.course.game}-{plain}-seed{match.seed}-{digest}{SUFFIX}"
    on_client(partial(save_recording, recording, folder / name))
