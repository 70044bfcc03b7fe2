"""The scene of a game in progress, and the hooks by which others extend it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from neurocade.game.agents import is_python
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.recording.hunt import Hunt
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.graphics.assets import Colour
from neurocade.game.ui.graphics.board import BoardRenderer, Fact
from neurocade.game.ui.graphics.page import backdrop, draw_banner
from neurocade.game.ui.play import hud, series
from neurocade.game.ui.play.agent_loader import AgentLoader, SeatControl
from neurocade.game.ui.play.debrief import NEW_SEED, SAME_SEED, GameOver
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.overlays import FREEZE, Pause, PluginFailure
from neurocade.game.ui.spec import fresh_seed, game_ui
from neurocade.game.ui.system.history import GameResult, Table
from neurocade.game.ui.system.inputs import DIRECTIONS, action_of, seat_of
from neurocade.game.ui.widgets.dialogs import Question
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.scene import GAME_RATE, PAUSED_RATE, AppContext, Scene


class PlayExtension:
    """Adds something to a game in the window, such as a recorder or a side panel.

    Each Play makes its own, before its first game and its first layout. Every hook is optional.
    """

    def __init__(self, play: "Play") -> None:
        self.play = play

    @property
    def panel_width(self) -> int:
        """The panel is this many page units wide. The board makes room whenever that changes."""
        return 0

    @property
    def panel_height(self) -> int:
        """With a height, the panel goes below the board wherever that leaves the board larger."""
        return 0

    @property
    def holds_clock(self) -> bool:
        """While true, no tick runs by itself, and a finished game does not show its result."""
        return False

    @property
    def has_paused(self) -> bool:
        """The picture stands still until the player acts."""
        return False

    @property
    def banner(self) -> str:
        """These words stand over the board, in place of the game's own."""
        return ""

    def new_game(self) -> None:
        """`play.live` is a new one."""

    def rewound(self) -> None:
        """The same game has jumped to another tick, and `match.state` is a new object."""

    def ticked(self, happened: int) -> None:
        """A tick has been played, with these events."""

    def ended(self) -> None:
        """`play.is_over()` has become true. After a rewind, it may do so again."""

    def press(self, action: str) -> bool:
        """Sees every action first, even after the game has ended. True keeps it from the game."""
        return False

    def release(self, action: str) -> None:
        """The key or button for an action was let go."""

    def update(self, seconds: float) -> None:
        """It is called once a frame, before the ticks."""

    def draw_over_board(self, surface: Surface) -> None:
        """`play.board` turns tiles into pixels."""

    def draw_over_cards(self, surface: Surface) -> None:
        """`play.layout` tells where they are."""

    def draw_panel(self, surface: Surface, panel: Rect) -> None:
        """It is called only while `panel_width` is not 0."""

    def hidden(self) -> None:
        """A menu covers the game, and will get the releases of the keys now held."""

    def leave_game(self) -> None:
        """`play.live` is about to be replaced or closed, whether or not its game is over."""


ENDING_SECONDS = 1.1  # to see what happened before the result covers it
BANNER_ROOM = 76  # page units above the board, where a banner then hides nothing
PATIENCE_SECONDS = 0.4  # after which a wait for an agent is explained
LONG_SECONDS = 30  # of play, after which a restart asks first
AIDS = {  # the actions that disqualify a game, and the answer that agrees to each
    "ai": "Let the AI drive",
    "rival_ai": "Take the rival's place",
    "brain": "Open the coach",
    "rewind": "Rewind",
    "step": "Step",
    FREEZE: "Step or rewind",
    "reload": "Reload the plug-in",
}


class Play(Scene):
    """A game in progress. Each of its extensions makes a PlayExtension from it.

    Another kind of game overrides `is_over`, `open_result`, `score_facts` or `banner`. One that
    counts for something overrides `stake` and `concede` too.
    """

    in_menu = False
    live: LiveMatch
    hunt: Hunt | None = None  # of a person who is one of the rival team
    shadow = ""  # in place of the setting
    saves_itself = False  # while unfinished, so that it is not among the saved recordings
    price_of_help = ""  # a sentence, if a game of this kind counts only without help

    def __init__(
        self,
        app: AppContext,
        course: Course,
        loader: AgentLoader,
        seed: int | None = None,
        rival: AgentLoader | None = None,
        own_seat: Seat = PLAYER,
    ) -> None:
        """An agent that is already loaded starts at the controls. A seed is kept for restarts.

        A person on their own sits in `own_seat`, and steers it with the first player's keys.
        """
        super().__init__(app)
        self.course, self.game, self.loader = course, course.game, loader
        loaders = [loader, rival] if rival else [loader]
        self.seats = {
            each.seat: SeatControl(app, each, lambda: self.live, self.ask_first) for each in loaders
        }
        self._ui, self._seed = game_ui(course.game), seed
        self.own_seat, self.is_retry = own_seat, False
        self.occasion = app.home.occasion if app.scenes else ""  # the benchmark has no menu
        self.series = series.Series() if course.is_duel else None
        self.recorded: Slot | None = None  # once the game is over
        self._set_up_for_two = rival is not None and rival.agent is None
        self._result: GameResult | None = None
        self._ending = 0.0  # seconds since the game ended
        self._was_covered = False
        self._panel_widths: list[int] = []
        self.view = GameView[LiveMatch]()
        self.extensions: list[PlayExtension] = [extend(self) for extend in app.extensions[Play]]
        self._begin([each.seat for each in loaders if each.agent])

    @property
    def board(self) -> BoardRenderer:
        return self.view.board

    @property
    def caption(self) -> str:
        driver = self.live.drivers[self.own_seat]
        return f"{find_game(self.game).title}, {'the AI drives' if driver else 'you drive'}"

    @property
    def idle_rate(self) -> float:
        return PAUSED_RATE if any(each.has_paused for each in self.extensions) else GAME_RATE

    @property
    def two_people(self) -> bool:
        has_second = self._set_up_for_two or (self.live.versus and not self.live.drivers[RIVAL])
        return has_second and self.own_seat == PLAYER

    @property
    def has_plugin(self) -> bool:
        return any(control.loader.plugin for control in self.seats.values())

    @property
    def thinking_seat(self) -> SeatControl:
        """The key for thinking ahead goes to an agent that drives, or else the one standing by."""
        driven = [seat for seat in (self.own_seat, *self.seats) if self.live.drivers[seat]]
        return self.seats[driven[0] if driven else self.own_seat]

    def keys_of(self, seat: Seat) -> Seat:
        """Tell whose keys steer a seat or, the other way round, which seat those keys steer."""
        return PLAYER if seat == self.own_seat else RIVAL

    def action_of(self, seat: Seat, plain: str) -> str:
        return action_of(self.keys_of(seat), plain)

    def is_over(self) -> bool:
        """It is asked after every tick, must hold once the match is over, and follows a rewind."""
        return self.live.match.over

    def count_catches(self) -> None:
        """Bring `hunt` up to date. It is called at the start, at a catch, and after a rewind."""
        if self.own_seat == RIVAL:
            self.hunt = self._ui.hunt(self.live.match.timeline, int(self.live.state.tick))

    def winning_seat(self) -> Seat | None:
        """Tell who has won a finished game against a rival. A draw has no winner."""
        if self.hunt:
            return RIVAL if self.hunt.has_won else PLAYER
        return self._ui.winner(self.live.match.state, self.course.level).seat

    @property
    def kind(self) -> str:
        """The card of an opponent from the ladder says this of the game."""
        return "practice"

    @property
    def stake(self) -> str:
        """This sentence says what giving up would cost. It is empty if that is nothing."""
        return ""

    @property
    def warning(self) -> str:
        """This sentence says what an aid would cost now. It is empty if that is nothing."""
        live = self.live
        is_aided = self._has_agreed or live.driver or live.helpers or live.match.rewound
        return self.stake or ("" if is_aided or self.is_over() else self.price_of_help)

    def concede(self) -> None:
        """Pay the stake. The game may go on, but it no longer counts."""

    def ask_first(self, deed: str, act: Callable[[], object]) -> None:
        """Do something that disqualifies the game. If the game counts, the player must agree."""

        def agree() -> None:
            self._has_agreed = True
            self.concede()
            act()

        if self.warning:
            self.app.push(Question(self.app, self.warning, deed, agree))
        else:
            act()

    def open_result(self) -> None:
        """Push the scene that follows a game, a moment after its end."""
        assert self._result
        self.app.push(GameOver(self, self._result))

    def score_facts(self) -> list[tuple[Fact, Colour]]:
        """List what the score card shows. It has room for four."""
        facts = self._score_card.numbers(self.board)
        if self.series:
            return [*facts[:3], (Fact(series.TITLE, self.series.tally), self.app.palette.gold)]
        if self.hunt:
            return [*hud.hunt_facts(self.hunt, self.app.palette), *facts[2:]]
        return facts if self.own_seat == PLAYER else [facts[0], *facts[2:]]

    def lay_out(self) -> None:
        page = self.app.page
        self._panel_widths = [each.panel_width for each in self.extensions]
        room, self._panels = page.window, []
        for extension, width in zip(self.extensions, self._panel_widths, strict=True):
            if width:
                room, panel = hud.make_room(page, room, width, extension.panel_height)
                self._panels.append((extension, panel))
        self.layout = hud.HudLayout(page, room, may_be_slim=bool(self._panels))
        self.view.lay_out(self.layout.board_area, self.app.palette)

    def shown(self) -> None:
        for control in self.seats.values():
            control.preload()
        if self._was_covered and not self._clock_is_held():
            self.live.ease_in()

    def hidden(self) -> None:
        self._was_covered = True
        for extension in self.extensions:
            extension.hidden()

    def closed(self) -> None:
        self._leave_game()
        for control in self.seats.values():
            control.loader.close()

    def restart(self, same_seed: bool = False) -> None:
        """A game that only an agent played is followed by another; otherwise the person starts."""
        self._leave_game()
        before, own = self.live, self.own_seat
        took_part = before.person_drove or own == RIVAL
        driven = [seat for seat, driver in before.drivers.items() if driver]
        if self.series:
            self.series.next_round()
        self.is_retry = same_seed
        self._begin([seat for seat in driven if seat != own or not took_part])
        self.live.speed = 1 if self.live.attended else before.speed

    def carry_on(self, timeline: Timeline) -> None:
        """Leave this game for the end of a recorded one, with the seats as they are."""
        self._leave_game()
        self._begin([seat for seat, driver in self.live.drivers.items() if driver], timeline)

    def rewind(self, tick: int) -> None:
        """Put the game in play, even a finished one, at the state whose `tick` this is.

        The seats stay as they are, and the clock runs on unless an extension holds it. Until the
        next tick is played, this can go forward again. Once it is, the later ticks are forgotten
        and the game stays out of the high scores. A score that was already final is kept.
        To read an earlier state without going there, use `live.match.timeline.state_at(tick)`.
        """
        if self._result:
            self._result.keep(self.app.scores, self.app.preferences.window.initials)
            self._result, self._ending, self.live.ranked = None, 0.0, False
        if self.series:
            self.series.reopen_round()
        self.live.match.rewind(tick)
        self.live.fraction = 1
        self.count_catches()
        for extension in self.extensions:
            extension.rewound()

    def hand_to(self, name: str, seat: Seat = PLAYER) -> None:
        self.seats[seat].hand_to(name)

    def reload(self) -> None:
        """Read each seat's plug-in again, and let it drive: in a new game, if this one is over."""
        if not self.has_plugin:
            self.app.tell("There is no plug-in to reload. Drop a .py file on the window.")
            return
        if self.is_over():
            self.restart()
        for control in self.seats.values():
            control.reload()

    def take_agent(self, path: Path) -> bool:
        """It takes the player's seat, unless it is made for the rival's and there is a rival."""
        name = str(path)
        if self.live.versus and not self.course.is_duel and not is_python(name):
            self.app.jobs.start(
                (self, "drop"),
                lambda: self.app.registry.load(self.game, name, RIVAL),
                lambda _: self.hand_to(name, RIVAL),
                lambda _: self.hand_to(name),
            )
        else:
            self.hand_to(name)
        return True

    def take_event(self, event: pygame.Event) -> bool:
        left = event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)
        if left and self.live.attended and not (self.live.waiting or self.is_over()):
            self.app.push(Pause(self, self.seats[self.own_seat]))
        return False

    def press(self, action: str) -> None:
        cost = self.stake if action in ("step", FREEZE) else self.warning  # a pause is no help
        if cost and action in AIDS and (action != "reload" or self.has_plugin):
            self.ask_first(AIDS[action], partial(self._tap, action))
            return
        if any(extension.press(action) for extension in self.extensions):
            return
        seat, action = seat_of(action)
        seat = self.keys_of(seat)
        if action in (NEW_SEED, SAME_SEED):  # a retry that is given up is tried again
            self._ask_to_restart(action == SAME_SEED or (self.is_retry and not self.is_over()))
        elif action == "reload":
            self.reload()
        elif self.is_over() or seat not in self.seats:
            return
        elif action in DIRECTIONS:
            self.seats[seat].take_back()
            self.live.press(DIRECTIONS[action], seat)
        elif action == "ai":
            self.seats[seat].swap()
        elif action == "agents":
            self.seats[seat].pick()
        elif action == "think":
            self.thinking_seat.switch_thinking()
        elif action in ("slower", "faster"):
            self.live.change_speed(1 if action == "faster" else -1)
        elif action in ("pause", "back"):
            self.app.push(Pause(self, self.seats[self.own_seat]))

    def release(self, action: str) -> None:
        for extension in self.extensions:
            extension.release(action)

    def update(self, seconds: float) -> None:
        for seat, person in self.live.people.items():
            person.hold(self.app.inputs.held_direction(self.keys_of(seat), self.two_people))
        for extension in self.extensions:
            extension.update(seconds)
        if self._panel_widths != [each.panel_width for each in self.extensions]:
            self.lay_out()
        is_held = self._clock_is_held()
        happened = self.view.update(seconds, speed=0 if is_held or self._awaits_plugin() else 1)
        if not is_held:
            self._follow(seconds, happened)
        if fault := self.live.fault:
            control, error = self.seats[fault[0]], fault[1]
            self.live.fault, control.broken = None, True
            self.app.push(PluginFailure(self.app, control, error))

    def draw(self, surface: Surface) -> None:
        app, live = self.app, self.live
        surface.blit(backdrop(app.page.size))
        self.view.draw(surface, *(each.draw_over_board for each in self.extensions))
        hud.draw_locators(surface, self.board, live, app.palette.person)
        (self._draw_strip if self.layout.is_slim else self._draw_cards)(surface)
        if live.versus:
            hud.draw_markers(surface, self, self.board, live)
        for extension in self.extensions:
            extension.draw_over_cards(surface)
        for extension, panel in self._panels:
            extension.draw_panel(surface, panel)
        if words := self.banner():
            frame, colour = self.board.frame, app.palette.ai if live.driver else app.palette.person
            has_room = frame.top > app.page.px(BANNER_ROOM) and not self.layout.is_slim
            y = frame.top if has_room else frame.top + frame.h // 5
            draw_banner(surface, app.page, words, colour, (frame.centerx, y))

    def banner(self) -> str:
        live = self.live
        if words := next(filter(None, (each.banner for each in self.extensions)), ""):
            return words
        if live.driver and live.match.stalled and not self.is_over():
            return f"The AI is going round in circles. {self.app.inputs.label('ai')} takes over."
        if self._awaits_plugin():
            return "Reading the plug-in again"
        if any(each.ai_wanted and not live.drivers[seat] for seat, each in self.seats.items()):
            return "The AI takes over as soon as it has loaded"
        if live.thinking > PATIENCE_SECONDS:
            return "The plug-in is thinking"
        if live.waiting:
            return "Press a direction to start"
        if self.hunt:
            return hud.hunt_news(self.hunt, live)
        return self._ui.versus_banner(live.match.state) if live.versus else ""

    def _tap(self, action: str) -> None:
        """Press an action whose key was let go while a question was open."""
        self.press(action)
        self.release(action)

    def _ask_to_restart(self, same_seed: bool) -> None:
        restart, state = partial(self.restart, same_seed), self.live.match.state
        is_long = state.tick >= LONG_SECONDS * self.course.ticks_per_second(state)
        if self.is_over():
            restart()
        elif is_long and not self.stake:
            self.app.push(Question(self.app, "End this game, and start again?", "Restart", restart))
        elif self.stake:
            self.ask_first("Restart", restart)
        else:
            restart()

    def _draw_cards(self, surface: Surface) -> None:
        score_card, driver_card = self.layout.cards(self.board.frame)
        hud.draw_score_card(self.pen(surface, score_card), self.score_facts())
        if self.live.versus:
            hud.draw_seat_cards(surface, self, driver_card, self.seats, self.action_of, self.kind)
        else:
            hud.draw_driver_card(surface, self, driver_card, self.live, self.loader)

    def _draw_strip(self, surface: Surface) -> None:
        driver, palette = self.live.drivers[self.own_seat], self.app.palette
        shown = [(fact.label, fact.figure) for fact, _ in self.score_facts()]
        shown = shown if self.course.is_duel else [shown[0], *shown[-2:]]  # no best score
        words = "  ·  ".join(f"{label} {figure}" for label, figure in shown if figure)
        swap = f"Take over from {driver.name[:12]}" if driver else "Let the AI drive"
        colour = palette.ai if driver else palette.person
        hud.draw_strip(
            surface, self, self.layout.strip, words, colour, [("ai", swap), ("pause", "Pause")]
        )

    def _clock_is_held(self) -> bool:
        return any(extension.holds_clock for extension in self.extensions)

    def _awaits_plugin(self) -> bool:
        """The game stands still for a reload, so that the new code meets the very same position."""
        return any(each.reloading for each in self.seats.values())

    def _follow(self, seconds: float, happened: int) -> None:
        """Sounds the events of this frame's ticks, and ends a game that is over."""
        live, match = self.live, self.live.match
        if live.speed <= 4:  # any faster, and it is only noise
            self.app.speaker.react(happened, self._ui.sounds)
            level = match.course.level_at(match.state)
            if not self.is_over() and (sound := self._ui.ambient_sound(match.state, level)):
                self.app.speaker.keep_playing(*sound)
        if not self.is_over():
            self._result, self._ending = None, 0.0
            return
        if not self._result:
            self._finish()
        self._ending += seconds
        if self._ending > ENDING_SECONDS:
            self.open_result()

    def _finish(self) -> None:
        live, match = self.live, self.live.match
        if self.series:
            self.series.end_round(self.winning_seat())
        for extension in self.extensions:
            extension.ended()
        self._result = GameResult(
            Table.of(self.course, live.rivals),
            match.score,
            live.helpers,
            kept=not live.ranked or self.own_seat == RIVAL,
            moves=int(match.state.moves) if match.state.end == events.WON else None,
            by_person=live.person_drove,
            slot=self.recorded,
        )

    def _begin(self, driven: list[Seat], timeline: Timeline | None = None) -> None:
        seed = self.live.match.seed if self.is_retry else self._seed
        seed = fresh_seed() if seed is None else seed
        self.live = LiveMatch(self.course, seed, versus=RIVAL in self.seats)
        if timeline:
            self.live.take_up(timeline)
        self.count_catches()
        self.view.show(self.live)
        self.live.ranked &= all(scene.ranks_games for scene in (*self.app.scenes, self))
        self.live.ticked, self.live.is_over = self._ticked, self.is_over
        self._result, self._ending, self.recorded = None, 0.0, None
        self._has_agreed = False  # to an aid
        self._score_card = hud.ScoreCard(self.app, self.live)
        for seat in driven:
            if agent := self.seats[seat].loader.agent:
                self.live.hand_to(agent, seat)
        self.app.speaker.stop()
        if timeline is None and not self._ui.waits_for_key:
            self.app.speaker.play("ready")
        for extension in self.extensions:
            extension.new_game()

    def _ticked(self, happened: int) -> None:
        if happened & events.DIED:
            self.count_catches()
        for extension in self.extensions:
            extension.ticked(happened)

    def _leave_game(self) -> None:
        for extension in self.extensions:
            extension.leave_game()
        if self._result:
            self._result.keep(self.app.scores, self.app.preferences.window.initials)
