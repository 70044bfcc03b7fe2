"""The screen after a game: how it ended, its figures, what an agent scores, and ways to go on."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from pygame import Surface

from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core import events
from neurocade.game.ladder import ladder_of
from neurocade.game.recording.file import Recording, record
from neurocade.game.recording.hunt import CATCH_POINTS, TRAP_POINTS, Catch, Hunt
from neurocade.game.recording.library import Slot
from neurocade.game.recording.tally import Tally
from neurocade.game.recording.timeline import Clock, clock_face
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, Colour
from neurocade.game.ui.graphics.emblems import emblem
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.menus.initials import InitialsEntry
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.par import Par
from neurocade.game.ui.play.series import Series
from neurocade.game.ui.spec import YOU, game_ui
from neurocade.game.ui.system.history import GameResult
from neurocade.game.ui.widgets.menu import GridScene, Row
from neurocade.game.ui.widgets.scene import AppContext

NEW_SEED, SAME_SEED = "restart", "retry"  # actions of a game
RECORD = "A new record!"
FIGURE_WIDTH, PAR_WIDTH = 152, 212


class FinishedGame(Protocol):
    """What a debrief needs of the scene below it."""

    app: AppContext
    live: LiveMatch
    own_seat: Seat
    series: Series | None
    hunt: Hunt | None
    recorded: Slot | None

    @property
    def has_plugin(self) -> bool: ...

    def winning_seat(self) -> Seat | None: ...
    def press(self, action: str) -> None: ...


class Verdict(NamedTuple):
    """The words of a debrief, from the top down."""

    title: str
    reason: str = ""
    headline: str = ""  # large
    remark: str = ""
    colour: Colour | None = None  # of the headline, if not gold
    figures: dict[str, str] | None = None  # in place of those of the player's game


def sort_by_score(pars: list[Par]) -> None:
    """Put the lowest score first. On some levels, a weaker agent beats a stronger one."""
    pars.sort(key=lambda par: math.inf if par.score is None else par.score)


def _figures_of(recording: Recording) -> dict[str, str]:
    timeline = recording.timeline()
    tally, counts = Tally.of(timeline), find_game(timeline.course.game).counts
    figures = {"time": clock_face(Clock(timeline).length)}
    figures |= {name: f"{tally[name]:,}" for name in counts}
    return figures | ({"moves": f"{recording.summary.outcome.moves:,}"} if len(counts) < 3 else {})


class Debrief(GridScene):
    """Its extension gives the rows for the game's recording, from (app, slot). Large ones lead."""

    floats = True
    column = (160, 448, 640, 176)
    again_label = "Play again"

    def __init__(self, play: FinishedGame, verdict: Verdict, pars: Sequence[str] = ()) -> None:
        """`pars` are the agents whose scores it shows: beside a person's, at the same moment."""
        super().__init__(app := play.app)
        self._play, self.verdict, match = play, verdict, play.live.match
        until = int(match.state.tick) if play.live.person_drove else math.inf
        self.pars = [Par(app, match.course, match.seed, name, until) for name in pars]
        self.figures = dict(verdict.figures or {})
        if not self.figures:
            work = partial(_figures_of, record(match))
            app.jobs.start((self, "figures"), work, self.figures.update, app.warn)
        after = ("rewind", "Rewind"), ("restart", self.again_label), ("back", "Leave")
        self.hints = (("confirm", "Select"), *after)

    @property
    def caption(self) -> str:
        return self.verdict.title

    def leading_rows(self) -> list[Row]:
        """Return the large buttons."""
        return [
            Row(self.again_label, self.passing(NEW_SEED), lit=True, colour=self.app.palette.person)
        ]

    def lesser_rows(self) -> list[Row]:
        """Return the small buttons that stand beside the way home."""
        return []

    def lines(self) -> list[list[Row]]:
        app, slot = self.app, self._play.recorded
        recording = [row for rows in app.extensions[Debrief] if slot for row in rows(app, slot)]
        rewind = Row("Rewind", self.passing(FREEZE), small=True)
        home = Row(app.home.home_label, app.go_home, small=True)
        large, small = ([row for row in recording if row.small == size] for size in (False, True))
        return [large, self.leading_rows(), [rewind, *small], [*self.lesser_rows(), home]]

    def passing(self, action: str) -> Callable[[], None]:
        """Make the act of a row that closes this scene, and gives the game an action."""
        return self.leave_and(partial(self._play.press, action))

    def press(self, action: str) -> None:
        if action in (NEW_SEED, "rewind", FREEZE) or (action == "reload" and self._play.has_plugin):
            self.passing(action)()
        elif action == "back":
            self.app.go_home()
        else:
            super().press(action)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        sort_by_score(self.pars)

    def closed(self) -> None:
        for par in self.pars:
            par.close()

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        palette = self.app.palette
        title, reason, headline, remark, colour, _ = self.verdict
        self.draw_panel(surface, 130, 44, 700, 590)
        pen.neon(title, 34, palette.accent, width=620, center=(480, 94))
        pen.write(reason, 18, FAINT, width=650, center=(480, 140))
        if headline:
            pen.neon(headline, 50, colour or palette.gold, width=560, center=(480, 202))
        pen.write(remark, 20, bold=True, width=650, center=(480, 260))
        self._draw_figures(pen, 292 if self.pars else 322)
        self._draw_pars(pen)

    def _draw_figures(self, pen: Pen, top: int) -> None:
        left = 480 - (FIGURE_WIDTH + 8) * len(self.figures) / 2 + 4
        for index, (name, figure) in enumerate(self.figures.items()):
            tile = pen.part(left + (FIGURE_WIDTH + 8) * index, top, FIGURE_WIDTH, 68)
            tile.panel(12)
            tile.write(name.upper(), 14, FAINT, bold=True, center=(tile.middle, 18))
            tile.write(figure, 26, bold=True, width=FIGURE_WIDTH - 12, center=(tile.middle, 45))

    def _draw_pars(self, pen: Pen) -> None:
        ai = self.app.palette.ai
        if self.pars:
            moment = ", WHEN YOURS ENDED" * self._play.live.person_drove
            pen.write(f"THE AI IN THE SAME GAME{moment}", 14, FAINT, bold=True, center=(480, 382))
        for index, par in enumerate(self.pars):
            if par.card:
                x, y = 480 + PAR_WIDTH * (index - (len(self.pars) - 1) / 2), 418
                words = f"{par.card.name}  {par.words}"
                line = pen.write(words, 20, ai, bold=True, width=PAR_WIDTH - 56, center=(x + 22, y))
                pen.put(emblem(par.card.name, pen.px(36), ai), center=(line.left - 26, y))


def _rival_name(live: LiveMatch, agent: str) -> str:
    rung = ladder_of(live.course.game).get(agent)
    return rung.name if rung else agent


def _credit(live: LiveMatch) -> str:
    words = f"With AI help: {', '.join(live.helpers)}" if live.helpers else "All your own"
    rivals = " and ".join(_rival_name(live, name) for name in live.rivals)
    return words + f", against {rivals}" * bool(rivals)


def _rank(play: FinishedGame, result: GameResult, place: int | None) -> str:
    """Say where a score stands. A record must beat another, and a lost match sets none."""
    if not place or (play.live.versus and play.winning_seat() != play.own_seat):
        return ""
    if not play.app.scores.top(result.table, bool(result.agents)):
        return "The first score in this table"
    return RECORD if place == 1 else f"Number {place} in the table"


def _solo_verdict(live: LiveMatch, rank: str) -> Verdict:
    end, score = int(live.match.state.end), f"{live.match.score:,}"
    if not live.person_drove and live.driver:
        return Verdict(" and ".join(live.helpers), live.driver.style, score, rank)
    title = {events.WON: "You win!", events.TIMEOUT: "Time is up"}.get(end, "Game over")
    return Verdict(title, _credit(live), score, rank)


def _catcher(catch: Catch) -> str:
    if catch.points == CATCH_POINTS:
        return "you"
    return catch.catcher + " (your trap)" * (catch.points == TRAP_POINTS)


def _hunt_verdict(live: LiveMatch, hunt: Hunt) -> Verdict:
    """Give the result of a person who steered one of the rival team."""
    reason = game_ui(live.course.game).winner(live.state, live.course.level).reason
    title = "You win!" if hunt.has_won else "The AI wins"
    if hunt.has_stopped_player and not hunt.has_won:
        title, reason = "Not your win", "He was stopped, but too little of it was your work."
    catchers = "  ·  ".join(map(_catcher, hunt.catches))
    earned = [catch.points for catch in hunt.catches]
    figures = {
        "your catches": earned.count(CATCH_POINTS),
        "your traps": earned.count(TRAP_POINTS),
        "other catches": earned.count(0),
        "points to win": hunt.target,
    }
    return Verdict(
        title,
        reason,
        f"{hunt.points:,}",
        f"Caught by:  {catchers}" if catchers else "Nobody caught him",
        figures={name: f"{figure:,}" for name, figure in figures.items()},
    )


def _versus_verdict(play: FinishedGame, rank: str) -> Verdict:
    """A person on their own is addressed; otherwise the winner is named."""
    live, series, course = play.live, play.series, play.live.match.course
    people = [each for each, driver in live.drivers.items() if not driver]
    names = {
        each: _rival_name(live, driver.name) if driver else YOU
        for each, driver in live.drivers.items()
        if len(people) == 1
    }
    seat, title, reason = game_ui(course.game).winner(live.match.state, course.level, names)
    if seat and len(people) == 1:
        title = "You win" if seat in people else "The AI wins"
    if series is None:
        credit = _credit(live) if play.own_seat == PLAYER and live.person_drove else ""
        title += "!" * (title == "You win")
        return Verdict(title, reason, f"{live.match.score:,}", rank or credit)
    if series.winner:
        return Verdict(f"{title} the match", reason, series.tally)
    return Verdict(title + " the round" * bool(seat), reason, series.tally, "First to three wins")


class GameOver(Debrief):
    """The debrief of an ordinary game, which may enter the high scores."""

    def __init__(self, play: FinishedGame, result: GameResult) -> None:
        app, live, self._result = play.app, play.live, result
        self.place = None if result.kept else app.scores.place(result.entry())
        if play.series and not play.series.winner:
            self.again_label = "Next round"
        rank = _rank(play, result, self.place)
        if play.hunt:
            super().__init__(play, _hunt_verdict(live, play.hunt))
        elif live.versus:
            super().__init__(play, _versus_verdict(play, rank))
        else:
            is_default = live.helpers == [app.registry.default_agent(live.match.course.game)]
            pars = [] if is_default and not live.person_drove else [""]
            super().__init__(play, _solo_verdict(live, rank), pars)
        if self.verdict.remark == RECORD:
            app.speaker.play("record")

    @property
    def _asks_for_initials(self) -> bool:
        is_new = not (self.app.preferences.was_set("window.initials") or self._result.kept)
        return bool(is_new and self.place and self._result.by_person)

    def shown(self) -> None:
        if not self._asks_for_initials:
            self._keep()
        super().shown()

    def leading_rows(self) -> list[Row]:
        app, rows = self.app, super().leading_rows()
        if not self._play.series:
            rows.append(Row("Same game again", self.passing(SAME_SEED)))
        if self._asks_for_initials:
            ask = Row(
                "Your initials",
                lambda: app.push(InitialsEntry(app)),
                lit=True,
                colour=app.palette.gold,
            )
            rows.insert(0, ask)
        return rows

    def lesser_rows(self) -> list[Row]:
        return [Row("High scores", self._show_scores, small=True)]

    def closed(self) -> None:
        super().closed()
        self._keep()

    def _show_scores(self) -> None:
        self._keep()
        self.app.push(HighScores(self.app, self._result.table, bool(self._result.agents)))

    def _keep(self) -> None:
        self._result.keep(self.app.scores, self.app.preferences.window.initials)
