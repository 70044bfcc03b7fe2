"""Starting a game: the screens that set one up, and the wait while it loads."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, read_difficulty
from neurocade.game.games import GAMES
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course, find_game
from neurocade.game.ui import spec as ui_spec
from neurocade.game.ui.graphics.assets import FAINT, TEXT
from neurocade.game.ui.graphics.lettering import neon, paragraph, text
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.menus.picker import DEFAULT_LABEL, Picker
from neurocade.game.ui.play.agent_loader import AgentLoader, load_in_turn, safe_names
from neurocade.game.ui.play.extensions import Recorder
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.spec import SettingChoice, fresh_seed, game_titles, game_ui, mode_title
from neurocade.game.ui.system.inputs import DIRECTIONS, action_of
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.levels import PREFIX, Preview, level_names, seed_in, seed_rows
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext, Scene

UNSEEN_SECONDS = 0.15
FIRST_START = "First start: compiling the game for this computer."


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
    ) -> None:
        """With an agent ("" is the default one), the AI starts at the controls.

        A rival is an agent too, or a difficulty, or SECOND_PERSON.
        """
        super().__init__(app)
        self.game, self._agent, self._seed, self._rival = game, agent, seed, rival
        self._loaders: dict[Seat, AgentLoader] = {}  # until the game takes them over
        self._since = app.seconds

    def read_course(self) -> Course:
        """Called away from the frame thread."""
        if self._rival is not None:
            return ui_spec.versus_course(self.app.preferences.config, self.game, self._rival)
        return ui_spec.window_course(self.app.preferences.config, self.game)

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        return Play(self.app, course, loader, self._seed, rival)

    def shown(self) -> None:
        self.app.jobs.start((self, "start"), self.read_course, self._prepare, self.give_up)

    def hidden(self) -> None:
        self.app.jobs.forget(self)
        for loader in self._loaders.values():
            loader.close()

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        app, page = self.app, self.app.page
        if app.seconds - self._since < UNSEEN_SECONDS:
            return
        title = neon(find_game(self.game).title, page.px(52), app.palette.accent)
        put(surface, title, center=page.at(480, 210))
        self.draw_wait(surface, FIRST_START if app.compiler.busy else "Getting ready")
        if app.compiler.busy:
            once = text("This happens only once.", page.px(19), FAINT)
            put(surface, once, center=page.at(480, 430))
        self.draw_hints(surface, [("back", "Back")], page.at(480, 688))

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


class TakeoverPoint(NamedTuple):
    """Where in a recording a new game begins, and who drives it."""

    tick: int
    agent: str | None = None  # None is the person, and "" the default agent


class Resuming(Starting):
    """Starts a game from a recording: Continue, and taking over in the viewer."""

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
        names = {seat: safe_names(self.app.registry, self.game, seat) for seat in seats}
        return timeline, Slot(self._path, recording.summary) if continues else None, names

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
                known = {*names[loader.agent_seat], *(DIFFICULTIES if seat == RIVAL else ())}
                wanted.append((loader, name if name in known else ""))
                if name not in known:
                    self.app.tell(f"{name} is not on the shelf. The default agent stands in.")
        if not self._slot:
            timeline.cut(timeline.clamp(tick))
        load_in_turn(wanted, self._begin, self.app.pop)

    def _begin(self) -> None:
        player, rival = self._loaders[PLAYER], self._loaders.get(RIVAL)
        play = Play(self.app, self._timeline.course, player, rival=rival)
        self._loaders = {}
        play.carry_on(self._timeline)
        if self._slot or play.live.attended:
            play.press(FREEZE)
        for extension in play.extensions:
            if self._slot and isinstance(extension, Recorder):
                extension.slot = self._slot
        self.app.go_home(play)


class NewGame(MenuScene):
    """A game's level and settings, beside a preview."""

    column = (36, 116, 410, 490)
    row_height = 47

    def __init__(self, app: AppContext, game: str) -> None:
        super().__init__(app)
        self.game, self.title = game, find_game(game).title
        self._spec, self._ui = find_game(game), game_ui(game)
        level = str(app.preferences.config.tree[game]["level"])
        self._chosen, self._levels = [level], level_names(game)  # the levels chosen, oldest first
        is_random = seed_in(level) is not None
        self._random = level if is_random else f"{PREFIX}{fresh_seed()}"
        if not is_random and level not in self._levels | self._ui.fileless_levels([level]):
            self._levels[level] = Path(level).stem
        self.preview = Preview(self)
        self._load()

    def rows(self) -> list[Row]:
        agent = self.app.preferences.chosen_agent(self.game, PLAYER)
        note = f"It takes the controls when you press {self.app.inputs.label('ai')}."
        return [
            Row("Play", self._play, lit=True, colour=self.app.palette.person),
            *self._setting_rows(),
            Row("AI agent", self._pick_agent, value=agent or DEFAULT_LABEL, note=note),
            Row("Watch the AI play", lambda: self._play(agent), colour=self.app.palette.ai),
        ]

    def draw_behind(self, surface: Surface) -> None:
        self.preview.draw(surface)

    def _setting_rows(self) -> list[Row]:
        now = self.app.preferences.config.read(self.game, self._spec.settings)
        levels = self._ui.fileless_levels(self._chosen) | self._levels | {self._random: "Random"}
        level = SettingChoice(self._spec.level_noun.title(), "level", levels, changes_level=True)

        def row_for(setting: SettingChoice) -> Row:
            current, choose = getattr(now, setting.key), partial(self._choose, setting)
            return choice(setting.label, setting.options, current, choose, setting.note)

        def choose_seed(seed: int) -> None:
            self._random = f"{PREFIX}{seed}"
            self._choose(level, self._random)

        seed = seed_in(now.level)
        seeds = [] if seed is None else seed_rows(self.app, seed, choose_seed)
        modes = [row_for(self._mode_choice(now))] if self._spec.modes else []
        return [*modes, row_for(level), *seeds, *map(row_for, self._ui.setting_choices(now))]

    def _mode_choice(self, now: Any) -> SettingChoice:
        names = {mode: mode_title(mode) for mode in self._spec.modes}
        return SettingChoice("Mode", "mode", names, self._spec.modes[now.mode])

    def _choose(self, setting: SettingChoice, value: Any) -> None:
        self.app.preferences.choose(f"{self.game}.{setting.key}", value)
        if setting.key == "level":
            self._chosen.append(value)
        if setting.changes_level:
            self._load()

    def _pick_agent(self) -> None:
        self.app.push(Picker(self.app, self.game))

    def _load(self) -> None:
        self.preview.load(self.app.preferences.config, self.game)

    def _play(self, agent: str | None = None) -> None:
        self.app.push(Starting(self.app, self.game, agent))


VERSUS_PREVIEW = (474, 116, 450, 426)
AN_AGENT = "agent"
OPPONENTS = {name: name.capitalize() for name in DIFFICULTIES}
OPPONENTS |= {AN_AGENT: "An agent", SECOND_PERSON: "A second person"}


class Versus(MenuScene):
    """Sets up a game against the AI, or against a second person."""

    title = "Against the AI"
    column = (36, 126, 420, 420)

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.opponent = DIFFICULTIES[0]
        self.preview = Preview(self, VERSUS_PREVIEW)
        self._choose_game(next(iter(GAMES)))

    def rows(self) -> list[Row]:
        app, titles = self.app, game_titles()
        rival = app.preferences.chosen_agent(self.game, RIVAL)
        choose = partial(setattr, self, "opponent")
        rows = [
            Row("Play", self._play, lit=True, colour=app.palette.person, note=self._note()),
            choice("Game", titles, self.game, self._choose_game),
            choice("Against", OPPONENTS, self.opponent, choose, self._note()),
        ]
        if self.opponent == AN_AGENT:
            picker = partial(Picker, app, self.game, seat=RIVAL)
            rows.append(Row("Agent", lambda: app.push(picker()), value=rival or DEFAULT_LABEL))
        if self.opponent != SECOND_PERSON:
            rows.append(Row("Watch AI against AI", self._watch, colour=app.palette.ai))
        return rows

    def draw_behind(self, surface: Surface) -> None:
        page = self.app.page
        self.preview.draw(surface)
        panel = self.draw_panel(surface, 36, 574, 888, 76)
        goal = paragraph(game_ui(self.game).versus_goal, page.px(19), TEXT, page.px(840))
        put(surface, goal, center=panel.center)

    def _note(self) -> str:
        if self.opponent == AN_AGENT:
            return "Any rival, your own too, with no handicap."
        if self.opponent == SECOND_PERSON:
            keys = " ".join(self.app.inputs.label(action_of(RIVAL, way)) for way in DIRECTIONS)
            side = game_ui(self.game).side(RIVAL, self.app.palette, True).name
            return f"{side} is steered with {keys}, or a second gamepad."
        level = read_difficulty(self.app.preferences.config, self.game, self.opponent)
        words = f"The agent {level.agent}, at full strength."
        if level.lapses:
            words = f"The agent {level.agent}, with {level.lapses:.0%} of its choices random."
        return f"{words} {game_ui(self.game).difficulty_note(level)}".rstrip()

    def _choose_game(self, game: str) -> None:
        self.game = game
        self.preview.load(self.app.preferences.config, game)

    def _watch(self) -> None:
        seat: Seat = RIVAL if find_game(self.game).has_duel else PLAYER  # as AgentLoader.agent_seat
        self._play(self.app.preferences.chosen_agent(self.game, seat))

    def _play(self, agent: str | None = None) -> None:
        app, rival = self.app, self.opponent
        if rival == AN_AGENT:
            rival = app.preferences.chosen_agent(self.game, RIVAL)
        app.push(Starting(app, self.game, agent, rival=rival))
