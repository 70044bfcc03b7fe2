"""The standby agent's advice while a person drives, and its look back after a death."""

from functools import partial

from neurocade.ai.screens.brain.adviser import Adviser
from neurocade.ai.screens.brain.thought import Thought
from neurocade.ai.screens.brain.turning_point import Journal, TurningPoint, find_turning_point, twin
from neurocade.game.agents import Plugin
from neurocade.game.controller import RIVAL, is_person
from neurocade.game.core import events
from neurocade.game.core.records import copy_of
from neurocade.game.ui.play.live_match import LoadedAgent
from neurocade.game.ui.play.scene import Play

DEATH_SECONDS, CRASH_SECONDS = 1.7, 0.9  # to watch Pac-Man's end, or a snake's


class Coach:
    def __init__(self, play: Play, agent: LoadedAgent) -> None:
        self._play, self.agent = play, agent
        self.adviser = Adviser(play.app, play.live.match.course, agent, self._count_help)
        self.mind = self.adviser.mind
        self._journal = Journal()
        self._looking_back = False
        self._died_at: int | None = None  # the tick, until the person has had the verdict
        self._since_death = 0.0
        self._point: TurningPoint | None = None
        self._journal.note(play.live.match.course, play.live.match.state)

    @property
    def holds_clock(self) -> bool:
        over = self._play.live.match.over
        return self._died_at is not None and (over or self._since_death > DEATH_SECONDS)

    @property
    def keeps_waiting(self) -> bool:
        return self._looking_back and self._since_death > DEATH_SECONDS

    def ticked(self, happened: int) -> None:
        live = self._play.live
        self._journal.note(live.match.course, live.match.state)
        if happened & events.DIED:
            self._look_back()
        if happened & (events.DIED | events.CLEARED):
            self._journal.states.clear()

    def rewound(self) -> None:
        match = self._play.live.match
        self._died_at, self._since_death = None, 0
        self._journal.note(match.course, match.state)
        if not self._journal.states:
            self.mind.thought = None

    def advise(self) -> None:
        if self._journal.states:
            self.adviser.ask(self._journal.states[-1])

    def verdict(self, seconds: float) -> TurningPoint | None:
        """Call it every frame. It gives a turning point once, when the death has been seen."""
        match = self._play.live.match
        if self._died_at is None:
            return None
        self._since_death += seconds
        if self._looking_back or self._since_death < (
            CRASH_SECONDS if match.over else DEATH_SECONDS
        ):
            return None
        self._died_at = None
        if not self._point and not self.adviser.failed:
            self._play.app.tell(f"{self.agent.card.name} finds no way out in your last moves.")
        return self._point

    def dismiss(self) -> None:
        self.adviser.dismiss()
        self._play.app.jobs.forget(self)

    def _count_help(self, thought: Thought) -> None:
        if thought.view.state.moves:
            self._play.live.note_coach(self.agent.card.name)

    def _fail(self, problem: str) -> None:
        self._looking_back = False
        self.adviser.fail(problem)

    def _look_back(self) -> None:
        """A rival's answers must be foreseeable, which a person's or a plug-in's are not."""
        match = self._play.live.match
        rival = match.seats.get(RIVAL)
        if self.adviser.failed or (rival and (is_person(rival) or isinstance(rival, Plugin))):
            return
        states, agent = [*self._journal.states, copy_of(match.state)], twin(self.agent.controller)
        work = partial(
            find_turning_point, match.course, match.seed, states, agent, rival and twin(rival)
        )
        self._died_at, self._since_death = int(match.state.tick), 0
        self._looking_back, self._point = True, None
        self._play.app.jobs.start((self, "look back"), work, self._found, self._fail)

    def _found(self, point: TurningPoint | None) -> None:
        self._looking_back, self._point = False, point
