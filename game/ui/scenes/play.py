"""A game in progress: the board, the cards beside it, and the keys that work during play."""

from pathlib import Path

import pygame
from pygame import Surface

from game.course import Course
from game.ui import hud
from game.ui.app import App
from game.ui.assets import TEXT, Colour
from game.ui.board import Fact
from game.ui.drive import Agent, Drive, fresh_seed
from game.ui.games import CABINETS, board_for
from game.ui.inputs import DIRECTIONS
from game.ui.notices import draw_banner
from game.ui.page import backdrop
from game.ui.scene import Scene
from game.ui.scenes.game_over import GameOver
from game.ui.scenes.pause import Pause
from game.ui.scenes.picker import Picker
from game.ui.scores import Result, Table
from game.ui.understudy import Understudy

ENDING_SECONDS = 1.1  # to see what happened before the result covers it


class Play(Scene):
    in_menu = False
    game: str

    def __init__(
        self, app: App, course: Course, understudy: Understudy, seed: int | None = None
    ) -> None:
        """If the understudy has an agent, that starts at the controls. A seed serves every game."""
        super().__init__(app)
        self.course, self.game, self.understudy = course, course.game, understudy
        self._seed, self._table = seed, Table.of(course)
        self._ai_wanted = False  # asked for, but still loading
        self._result: Result | None = None
        self._ending = 0.0  # seconds since the game ended
        self._begin(understudy.agent)

    @property
    def caption(self) -> str:
        driver = self.drive.driver
        return f"{CABINETS[self.game].title}, {'the AI drives' if driver else 'you drive'}"

    def lay_out(self) -> None:
        self.layout = hud.Layout(self.app.page, self.app.page.window)
        self.board = board_for(self.course, self.layout.board_area, self.app.palette)

    def shown(self) -> None:
        if not (self.understudy.agent or self.understudy.loading):
            self.understudy.load_chosen(self._agent_loaded)

    def hidden(self) -> None:
        """Keys let go behind a menu would otherwise count as held."""
        for direction in DIRECTIONS.values():
            self.drive.person.release(direction)

    def closed(self) -> None:
        self.understudy.dismiss()
        self._keep_result()

    def restart(self) -> None:
        """A game that only an agent played is followed by another; otherwise the person starts."""
        self._keep_result()
        watching = self.drive.driver and not self.drive.person_drove
        speed = self.drive.speed
        self._begin(self.understudy.agent if watching else None)
        self.drive.speed = speed if watching else 1

    def hand_to(self, name: str) -> None:
        """Load an agent, and let it drive as soon as it can."""
        self._ai_wanted = True
        self.understudy.load(name, self._agent_loaded, self._agent_failed)

    def take_agent(self, path: Path) -> bool:
        self.hand_to(str(path))
        return True

    def take_event(self, event: pygame.Event) -> bool:
        unattended = event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)
        if unattended and not (self.drive.driver or self.drive.waiting or self.drive.match.over):
            self.press("pause")
        return False

    def press(self, action: str) -> None:
        drove = self.drive.driver
        if action == "restart":
            self.restart()
        elif self.drive.match.over:
            return
        elif action in DIRECTIONS:
            self.drive.press(DIRECTIONS[action])
            self._ai_wanted &= not drove
        elif action == "ai":
            self._swap()
        elif action in ("slower", "faster"):
            self.drive.change_speed(1 if action == "faster" else -1)
        elif action == "agents":
            self.app.push(Picker(self.app, self.game, self.hand_to))
        elif action in ("pause", "back"):
            self.app.push(Pause(self.app, self))
        if drove and not self.drive.driver and action != "restart":
            self.app.speaker.play("you_drive")

    def release(self, action: str) -> None:
        if action in DIRECTIONS:
            self.drive.person.release(DIRECTIONS[action])

    def update(self, seconds: float) -> None:
        self.board.seconds += seconds
        match = self.drive.match
        happened = self.drive.advance(seconds, self.board.react)
        if self.drive.speed <= 4:  # any faster, and it is only noise
            self.app.speaker.react(happened)
            if hum := CABINETS[self.game].hum(match.state):
                self.app.speaker.play(hum, again=False)
        if match.over:
            self._result = self._result or Result(self._table, match.score, self.drive.helpers)
            self._ending += seconds
            if self._ending > ENDING_SECONDS:
                self.app.push(GameOver(self.app, self, self._result))

    def draw(self, surface: Surface) -> None:
        app, drive = self.app, self.drive
        surface.blit(backdrop(app.page.size))
        self.board.draw_game(surface, drive.match.state, drive.fraction)
        self.board.draw_effects(surface)
        hud.draw_finder(surface, self.board, drive, app.palette.person)
        score_card, driver_card = self.layout.cards(self.board.frame)
        hud.draw_score_card(surface, app.page, score_card, self._numbers())
        hud.draw_driver_card(surface, self, driver_card, drive, self.understudy)
        if words := self.banner():
            frame, colour = self.board.frame, app.palette.ai if drive.driver else app.palette.person
            draw_banner(surface, app.page, words, colour, (frame.centerx, frame.top + frame.h // 5))

    def banner(self) -> str:
        drive = self.drive
        if drive.driver and drive.match.stalled and not drive.match.over:
            return f"The AI is going round in circles. {self.app.inputs.label('ai')} takes over."
        if self._ai_wanted and not drive.driver:
            return "The AI takes over as soon as it has loaded"
        return "Press a direction to start" if drive.waiting else ""

    def _begin(self, agent: Agent | None) -> None:
        self.drive = Drive(self.course, fresh_seed() if self._seed is None else self._seed)
        self._result, self._ending = None, 0.0
        self._best = [self.app.scores.best(self._table, assisted) for assisted in (False, True)]
        if agent:
            self.drive.hand_to(agent)
        self.app.speaker.hush()
        if not CABINETS[self.game].waits_for_key:
            self.app.speaker.play("ready")

    def _keep_result(self) -> None:
        if self._result:
            self._result.keep(self.app.scores, self.app.preferences.window.initials)

    def _swap(self) -> None:
        if self.drive.driver:
            self._ai_wanted = False
            self.drive.take_back()
        elif self.understudy.loading:
            self._ai_wanted = not self._ai_wanted
        elif self.understudy.agent:
            self._let_drive(self.understudy.agent)

    def _let_drive(self, agent: Agent) -> None:
        self._ai_wanted = False
        self.drive.hand_to(agent)
        self.app.speaker.play("ai_drives")

    def _agent_loaded(self, agent: Agent) -> None:
        if self._ai_wanted:
            self._let_drive(agent)

    def _agent_failed(self) -> None:
        self._ai_wanted = False
        self.shown()

    def _numbers(self) -> list[tuple[Fact, Colour]]:
        match, palette = self.drive.match, self.app.palette
        assisted = bool(self.drive.helpers)
        best = max(self._best[assisted], match.score)
        return [
            (Fact("Score", str(match.score)), palette.gold),
            (
                Fact("Best with AI" if assisted else "Your best", str(best)),
                palette.ai if assisted else palette.person,
            ),
            *((fact, TEXT) for fact in self.board.facts(match.state, self.app.page.px(26))),
        ]
