"""A game that counts: which games do, what giving up costs, and keeping one that is left."""

from collections.abc import Callable
from functools import partial

from neurocade.game.core import events
from neurocade.game.core.config import Config, default_config
from neurocade.game.difficulty import SECOND_PERSON, read_difficulty
from neurocade.game.ladder import is_as_rated
from neurocade.game.recording.file import load_recording, record, save_recording
from neurocade.game.recording.library import Slot
from neurocade.game.spec import Course, versus_settings
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.play.series import Series
from neurocade.game.ui.spec import versus_course
from neurocade.game.ui.system.history import GameResult
from neurocade.game.ui.system.record import Ladder, OpenMatch
from neurocade.game.ui.widgets.scene import AppContext, Scene

SAVE_SECONDS = 5  # all that a crash can lose of a game that counts
READY_SECONDS = 1.0  # for which it stands still after a menu, where other games run slowly
BUDGETS = ("think", "search")  # these sections of the settings make opponents weaker or stronger


def is_standard(config: Config, ladder: Ladder, opponent: str) -> bool:
    """Whether these settings give the game at which the ratings were measured."""
    game, default = ladder.game, default_config()
    decided = {
        key for key in versus_settings(config, game) if not config.is_from_flag(f"{game}.{key}")
    }
    if opponent in ladder.opponents:
        if not is_as_rated(config, game, opponent, ladder.seat):
            return False
        decided |= read_difficulty(config, game, opponent, ladder.seat).course_settings().keys()
    return (
        versus_settings(config, game) == versus_settings(default, game)
        and all(config.tree.get(section) == default.tree.get(section) for section in BUDGETS)
        and all(
            config.tree[game][key] == value
            for key, value in default.tree[game].items()
            if key not in decided
        )
    )


def standard_course(ladder: Ladder, opponent: str) -> Course:
    config, game = default_config(), ladder.game
    if opponent in ladder.opponents:
        return read_difficulty(config, game, opponent, ladder.seat).course(config, game)
    return versus_course(config, game, SECOND_PERSON)


def cost_of_losing(app: AppContext, ladder: Ladder, match: OpenMatch) -> str:
    """Return the end of a sentence, such as "a loss to Doze, and costs you 12 points"."""
    points = -app.record.on(ladder).change(match.rating, has_won=False)
    cost = f", and costs you {points} rating point{'s' * (points > 1)}" if points else ""
    return f"a loss to {ladder.name_of(match.opponent)}{cost}"


def abandon(app: AppContext, ladder: Ladder, match: OpenMatch) -> None:
    """Give up a match that was left. Its unfinished round joins the recordings, as practice."""

    def shelve() -> None:
        if match.position.exists():
            library = app.archive.library
            library.store(load_recording(match.position), Slot(library.new_path(ladder.game)), True)
            library.delete(match.position)

    app.record.close_match(ladder, match, has_won=False)
    app.archive.do(shelve)


class RatedPlay(Play):
    """A match that counts. Once it is given up, the game on the board goes on as practice."""

    def __init__(
        self,
        app: AppContext,
        course: Course,
        loaders: tuple[AgentLoader, AgentLoader],
        ladder: Ladder,
        match: OpenMatch,
        rematch: Callable[[], object],
        result: Callable[["RatedPlay", GameResult], Scene],
    ) -> None:
        """`rematch` starts another match in place of this, and `result` makes its result screen."""
        super().__init__(app, course, loaders[0], None, loaders[1], ladder.own_seat)
        self.ladder, self.match, self._rematch, self._make_result = ladder, match, rematch, result
        self.series = Series(match.rounds) if self.series else None
        self.has_won: bool | None = None  # once the match has been played to its end
        self.change = 0  # that this made in the player's rating
        self.counts = self.saves_itself = True
        left = app.record.on(ladder).match
        self._has_begun = bool(left and left.id == match.id)
        self.extensions.insert(0, _Referee(self))

    @property
    def kind(self) -> str:
        return "rated" if self.counts or self.has_won is not None else super().kind

    @property
    def stake(self) -> str:
        if not self.counts:
            return ""
        if not self._has_begun:
            return "This game will then not count."
        return (
            f"This gives up the match. It is {cost_of_losing(self.app, self.ladder, self.match)}."
        )

    def concede(self) -> None:
        self.close_match(has_won=False)

    def close_match(self, has_won: bool | None) -> None:
        """With None, the match is called off. One that has not begun leaves no trace."""
        record, self.counts, self.saves_itself = self.app.record, False, False
        if self._has_begun:
            record.file.refresh()
            before = record.on(self.ladder).rating
            record.close_match(self.ladder, self.match, has_won)
            self.change = record.on(self.ladder).rating - before
            self._forget_position()

    def keep_position(self) -> None:
        """Save the round in play. The first move of the first round opens the match."""
        if self.counts and self.live.match.state.moves and not self.is_over():
            if not self._has_begun:
                self._has_begun = True
                self.app.record.open_match(self.ladder, self.match)
            recording = record(self.live.match)
            self.app.archive.do(partial(save_recording, recording, self.match.position))

    def count_round(self) -> None:
        winner = self.series.winner if self.series else self.winning_seat()
        if self.series and not winner:
            self._forget_position()
            self.match = self.match.model_copy(update={"rounds": self.series.rounds})
            self.app.record.keep_match(self.ladder, self.match)
        else:
            self.has_won = None if winner is None else winner == self.own_seat
            self.close_match(self.has_won)

    def restart(self, same_seed: bool = False) -> None:
        is_between_rounds = self.series and self.is_over() and not self.series.winner
        if is_between_rounds or same_seed:
            super().restart(same_seed)
        else:
            self._leave_game()
            self._rematch()

    def reload(self) -> None:
        """After a match, the rematch reads the plug-in again by itself."""
        if self.is_over() and self.has_plugin and not (self.series and not self.series.winner):
            self.restart()
        else:
            super().reload()

    def rewind(self, tick: int) -> None:
        self.has_won = None  # the result stands, and what follows is practice
        super().rewind(tick)

    def closed(self) -> None:
        self.keep_position()
        if self.counts and self._has_begun:
            self.app.record.keep_match(self.ladder, self.match)
        super().closed()

    def open_result(self) -> None:
        if self._result and (self.counts or self.has_won is not None):
            self.app.push(self._make_result(self, self._result))
        else:
            super().open_result()

    def _forget_position(self) -> None:
        position, library = self.match.position, self.app.archive.library
        self.app.archive.do(lambda: library.delete(position) if position.exists() else None)


class _Referee(PlayExtension):
    """Follows a game that counts: saves it often, and sees that nothing bends it."""

    def __init__(self, play: RatedPlay) -> None:
        super().__init__(play)
        self._play = play
        self.new_game()

    @property
    def holds_clock(self) -> bool:
        return self._wait > 0

    @property
    def banner(self) -> str:
        return "Get ready" if self._wait > 0 else ""

    def new_game(self) -> None:
        self._wait = self._save_in = 0.0  # in seconds

    def update(self, seconds: float) -> None:
        live = self.play.live
        self._wait, self._save_in = self._wait - seconds, self._save_in - seconds
        if live.slow_motion and self._play.counts:
            self._wait, live.slow_motion = READY_SECONDS, 0

    def ticked(self, happened: int) -> None:
        play, match = self._play, self.play.live.match
        if not play.counts:
            return
        drivers = play.live.drivers
        is_steady = drivers[play.ladder.seat] and not drivers[play.own_seat]
        if not is_steady or match.timeline.coaches or match.rewound:
            play.concede()
        elif match.state.moves and (self._save_in <= 0 or happened & events.DIED):
            self._save_in = SAVE_SECONDS
            play.keep_position()

    def ended(self) -> None:
        if self._play.counts:
            self._play.count_round()

    def hidden(self) -> None:
        play = self._play
        if play.counts and play.seats[play.ladder.seat].broken:
            play.close_match(has_won=None)
            play.app.tell("The opponent has failed, so this match does not count.")
