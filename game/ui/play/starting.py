"""The wait while a game loads, whether it is a new one or one from a recording."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, difficulties_of, read_difficulty
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course, find_game
from neurocade.game.ui import spec as ui_spec
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.play.agent_loader import AgentLoader, load_in_turn, safe_names
from neurocade.game.ui.play.extensions import Recorder
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.play.series import Series
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.scene import AppContext, Scene

UNSEEN_SECONDS = 0.15
FIRST_START = "First start: compiling the game for this computer."


def _seat_facing(app: AppContext, game: str, player: str | None) -> Seat:
    """Return the person's own seat, given who drives the player."""
    return RIVAL if player in difficulties_of(app.preferences.config, game, PLAYER) else PLAYER


class Starting(Scene):
    """Waits for a game's level, compiled code and agents, then gives way to Play."""

    title = "getting ready"

    def __init__(
        self,
        app: AppContext,
        game: str,
        agent: str | None = None,
        seed: int | None = None,
        rival: str | None = None,
        own_seat: Seat | None = None,
    ) -> None:
        """With an agent ("" is the default one), the AI starts at the controls.

        A rival is an agent too, or a difficulty, or SECOND_PERSON. If the agent is a difficulty,
        the person takes the rival's seat, as they do against any agent if that is their `own_seat`.
        """
        super().__init__(app)
        self.game, self._agent, self._seed, self._rival = game, agent, seed, rival
        self._loaders: dict[Seat, AgentLoader] = {}  # until the game takes them over
        self._since = app.seconds
        usual = _seat_facing(app, game, agent) if rival == SECOND_PERSON else PLAYER
        self._own_seat = own_seat or usual

    def read_course(self) -> Course:
        """Make the game's course. This is called away from the frame thread."""
        if self._own_seat == RIVAL and self._agent in DIFFICULTIES:
            config = self.app.preferences.config
            return read_difficulty(config, self.game, self._agent, PLAYER).course(config, self.game)
        if self._rival is not None:
            return ui_spec.versus_course(self.app.preferences.config, self.game, self._rival)
        return ui_spec.window_course(self.app.preferences.config, self.game)

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        return Play(self.app, course, loader, self._seed, rival, self._own_seat)

    def shown(self) -> None:
        self.app.jobs.start((self, "start"), self.read_course, self._prepare, self.give_up)

    def hidden(self) -> None:
        self.app.jobs.forget(self)
        for loader in self._loaders.values():
            loader.close()

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        pen = self.pen(surface)
        app = self.app
        if app.seconds - self._since < UNSEEN_SECONDS:
            return
        pen.neon(find_game(self.game).title, 52, app.palette.accent, center=(480, 210))
        self.draw_wait(surface, FIRST_START if app.compiler.busy else "Getting ready")
        if app.compiler.busy:
            pen.write("This happens only once.", 19, FAINT, center=(480, 430))
        self.draw_hints(surface, [("back", "Back")], pen.at(480, 688))

    def _prepare(self, course: Course) -> None:
        app, loader = self.app, AgentLoader(self.app, course)
        rival = None if self._rival is None else AgentLoader(app, course, RIVAL)
        self._loaders = {each.seat: each for each in (loader, rival) if each}

        wanted = [] if self._agent is None else [(loader, self._agent)]
        if rival and self._rival != SECOND_PERSON:
            wanted.append((rival, self._rival or ""))

        def begin() -> None:
            self._loaders = {}
            app.go_home(self.make_play(course, loader, rival))

        seat: Seat = RIVAL if rival else PLAYER
        ready = partial(app.compiler.is_ready, self.game, None, seat)
        work = partial(warm_up, course, None, seat)
        load_agents = partial(load_in_turn, wanted, begin, app.pop)
        app.jobs.start((self, "start"), work, lambda _: load_agents(), self.give_up, ready)


class StartingBesideBest(Starting):
    """Starts a game on the seed of the person's best, which takes a while to find among many."""

    def read_course(self) -> Course:
        course = super().read_course()
        best = self.app.archive.best_game(course)
        self._seed = best.seed if best else None
        return course

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        if self._seed is None:
            self.app.tell("Finish a game with these settings, and it becomes your shadow.")
        return super().make_play(course, loader, rival)


class TakeoverPoint(NamedTuple):
    """Where in a recording a new game begins, and who drives it."""

    tick: int
    agent: str | None = None  # None is the person, and "" the default agent


class Resuming(Starting):
    """Starts a game from a recording: Continue, and taking over in the viewer.

    An extension makes the scene for a saved game of its own kind, from (app, summary, course,
    loader), and returns None for any other.
    """

    def __init__(
        self, app: AppContext, game: str, path: Path, takeover: TakeoverPoint | None = None
    ) -> None:
        """With no takeover, a saved game goes on in its own file, with its last drivers."""
        super().__init__(app, game)
        self._path, self._takeover = path, takeover

    def shown(self) -> None:
        ready = partial(self.app.compiler.is_ready, self.game)
        self.app.jobs.start((self, "start"), self._read, self._choose_agents, self.give_up, ready)

    def _read(self) -> tuple[Timeline, Slot | None, dict[Seat, set[str]]]:
        recording = self.app.archive.load(self._path)
        timeline = recording.timeline()
        has_rival = timeline.driver_at(timeline.end, RIVAL) is not None
        warm_up(timeline.course, None, RIVAL if has_rival else PLAYER)
        continues = recording.summary.saved and self._takeover is None
        seats: tuple[Seat, ...] = (PLAYER, RIVAL)
        names = {seat: safe_names(self.app, timeline.course, seat) for seat in seats}
        library = self.app.archive.library
        slot = library.slot_to_continue(self._path, recording.summary) if continues else None
        return timeline, slot, names

    def _choose_agents(self, found: tuple[Timeline, Slot | None, dict[Seat, set[str]]]) -> None:
        self._timeline, self._slot, names = found
        timeline, takeover = self._timeline, self._takeover
        tick = takeover.tick if takeover else timeline.end
        drivers = {seat: timeline.driver_at(tick, seat) for seat in (PLAYER, RIVAL)}
        has_rival = drivers[RIVAL] is not None or timeline.course.is_duel
        self._loaders, wanted = {}, []
        for seat in (PLAYER, RIVAL) if has_rival else (PLAYER,):
            loader = self._loaders[seat] = AgentLoader(self.app, timeline.course, seat)
            if seat == PLAYER and takeover:
                wanted += [] if takeover.agent is None else [(loader, takeover.agent)]
            elif name := drivers[seat]:
                wanted.append((loader, name if name in names[seat] else ""))
                if name not in names[seat]:
                    self.app.tell(f"{name} was not found. The default agent stands in.")
        if not self._slot:
            timeline.cut(timeline.clamp(tick))
        load_in_turn(wanted, self._begin, self.app.pop)

    def _begin(self) -> None:
        player, rival = self._loaders[PLAYER], self._loaders.get(RIVAL)
        own = _seat_facing(self.app, self.game, player.name) if rival else PLAYER
        if rival and player.agent and not (rival.agent or self._timeline.course.is_duel):
            own = RIVAL  # the only person is one of the rival team
        app, course, saved = self.app, self._timeline.course, self._slot and self._slot.summary
        makers = app.extensions[Resuming] if saved else []
        special = next(filter(None, (make(app, saved, course, player) for make in makers)), None)
        play = special or Play(app, course, player, rival=rival, own_seat=own)
        play.occasion = saved.occasion if saved else ""  # wherever the recording was opened
        if play.series and (earlier := Series.from_occasion(play.occasion)):
            play.series, play.occasion = earlier, ""
        self._loaders = {}
        play.carry_on(self._timeline)
        if self._slot and play.is_over():  # a match was left between two rounds
            play.live.ranked = False  # this round's score has been kept already
        elif self._slot or play.live.attended:
            play.press(FREEZE)
        for extension in play.extensions:
            if self._slot and isinstance(extension, Recorder):
                extension.continue_in(self._slot)
        self.app.go_home(play)
