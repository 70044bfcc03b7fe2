"""The brain view, attached to a game. While a person drives, it is coach mode."""

from functools import partial

from pygame import Rect, Surface

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain.coach import Coach
from neurocade.ai.screens.brain.ghost_aims import Aim, ghost_aims, rehearse_aims
from neurocade.ai.screens.brain.lesson import Offer
from neurocade.ai.screens.brain.overlay import draw_aims, draw_thought
from neurocade.ai.screens.brain.panel import PANEL_WIDTH, Panel, draw_opener
from neurocade.ai.screens.brain.thought import Mind, network_thought, thought_behind
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.records import copy_of
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.widgets.scene import Hint


class BrainView(PlayExtension):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.seat: Seat | None = None  # whose brain is shown
        self.coach: Coach | None = None
        self.aims: list[Aim] = []
        self._driver: Mind | None = None
        self._panel = Panel(play)
        self._aims_asked = self._aims_ready = False

    @property
    def panel_width(self) -> int:
        return PANEL_WIDTH if self.seat else 0

    @property
    def holds_clock(self) -> bool:
        return bool(self.coach and self.coach.holds_clock)

    @property
    def banner(self) -> str:
        return "The coach is looking back" if self.coach and self.coach.keeps_waiting else ""

    @property
    def mind(self) -> Mind | None:
        return self.coach.mind if self.coach else self._driver

    def leave_game(self) -> None:
        self._dismiss_coach()
        self._driver = None

    def ticked(self, happened: int) -> None:
        if self.coach and not self.play.live.driver:
            self.coach.ticked(happened)

    def rewound(self) -> None:
        if self.coach:
            self.coach.rewound()

    def press(self, action: str) -> bool:
        if action == "brain":
            self.seat = self._next_seat()
            self.play.app.speaker.play("choose" if self.seat else "back")
            return True
        if action == "agents" and self.coach:  # a new coach, and not a new driver
            app, loader = self.play.app, self.play.loader
            app.push(Picker(app, self.play.game, loader.load, loader.agent_seat))
            return True
        return False

    def update(self, seconds: float) -> None:
        live, agent = self.play.live, self.play.loader.agent
        if self.seat == RIVAL and not live.drivers.get(RIVAL):
            self.seat = PLAYER
        if self.seat and not self._aims_asked:
            self._rehearse_aims()
        coaching = self.seat == PLAYER and not live.driver
        if self.coach and not (coaching and self.coach.agent is agent):
            self._dismiss_coach()
        if coaching and agent and not self.coach:
            self.coach = Coach(self.play, agent)
        if self.coach and (point := self.coach.verdict(seconds)):
            self.play.app.push(Offer(self.play, self.coach.mind, point))

    def draw_over_board(self, surface: Surface) -> None:
        if not self.seat:
            return
        self._read_mind(self.seat)  # here, as the frame's ticks have now run
        board, match = self.play.board, self.play.live.match
        if self._aims_ready:
            self.aims = ghost_aims(match.state, match.course.level, match.drivers.get(RIVAL))
            draw_aims(surface, board, match.state, self.aims)
        if self.mind:
            draw_thought(surface, board, self.mind, match.state)

    def draw_over_cards(self, surface: Surface) -> None:
        play = self.play
        if not self.seat:
            words = "Brain" if play.live.driver else "Coach"
            draw_opener(surface, play, play.layout, play.board.frame, words)

    def draw_panel(self, surface: Surface, panel: Rect) -> None:
        driven = self.seat and self.play.live.drivers[self.seat]
        title = "Rival" if self.seat == RIVAL else "Brain" if driven else "Coach"
        hints: list[Hint] = [("brain", "Rival's brain" if self._next_seat() else "Close")]
        if self.coach:
            hints.append(("agents", "Choose coach"))
        self._panel.draw(surface, panel, title, self.mind, self.aims, hints)

    def _next_seat(self) -> Seat | None:
        if self.seat is None:
            return PLAYER
        return RIVAL if self.seat == PLAYER and self.play.live.drivers.get(RIVAL) else None

    def _dismiss_coach(self) -> None:
        if self.coach:
            self.coach.dismiss()
        self.coach = None

    def _rehearse_aims(self) -> None:
        app, match = self.play.app, self.play.live.match

        def ready(_: None) -> None:
            self._aims_ready = True

        self._aims_asked = True
        if self.play.game == "pacman":
            work = partial(rehearse_aims, copy_of(match.state), match.course.level)
            app.jobs.start((self.play, "aims"), work, ready, app.warn)

    def _read_mind(self, seat: Seat) -> None:
        match, card = self.play.live.match, self.play.live.drivers[seat]
        if self.coach:
            self.coach.advise()
        if not card:
            self._driver = None
            return
        controller, state = match.seats[seat], match.state
        if not self._driver or self._driver.seated is not controller:
            self._driver = Mind(card, controller)
        mind, decision = self._driver, match.decisions.get(seat)
        shown = mind.thought.view if mind.thought else None
        pace = match.course.ticks_per_second(state)
        if isinstance(mind.controller, NetworkPlayer) and self._is_about_to_choose(seat):
            if not shown or shown.state.tick != state.tick:
                view = match.course.view(state, 0 if seat == PLAYER else FIRST_RIVAL)
                mind.take(network_thought(mind.controller, view), pace)
        elif not decision:
            mind.thought = None
        elif not shown or (shown.state.tick, shown.actor) != (
            decision.view.state.tick,
            decision.view.actor,
        ):
            mind.take(thought_behind(mind.controller, *decision), pace)

    def _is_about_to_choose(self, seat: Seat) -> bool:
        """Then a network's answer is shown ahead of its move, which in Snake ends the same tick."""
        match = self.play.live.match
        if match.over or (seat == RIVAL and self.play.game == "pacman"):
            return False
        return match.course.is_asking(match.state) or seat not in match.decisions


def opened_view(play: Play) -> BrainView:
    """For the benchmark."""
    view = BrainView(play)
    view.press("brain")
    return view
