"""The level and settings for a game, beside a preview."""

from functools import partial
from pathlib import Path
from typing import Any

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, read_difficulty
from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import TEXT
from neurocade.game.ui.graphics.lettering import paragraph
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.spec import SettingChoice, fresh_seed, game_titles, game_ui
from neurocade.game.ui.system.inputs import DIRECTIONS, action_of
from neurocade.game.ui.widgets.levels import PREFIX, Preview, level_names, seed_in, seed_rows
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

PREVIEW = (464, 116, 470, 510)


class NewGame(MenuScene):
    column = (36, 116, 410, 490)
    row_height = 47
    game: str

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
        self.preview = Preview(self, PREVIEW)
        self._load()

    def rows(self) -> list[Row]:
        agent = self.app.preferences.chosen_agent(self.game, PLAYER)
        key = self.app.inputs.label("ai")
        return [
            Row("Play", self._play, lit=True, colour=self.app.palette.person),
            *self._setting_rows(),
            Row(
                "AI agent",
                lambda: self.app.push(Picker(self.app, self.game)),
                value=agent or "Strongest",
                note=f"It takes the controls when you press {key}.",
            ),
            Row("Watch the AI play", lambda: self._play(agent), colour=self.app.palette.ai),
        ]

    def lay_out(self) -> None:
        super().lay_out()
        self.preview.lay_out()

    def draw_behind(self, surface: Surface) -> None:
        self.preview.draw(surface)

    def _setting_rows(self) -> list[Row]:
        now = self.app.preferences.config.read(self.game, self._spec.settings)
        levels = self._ui.fileless_levels(self._chosen) | self._levels | {self._random: "Random"}
        level = SettingChoice(self._spec.level_noun.title(), "level", levels, changes_level=True)
        first, *others = (
            choice(
                row.label, row.options, getattr(now, row.key), partial(self._choose, row), row.note
            )
            for row in (level, *self._ui.setting_choices(now))
        )

        def choose_seed(seed: int) -> None:
            self._random = f"{PREFIX}{seed}"
            self._choose(level, self._random)

        seed = seed_in(now.level)
        return [first, *([] if seed is None else seed_rows(self.app, seed, choose_seed)), *others]

    def _choose(self, setting: SettingChoice, value: Any) -> None:
        self.app.preferences.choose(f"{self.game}.{setting.key}", value)
        if setting.key == "level":
            self._chosen.append(value)
        if setting.changes_level:
            self._load()

    def _load(self) -> None:
        self.preview.load(self.app.preferences.config, self.game)

    def _play(self, agent: str | None = None) -> None:
        self.app.push(Starting(self.app, self.game, agent))


VERSUS_PREVIEW = (474, 116, 450, 426)
AN_AGENT = "agent"
OPPONENTS = {name: name.capitalize() for name in DIFFICULTIES}
OPPONENTS |= {AN_AGENT: "An agent", SECOND_PERSON: "A second person"}


class Versus(MenuScene):
    title = "Play against the AI"
    column = (36, 126, 420, 420)
    game: str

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
            rows.append(Row("Agent", lambda: app.push(picker()), value=rival or "Strongest"))
        if self.opponent != SECOND_PERSON:
            rows.append(Row("Watch AI against AI", self._watch, colour=app.palette.ai))
        return rows

    def lay_out(self) -> None:
        super().lay_out()
        self.preview.lay_out()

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
