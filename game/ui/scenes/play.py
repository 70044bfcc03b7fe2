"""A game in progress: the board, the cards beside it, and the keys that work during play."""

from pathlib import Path

import pygame
from pygame import Rect, Surface

from neurocade.game.agents import is_python
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course
from neurocade.game.ui import hud
from neurocade.game.ui.app import App
from neurocade.game.ui.drive import Drive, fresh_seed
from neurocade.game.ui.games import CABINETS, board_for
from neurocade.game.ui.inputs import DIRECTIONS, seat_of
from neurocade.game.ui.notices import draw_banner
from neurocade.game.ui.page import backdrop
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.scenes.breakdown import Breakdown
from neurocade.game.ui.scenes.game_over import GameOver
from neurocade.game.ui.scenes.pause import Pause
from neurocade.game.ui.score_card import ScoreCard
from neurocade.game.ui.scores import Result, Table
from neurocade.game.ui.seat_cards import draw_markers, draw_seat_cards
from neurocade.game.ui.seating import Seating
from neurocade.game.ui.understudy import Understudy

ENDING_SECONDS = 1.1  # to see what happened before the result covers it
PATIENCE_SECONDS = 0.4  # after which a wait for an agent is explained


class Play(Scene):
    in_menu = False
    game: str
    drive: Drive

    def __init__(
        self,
        app: App,
        course: Course,
        understudy: Understudy,
        seed: int | None = None,
        rival: Understudy | None = None,
    ) -> None:
        """An understudy that has an agent starts at the controls. A seed serves every game."""
        super().__init__(app)
        self.course, self.game, self.understudy = course, course.game, understudy
        understudies = [understudy, rival] if rival else [understudy]
        self.seats = {each.seat: Seating(app, each, lambda: self.drive) for each in understudies}
        self._seed = seed
        self._set_up_for_two = rival is not None and rival.agent is None
        self._result: Result | None = None
        self._ending = 0.0  # seconds since the game ended
        self._was_covered = False
        self._panel_widths: list[int] = []
        self.attachments = [attach(self) for attach in app.attachments]
        self._begin([each.seat for each in understudies if each.agent])

    @property
    def caption(self) -> str:
        driver = self.drive.driver
        return f"{CABINETS[self.game].title}, {'the AI drives' if driver else 'you drive'}"

    @property
    def two_people(self) -> bool:
        return self._set_up_for_two or (self.drive.versus and not self.drive.drivers[RIVAL])

    def lay_out(self) -> None:
        page = self.app.page
        self._panel_widths = [each.panel_width for each in self.attachments]
        room, self._panels = page.window, []
        for attachment, width in zip(self.attachments, self._panel_widths, strict=True):
            if width:
                room.width -= page.px(width)
                self._panels.append((attachment, Rect(room.topright, (page.px(width), room.h))))
        self.layout = hud.Layout(page, room)
        self.board = board_for(self.course, self.layout.board_area, self.app.palette)

    def shown(self) -> None:
        for seating in self.seats.values():
            seating.stand_by()
        if self._was_covered and not self._clock_is_held():
            self.drive.ease_in()

    def hidden(self) -> None:
        self._was_covered = True
        for attachment in self.attachments:
            attachment.hidden()

    def closed(self) -> None:
        self._leave_game()
        for seating in self.seats.values():
            seating.understudy.retire()

    def restart(self) -> None:
        """A game that only an agent played is followed by another; otherwise the person starts."""
        self._leave_game()
        before = self.drive
        driven = [seat for seat, driver in before.drivers.items() if driver]
        self._begin([seat for seat in driven if seat == RIVAL or not before.person_drove])
        self.drive.speed = 1 if self.drive.attended else before.speed

    def carry_on(self, timeline: Timeline) -> None:
        """Leave this game for the end of a recorded one, with the seats as they are."""
        self._leave_game()
        self._begin([seat for seat, driver in self.drive.drivers.items() if driver], timeline)

    def rewind(self, tick: int) -> None:
        """Put the game in play, even a finished one, at the state whose `tick` this is.

        The seats stay as they are, and the clock runs on unless an attachment holds it. Until the
        next tick is played, this can go forward again. Once it is, the later ticks are forgotten
        and the game stays out of the high scores. A score that was already final is kept.
        To read an earlier state without going there, use `drive.match.timeline.state_at(tick)`.
        """
        if self._result:
            self._result.keep(self.app.scores, self.app.preferences.window.initials)
            self._result, self._ending, self.drive.ranked = None, 0.0, False
        self.drive.match.rewind(tick)
        self.drive.fraction = 1
        for attachment in self.attachments:
            attachment.rewound()

    def hand_to(self, name: str, seat: Seat = PLAYER) -> None:
        self.seats[seat].hand_to(name)

    def reload(self) -> None:
        """Read each seat's plug-in again, and let it drive: in a new game, if this one is over."""
        if not any(seating.understudy.plugin for seating in self.seats.values()):
            self.app.tell("There is no plug-in to reload. Drop a .py file on the window.")
            return
        if self.drive.match.over:
            self.restart()
        for seating in self.seats.values():
            seating.reload()

    def take_agent(self, path: Path) -> bool:
        """It takes the player's seat, unless it is a ghost team and there is a rival."""
        name = str(path)
        if self.drive.versus and self.game == "pacman" and not is_python(name):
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
        if left and self.drive.attended and not (self.drive.waiting or self.drive.match.over):
            self.app.push(Pause(self.app, self))
        return False

    def press(self, action: str) -> None:
        if any(attachment.press(action) for attachment in self.attachments):
            return
        seat, action = seat_of(action)
        if action == "restart":
            self.restart()
        elif action == "reload":
            self.reload()
        elif self.drive.match.over or seat not in self.seats:
            return
        elif action in DIRECTIONS:
            self.seats[seat].take_back()
            self.drive.press(DIRECTIONS[action], seat)
        elif action == "ai":
            self.seats[seat].swap()
        elif action == "agents":
            self.seats[seat].pick()
        elif action in ("slower", "faster"):
            self.drive.change_speed(1 if action == "faster" else -1)
        elif action in ("pause", "back"):
            self.app.push(Pause(self.app, self))

    def release(self, action: str) -> None:
        for attachment in self.attachments:
            attachment.release(action)

    def update(self, seconds: float) -> None:
        for seat, person in self.drive.people.items():
            person.hold(self.app.inputs.held_direction(seat, self.two_people))
        for attachment in self.attachments:
            attachment.update(seconds)
        if self._panel_widths != [each.panel_width for each in self.attachments]:
            self.lay_out()
        self.board.seconds += seconds
        if not self._clock_is_held():
            self._advance(seconds)
        if fault := self.drive.fault:
            self.drive.fault, self.seats[fault[0]].broken = None, True
            self.app.push(Breakdown(self.app, self, *fault))

    def draw(self, surface: Surface) -> None:
        app, drive = self.app, self.drive
        surface.blit(backdrop(app.page.size))
        self.board.draw_game(surface, drive.match.state, drive.fraction)
        for attachment in self.attachments:
            attachment.draw_over_board(surface)
        self.board.draw_effects(surface)
        hud.draw_finder(surface, self.board, drive, app.palette.person)
        score_card, driver_card = self.layout.cards(self.board.frame)
        self._score_card.draw(surface, score_card, self.board)
        if drive.versus:
            draw_seat_cards(surface, self, driver_card)
            draw_markers(surface, self)
        else:
            hud.draw_driver_card(surface, self, driver_card, drive, self.understudy)
        for attachment in self.attachments:
            attachment.draw_over_cards(surface)
        for attachment, panel in self._panels:
            attachment.draw_panel(surface, panel)
        if words := self.banner():
            frame, colour = self.board.frame, app.palette.ai if drive.driver else app.palette.person
            draw_banner(surface, app.page, words, colour, (frame.centerx, frame.top + frame.h // 5))

    def banner(self) -> str:
        drive = self.drive
        if words := next(filter(None, (each.banner for each in self.attachments)), ""):
            return words
        if drive.driver and drive.match.stalled and not drive.match.over:
            return f"The AI is going round in circles. {self.app.inputs.label('ai')} takes over."
        if self._awaits_plugin():
            return "Reading the plug-in again"
        if any(each.ai_wanted and not drive.drivers[seat] for seat, each in self.seats.items()):
            return "The AI takes over as soon as it has loaded"
        if drive.thinking > PATIENCE_SECONDS:
            return "The plug-in is thinking"
        if drive.waiting:
            return "Press a direction to start"
        opening = drive.versus and self.game == "pacman" and drive.match.state.moves == 0
        return "Pac-Man wins by clearing this board" if opening else ""

    def _clock_is_held(self) -> bool:
        return any(attachment.holds_clock for attachment in self.attachments)

    def _awaits_plugin(self) -> bool:
        """The game stands still for a reload, so that the new code meets the very same position."""
        return any(each.reloading for each in self.seats.values())

    def _advance(self, seconds: float) -> None:
        drive, match = self.drive, self.drive.match
        happened = 0 if self._awaits_plugin() else drive.advance(seconds, self.board.react)
        if drive.speed <= 4:  # any faster, and it is only noise
            self.app.speaker.react(happened)
            if hum := CABINETS[self.game].hum(match.state):
                self.app.speaker.play(hum, again=False)
        if not match.over:
            self._result, self._ending = None, 0.0
            return
        if not self._result:
            table = Table.of(self.course, drive.rivals)
            self._result = Result(table, match.score, drive.helpers, kept=not drive.ranked)
        self._ending += seconds
        if self._ending > ENDING_SECONDS:
            self.app.push(GameOver(self.app, self, self._result))

    def _begin(self, driven: list[Seat], timeline: Timeline | None = None) -> None:
        seed = fresh_seed() if self._seed is None else self._seed
        self.drive = Drive(self.course, seed, versus=RIVAL in self.seats)
        if timeline:
            self.drive.take_up(timeline)
        self.drive.ranked &= all(scene.ranks_games for scene in self.app.scenes)
        self.drive.ticked = self._ticked
        self._result, self._ending, self._score_card = None, 0.0, ScoreCard(self.app, self.drive)
        for seat in driven:
            if agent := self.seats[seat].understudy.agent:
                self.drive.hand_to(agent, seat)
        self.app.speaker.hush()
        if timeline is None and not CABINETS[self.game].waits_for_key:
            self.app.speaker.play("ready")
        for attachment in self.attachments:
            attachment.new_game()

    def _ticked(self, happened: int) -> None:
        for attachment in self.attachments:
            attachment.ticked(happened)

    def _leave_game(self) -> None:
        for attachment in self.attachments:
            attachment.leave_game()
        if self._result:
            self._result.keep(self.app.scores, self.app.preferences.window.initials)
