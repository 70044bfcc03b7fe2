"""The screens of a race: its set-up, the race itself, and the result."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from neurocade.game.agents import AgentCard, is_python
from neurocade.game.core.config import Config
from neurocade.game.difficulty import SECOND_PERSON as PERSON
from neurocade.game.games import GAMES
from neurocade.game.recording.timeline import clock_face
from neurocade.game.spec import Course, find_game
from neurocade.game.ui import spec as ui_spec
from neurocade.game.ui.graphics.assets import FAINT, TEXT, Colour, Palette
from neurocade.game.ui.graphics.lettering import neon
from neurocade.game.ui.graphics.page import backdrop, draw_banner
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.agent_loader import AgentLoader, load_in_turn
from neurocade.game.ui.play.hud import driver_icon
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.play.scene import LONG_SECONDS
from neurocade.game.ui.race.track import YOU, Lane, Track
from neurocade.game.ui.spec import HURRY_SECONDS, fresh_seed, game_titles, game_ui
from neurocade.game.ui.system.inputs import DIRECTIONS
from neurocade.game.ui.widgets.dialogs import Consent, Question
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import GAME_RATE, PAUSED_RATE, AppContext, Hint, Scene

PLACES = ("1st", "2nd", "3rd", "4th")


def lane_colour(palette: Palette, lane: Lane) -> Colour:
    return palette.person if lane.is_person else palette.lanes[lane.number]


def draw_standings(table: Pen, palette: Palette, track: Track) -> None:
    standings, best = track.standings(), max(1, *(lane.score for lane in track.lanes))
    for row, (place, _, lane) in enumerate(standings):
        y, colour = table.height * (row + 0.5) / len(standings), lane_colour(palette, lane)
        ink = palette.gold if place == 1 and lane.score else TEXT
        table.write(PLACES[place - 1], 18, ink, bold=True, midleft=(0, y))
        table.write(lane.name, 18, colour, bold=True, width=190, midleft=(48, y))
        table.part(250, y - 5, table.width - 450, 10).gauge(lane.score / best, colour, 0.6)
        table.write(f"{lane.score:,}", 18, ink, bold=True, midright=(table.width - 116, y))
        note = lane.status or game_ui(lane.live.course.game).race_note(lane.live.state)
        table.write(note, 15, FAINT, midright=(table.width, y))


COUNT_FROM, ENDING_SECONDS = 3, 1.1
CLOCK, NAMES, LINE, HINTS, GAP = 64, 40, 27, 56, 12  # heights in page units; LINE is a standing's


class Race(Scene):
    """A race in progress: the boards side by side, the clock and the standings."""

    in_menu = False

    def __init__(
        self,
        app: AppContext,
        game: str,
        runners: Sequence[str | None],
        seconds: int,
        seed: int | None = None,
        config: Config | None = None,
    ) -> None:
        """There are two to four runners: agents by name, and None for the person.

        The level is the one last chosen in the window, unless `config` gives its own.
        """
        super().__init__(app)
        self.game, self._runners, self._seconds, self._seed = game, runners, seconds, seed
        self._config = config or app.preferences.config
        self._course: Course | None = None
        self._loaders: list[AgentLoader | None] = []
        self.track: Track | None = None
        self.views = [GameView[LiveMatch]() for _ in runners]
        self.paused, self._countdown, self._ending = False, 0.0, 0.0

    @property
    def caption(self) -> str:
        return f"{find_game(self.game).title} race"

    @property
    def idle_rate(self) -> float:
        return PAUSED_RATE if self.paused else GAME_RATE

    def shown(self) -> None:
        if self.track is None:
            work = partial(ui_spec.window_course, self._config, self.game)
            self.app.jobs.start((self, "course"), work, self._load_runners, self.give_up)

    def hidden(self) -> None:
        self._pause()
        if self.track is None:
            self.app.jobs.forget(self)
            self.closed()

    def closed(self) -> None:
        self._record()
        for loader in filter(None, self._loaders):
            loader.close()

    def lay_out(self) -> None:
        if not self.track:
            return
        page, px, lanes = self.app.page, self.app.page.px, self.track.lanes
        table = Rect(0, 0, px(720), px(LINE) * len(lanes) + px(GAP))
        room = page.window.inflate(-px(GAP), -px(CLOCK + NAMES + GAP + HINTS) - table.height)
        room.top = px(CLOCK + NAMES)
        width = min(room.width // len(lanes), round(room.height * 1.4))
        left = room.centerx - width * len(lanes) // 2
        for number, view in enumerate(self.views):
            area = Rect(left + number * width, room.top, width, room.height)
            view.lay_out(area.inflate(-px(GAP), 0), self.app.palette)
        below = (self.views[0].board.frame.bottom + room.bottom) // 2 + px(GAP)
        self._table = table.move_to(midtop=(room.centerx, below))

    def restart(self) -> None:
        assert self._course
        self._record()
        agents = [loader.agent if loader else None for loader in self._loaders]
        seed = fresh_seed() if self._seed is None else self._seed
        self.track = Track(self._course, seed, agents, self._seconds)
        for view, lane in zip(self.views, self.track.lanes, strict=True):
            view.show(lane.live)
        self.paused, self._countdown, self._ending = False, COUNT_FROM, 0.0
        self.app.speaker.stop()
        self.lay_out()

    def take_event(self, event: pygame.Event) -> bool:
        left = event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)
        if left and self.track and self.track.person:
            self._pause()
        return False

    def press(self, action: str) -> None:
        track = self.track
        if track is None or (action == "back" and self.paused):
            super().press(action)
        elif action in ("pause", "back", "confirm") and self.paused:
            self.paused = False
        elif action in ("pause", "back"):
            self._pause()
        elif action == "restart" and self._seconds - track.seconds_left >= LONG_SECONDS:
            words = "End this race, and start again?"
            self.app.push(Question(self.app, words, "Restart", self.restart))
        elif action == "restart":
            self.restart()
        elif action in ("slower", "faster"):
            track.change_speed(1 if action == "faster" else -1)
        elif action in DIRECTIONS and track.person:
            track.person.live.press(DIRECTIONS[action])

    def update(self, seconds: float) -> None:
        if self.track and self.track.person:
            self.track.person.live.person.hold(self.app.inputs.held_direction())
        for view in self.views:
            view.update(seconds, speed=0)  # the track moves the games, so that they keep in step
        if self.track is None or (self.paused and not self.track.over):
            return
        if self._countdown > 0:
            before, self._countdown = self._countdown, self._countdown - seconds
            if math.ceil(before) != math.ceil(self._countdown):
                self.app.speaker.play("move" if self._countdown > 0 else "choose")
            return
        running = self.track.running
        heard = self.track.advance(seconds, [view.react for view in self.views])
        self.app.speaker.react(heard, game_ui(self.game).sounds)
        for _, error in filter(None, (lane.live.fault for lane in running)):
            self.app.warn(str(error))
        self._ending += seconds * self.track.over
        if self._ending > ENDING_SECONDS:
            self.app.push(RaceResult(self.app, self))

    def draw(self, surface: Surface) -> None:
        surface.blit(backdrop(self.app.page.size))
        app, page, px, track = self.app, self.app.page, self.app.page.px, self.track
        x, bottom = page.window.midbottom
        self.draw_hints(surface, self._hints(), (x, bottom - px(HINTS / 2)))
        if track is None:
            self.draw_wait(surface, "The runners are getting ready")
            return
        for place, number, lane in track.standings():
            self._draw_lane(surface, self.views[number], lane, place)
        colour = app.palette.warning if track.seconds_left <= HURRY_SECONDS else app.palette.accent
        frame, left = self.views[0].board.frame, clock_face(math.ceil(track.seconds_left))
        put(surface, neon(left, px(30), colour), center=(x, (frame.top - px(NAMES)) // 2))
        table = self.pen(surface, self._table)
        table.panel(14, opacity=0.9)
        rows = table.part(1.5 * GAP, GAP / 2, table.width - 3 * GAP, table.height - GAP)
        draw_standings(rows, app.palette, track)
        if words := self.banner():
            draw_banner(surface, page, words, app.palette.gold, (x, frame.top + frame.h // 4))

    def banner(self) -> str:
        if self.track is None or self.track.over:
            return ""
        if self.paused:
            return "Paused"
        count = math.ceil(self._countdown)
        return f"The highest score wins. Starting in {count}" if count > 0 else ""

    def _hints(self) -> list[Hint]:
        if self.track is None:
            return [("back", "Back")]
        if self.paused:
            return [("pause", "Resume"), ("restart", "Restart"), ("back", "Leave")]
        speed = [("slower", "Slower"), ("faster", f"Faster: {self.track.speed:g}× now")]
        return [*([] if self.track.person else speed), ("pause", "Pause"), ("restart", "Restart")]

    def _draw_lane(
        self, surface: Surface, view: GameView[LiveMatch], lane: Lane, place: int
    ) -> None:
        view.draw(surface)
        board, palette, y = self.pen(surface, view.board.frame), self.app.palette, -NAMES / 2
        colour = lane_colour(palette, lane)
        icon = driver_icon("" if lane.is_person else lane.name, board.px(28), colour)
        board.put(icon, center=(GAP + 12, y))
        board.write(lane.name, 21, colour, bold=True, width=board.width - 116, midleft=(46, y))
        board.part(GAP, -4, board.width - 2 * GAP, 4).panel(2, colour, fill=colour)
        ink = palette.gold if place == 1 and lane.score else TEXT
        board.neon(PLACES[place - 1], 16, FAINT if lane.status else ink, midright=(board.width, y))
        if lane.status:
            draw_banner(surface, self.app.page, lane.status, FAINT, board.area.center)

    def _record(self) -> None:
        """Each lane is a game of its own."""
        if track := self.track:
            for place, _, lane in track.standings():
                occasion = f"{PLACES[place - 1]} in a race" if track.over else "an unfinished race"
                self.app.archive.store(lane.live.match, is_practice=True, occasion=occasion)

    def _pause(self) -> None:
        self.paused = True
        self.app.speaker.stop()

    def _load_runners(self, course: Course) -> None:
        self._course = course
        self._loaders = [
            None if name is None else AgentLoader(self.app, course) for name in self._runners
        ]
        runners = zip(self._loaders, self._runners, strict=True)
        wanted = [(loader, name or "") for loader, name in runners if loader]
        load_in_turn(wanted, self.restart, self.app.pop)


class RaceResult(MenuScene):
    """How a race ended."""

    title_y = 132
    floats = True
    column = (310, 430, 340, 180)
    hints = (("confirm", "Select"), ("restart", "Race again"), ("back", "Leave"))

    def __init__(self, app: AppContext, race: Race) -> None:
        super().__init__(app)
        assert race.track
        self._again, self.track = self.leave_and(race.restart), race.track
        self._has_set_up = app.scenes[app.scenes.index(race) - 1] is not app.home
        first = [lane for place, _, lane in self.track.standings() if place == 1]
        self.title = "You win!" if first[0].is_person else "The AI wins"
        self.verdict = f"{first[0].name} came first."
        if len(first) > 1:
            self.title = "A dead heat"
            self.verdict = f"{' and '.join(lane.name for lane in first)} share first place."
        elif not any(lane.is_person for lane in self.track.lanes):
            self.title = "Race over"

    def rows(self) -> list[Row]:
        return [
            Row(
                "Race again",
                self._again,
                action="restart",
                lit=True,
                colour=self.app.palette.person,
            ),
            *[Row("Change the runners", self._leave)] * self._has_set_up,
            Row(self.app.home.home_label, self.app.go_home),
        ]

    def press(self, action: str) -> None:
        if action == "back":
            self._leave()
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        track = self.track
        self.draw_panel(surface, 110, 76, 740, 556)
        pen.write(self.verdict, 21, bold=True, width=680, center=(480, 190))
        height = 40 * len(track.lanes)
        draw_standings(pen.part(150, 300 - height / 2, 660, height), self.app.palette, track)
        pen.write(f"All played game number {track.seed}", 16, FAINT, center=(480, 402))

    def _leave(self) -> None:
        self.app.restack(self.app.scenes[:-2])


LANES, FEWEST = 4, 2
NOBODY = ""
LENGTHS = {30: "30 seconds", 60: "1 minute", 120: "2 minutes", 300: "5 minutes", 1800: "30 minutes"}
SHADOW = "One full-size board, with a see-through agent or your best game on it."
ABOUT = "Each has a board of its own, and all play the same game. The highest score wins."


class RaceSetUp(MenuScene):
    """Chooses who races, at which game, and for how long."""

    title = "Race"
    column = (190, 150, 580, 460)
    row_height = 48

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.seconds = 60
        self._choose_game(next(iter(GAMES)))

    def rows(self) -> list[Row]:
        titles = game_titles()
        settings = "The level and settings are those of the game's own screen."
        return [
            Row("Start", self._start, lit=True, colour=self.app.palette.person),
            choice("Game", titles, self.game, self._choose_game, settings),
            choice("Length", LENGTHS, self.seconds, partial(setattr, self, "seconds")),
            *map(self._lane_row, range(LANES)),
            Row("Race a shadow instead", self._race_a_shadow, note=SHADOW),
        ]

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        pen.write(ABOUT, 19, FAINT, center=(480, 116))

    def _lane_row(self, lane: int) -> Row:
        runner = self.runners[lane]
        options = {NOBODY: "Nobody"} if lane >= FEWEST else {}
        if runner == PERSON or PERSON not in self.runners:
            options[PERSON] = YOU
        options |= {n: Path(card.python_to_confirm).name or n for n, card in self._cards.items()}
        card = self._cards.get(runner)
        note = (
            f"{card.style} {card.strength[:1].upper()}{card.strength[1:]}".strip() if card else ""
        )
        return choice(f"Lane {lane + 1}", options, runner, partial(self._seat, lane), note)

    def _race_a_shadow(self) -> None:
        if self.app.preferences.window.shadow == "none":
            self.app.preferences.choose("window.shadow", "agent")
        self.app.push(NewGame(self.app, self.game))

    def _seat(self, lane: int, runner: str) -> None:
        self.runners[lane] = runner

    def _choose_game(self, game: str) -> None:
        app, self.game = self.app, game
        self.runners = [PERSON, *game_ui(game).race_agents, *[NOBODY] * LANES][:LANES]
        self._cards: dict[str, AgentCard] = {}
        app.jobs.start((self, "cards"), partial(app.registry.cards, game), self._list, app.warn)

    def _list(self, cards: list[AgentCard]) -> None:
        self._cards = {card.name: card for card in cards if not card.problem}

    def _start(self, confirmed: tuple[str, ...] = ()) -> None:
        for name in self.runners:
            if is_python(name) and name not in confirmed:
                run = partial(self._start, (*confirmed, name))
                self.app.push(Consent(self.app, name, {"Run it": run}))
                return
        runners = [None if name == PERSON else name for name in self.runners if name != NOBODY]
        self.app.push(Race(self.app, self.game, runners, self.seconds))
