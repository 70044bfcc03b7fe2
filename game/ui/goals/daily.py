"""The daily games' screen, a daily game in play, and its result."""

from datetime import date
from functools import partial

from pygame import Surface

from neurocade.game.games import GAMES
from neurocade.game.goals.daily import daily_course, daily_occasion, daily_seed, day_of
from neurocade.game.recording.file import Summary
from neurocade.game.recording.library import Entry
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.graphics.assets import FAINT, Colour
from neurocade.game.ui.graphics.board import Fact
from neurocade.game.ui.graphics.emblems import emblem
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.debrief import Debrief, Verdict, sort_by_score
from neurocade.game.ui.play.par import Par
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.play.starting import Resuming, Starting
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.levels import Preview
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext


def _days(count: int) -> str:
    return f"{count:,} day{'s' * (count != 1)}"


class _DayKeeper(PlayExtension):
    """Keeps the score of a game that the person played unaided."""

    def __init__(self, play: Play, day: date) -> None:
        super().__init__(play)
        self._day = day

    def ended(self) -> None:
        if self.play.live.is_unaided():
            self.play.app.achievements.add_day(
                self.play.game, self._day, self.play.live.match.score
            )


class DailyPlay(Play):
    """A daily game. It counts for the day on which it was opened, even if continued later."""

    shadow, ranks_games = "best", False
    price_of_help = "With help, this try will not count for your streak."

    def __init__(self, app: AppContext, course: Course, loader: AgentLoader, day: date) -> None:
        super().__init__(app, course, loader, daily_seed(day))
        self.day, self.occasion = day, daily_occasion(day)
        self.extensions.append(_DayKeeper(self, day))
        self._to_beat = self.best

    @property
    def best(self) -> int:
        return self.app.achievements.days(self.game).get(self.day, 0)

    def restart(self, same_seed: bool = False) -> None:
        """A new try is always of today's game."""
        if self.day == (today := date.today()):
            super().restart()
            self._to_beat = self.best
        else:
            self._leave_game()
            self.app.go_home(StartingDaily(self.app, self.game, today))
            self.app.tell(f"It is a new day. This is the daily game of {today}.")

    def score_facts(self) -> list[tuple[Fact, Colour]]:
        score, _, *others = super().score_facts()
        return [score, (Fact("Best today", str(self.best)), self.app.palette.person), *others]

    def open_result(self) -> None:
        score, is_unaided = self.live.match.score, self.live.is_unaided()
        if not is_unaided:
            reason = "A game with an agent, a coach or a rewind does not count."
        elif not self.best:
            reason = "A game with no points does not count for your streak."
        else:
            streak = self.app.achievements.streak(self.game, date.today())
            reason = f"Your streak is {_days(streak)}."
        is_best = is_unaided and score > self._to_beat
        remark = (
            "Your best today!" if is_best else f"Your best today is {self.best:,}" * bool(self.best)
        )
        verdict = Verdict("Daily game", reason, f"{score:,}", remark)
        self.app.push(Debrief(self, verdict, game_ui(self.game).par_agents))
        if is_best:
            self.app.speaker.play("record")


def continue_daily(
    app: AppContext, saved: Summary, course: Course, loader: AgentLoader
) -> DailyPlay | None:
    """Make the scene for a saved game, if it is a daily game."""
    day = day_of(saved)
    return DailyPlay(app, course, loader, day) if day else None


class StartingDaily(Starting):
    """Loads one game's daily game."""

    def __init__(self, app: AppContext, game: str, day: date) -> None:
        super().__init__(app, game)
        self._day = day

    def read_course(self) -> Course:
        return daily_course(self.game, self._day)

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        return DailyPlay(self.app, course, loader, self._day)


class Daily(MenuScene):
    """Today's game of each kind, with the agents' par, the streak and the best."""

    title = "Daily game"
    home_label, ranks_games = "Daily game", False
    column = (36, 150, 410, 120)

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        app.achievements.file.refresh()
        self.preview = Preview(self, (474, 150, 450, 476))
        self.day, self.game = date.today(), ""
        self.pars: list[Par] = []
        self._left: dict[str, Entry] = {}  # today's saved games, by game

    def rows(self) -> list[Row]:
        app, rows = self.app, []
        for game in GAMES:
            score = app.achievements.days(game).get(self.day)
            value = "Continue" if game in self._left else "Play" if score is None else f"{score:,}"
            rows.append(Row(find_game(game).title, partial(self._start, game), value=value))
        return rows

    def shown(self) -> None:
        super().shown()
        self._find_saved_games()

    def hidden(self) -> None:
        super().hidden()
        self._forget()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        sort_by_score(self.pars)
        game, today = list(GAMES)[self.focus], date.today()
        if (game, today) != (self.game, self.day):
            self._forget()
            self.game, self.day, read = game, today, partial(daily_course, game, today)
            self._find_saved_games()
            self.preview.load_from(read)
            self.app.jobs.start((self, "par"), read, self._find_pars, self.app.warn)

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        palette = self.app.palette
        about = f"{self.day}. Three minutes, and the very same game for everybody."
        pen.write(about, 18, FAINT, center=(480, 114))
        self.preview.draw(surface)
        self.draw_panel(surface, 36, 284, 410, 192)
        pen.neon("Par", 18, palette.ai, center=(241, 312))
        for index, par in enumerate(self.pars):
            if par.card:
                y = 354 + 44 * index
                pen.put(emblem(par.card.name, pen.px(34), palette.ai), center=(78, y))
                self._draw_line(surface, par.card.name, par.words, 108, y)
        self.draw_panel(surface, 36, 488, 410, 138)
        achievements, game = self.app.achievements, self.game
        lines = {
            "Streak": _days(achievements.streak(game, self.day)),
            "Longest streak": _days(achievements.longest_streak(game)),
            "Best score": f"{max(achievements.days(game).values(), default=0):,}",
        }
        for index, (label, value) in enumerate(lines.items()):
            self._draw_line(surface, label, value, 60, 519 + 38 * index)

    def _draw_line(self, surface: Surface, label: str, value: str, x: int, y: int) -> None:
        pen = self.pen(surface)
        pen.write(label, 19, midleft=(x, y))
        pen.write(value, 20, self.app.palette.gold, bold=True, midright=(422, y))

    def _find_saved_games(self) -> None:
        self._left = {}
        for entry in self.app.archive.saved_games():
            if entry.summary and day_of(entry.summary) == date.today():
                self._left.setdefault(entry.summary.game, entry)

    def _find_pars(self, course: Course) -> None:
        agents = game_ui(course.game).par_agents
        self.pars = [Par(self.app, course, daily_seed(self.day), agent) for agent in agents]

    def _forget(self) -> None:
        for par in self.pars:
            par.close()
        self.app.jobs.forget(self)
        self.pars, self.game = [], ""

    def _start(self, game: str) -> None:
        if left := self._left.get(game):
            self.app.push(Resuming(self.app, game, left.path))
        else:
            self.app.push(StartingDaily(self.app, game, self.day))
