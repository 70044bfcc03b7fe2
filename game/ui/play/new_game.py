"""The screens that set a game up: for one person or for two."""

from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import default_config
from neurocade.game.difficulty import SECOND_PERSON
from neurocade.game.spec import CLASSIC, find_game
from neurocade.game.ui.graphics.assets import TEXT
from neurocade.game.ui.menus.picker import DEFAULT_LABEL, Picker
from neurocade.game.ui.play import series
from neurocade.game.ui.play.shadow import SHADOWS
from neurocade.game.ui.play.starting import Starting, StartingBesideBest
from neurocade.game.ui.play.turns import TARGETS, starting_for_two
from neurocade.game.ui.spec import (
    SettingChoice,
    fresh_seed,
    game_titles,
    game_ui,
    mode_title,
    versus_course,
)
from neurocade.game.ui.system.inputs import DIRECTIONS, action_of
from neurocade.game.ui.widgets.levels import (
    PREFIX,
    PREVIEW,
    Preview,
    level_names,
    seed_in,
    seed_rows,
)
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext


class CourseMenu(MenuScene):
    """A menu with rows for a game's level and settings, beside a preview."""

    column = (36, 110, 410, 500)
    row_height = 41
    preview_area = PREVIEW

    def __init__(self, app: AppContext, game: str) -> None:
        super().__init__(app)
        self.preview = Preview(self, self.preview_area)
        self.show_game(game)

    def show_game(self, game: str) -> None:
        self.game, self._spec, self._ui = game, find_game(game), game_ui(game)
        level = str(self.app.preferences.config.tree[game]["level"])
        self._chosen, self._levels = [level], level_names(game)  # the levels chosen, oldest first
        is_random = seed_in(level) is not None
        self._random = level if is_random else f"{PREFIX}{fresh_seed()}"
        if not is_random and level not in self._levels | self._ui.fileless_levels([level]):
            self._levels[level] = Path(level).stem
        self._load()

    def draw_behind(self, surface: Surface) -> None:
        self.preview.draw(surface)

    @property
    def modes(self) -> Mapping[str, str]:
        """These are the modes on offer, each with a sentence about it."""
        return self._spec.modes

    @property
    def mode(self) -> str:
        """The chosen mode gives way to the classic if it is another screen's."""
        chosen = str(self.app.preferences.config.tree[self.game].get("mode"))
        return chosen if chosen in self.modes else CLASSIC

    def setting_rows(self, without: Collection[str] = ()) -> list[Row]:
        """`without` are the keys of settings that this kind of game decides for itself."""
        now = self.app.preferences.config.read(self.game, self._spec.settings)
        now = now.model_copy(update={"mode": self.mode})
        levels = self._ui.fileless_levels(self._chosen) | self._levels | {self._random: "Random"}
        level = SettingChoice(self._spec.level_noun.title(), "level", levels, changes_level=True)

        def rows_for(*settings: SettingChoice) -> list[Row]:
            return [
                choice(
                    each.label,
                    each.options,
                    getattr(now, each.key),
                    partial(self._choose, each),
                    each.note,
                )
                for each in settings
                if each.key not in without
            ]

        def choose_seed(seed: int) -> None:
            self._random = f"{PREFIX}{seed}"
            self._choose(level, self._random)

        seed = seed_in(now.level)
        seeds = [] if seed is None else seed_rows(self.app, seed, choose_seed)
        modes = [self._mode_choice()] if self.modes else []
        return [*rows_for(*modes, level), *seeds, *rows_for(*self._ui.setting_choices(now))]

    def _mode_choice(self) -> SettingChoice:
        names = {mode: mode_title(mode) for mode in self.modes}
        return SettingChoice("Mode", "mode", names, self.modes[self.mode])

    def _follow_mode(self, mode: str) -> None:
        """Go to the level of a mode that has its own, and back to the usual one on leaving it."""
        own, key = self._spec.mode_levels, f"{self.game}.level"
        if mode in own or own.get(self.mode) == self.app.preferences.config.value(key):
            self.app.preferences.choose(key, own.get(mode, default_config().value(key)))
            self.show_game(self.game)

    def _choose(self, setting: SettingChoice, value: Any) -> None:
        if setting.key == "mode":
            self._follow_mode(value)
        self.app.preferences.choose(f"{self.game}.{setting.key}", value)
        if setting.key == "level":
            self._chosen.append(value)
        if setting.changes_level:
            self._load()

    def _load(self) -> None:
        self.preview.load(self.app.preferences.config, self.game)


SHADOW_NOTES = {
    "none": "Race a see-through player on your own board.",
    "agent": "The AI agent plays the same game beside you, see-through.",
    "best": "You play your best game here again, beside its replay.",
}


class NewGame(CourseMenu):
    """Sets up a game for one."""

    def __init__(self, app: AppContext, game: str) -> None:
        super().__init__(app, game)
        self.title = find_game(game).title

    def rows(self) -> list[Row]:
        app, shadow = self.app, self.app.preferences.window.shadow
        agent = app.preferences.chosen_agent(self.game, PLAYER)
        note = f"It takes the controls when you press {app.inputs.label('ai')}."
        choose_shadow = partial(app.preferences.choose, "window.shadow")
        return [
            Row("Play", self._play, lit=True, colour=app.palette.person),
            *self.setting_rows(),
            choice("Shadow", SHADOWS, shadow, choose_shadow, SHADOW_NOTES[shadow]),
            Row(
                "AI agent",
                lambda: app.push(Picker(app, self.game)),
                value=agent or DEFAULT_LABEL,
                note=note,
            ),
            Row("Watch the AI play", lambda: self._play(agent), colour=app.palette.ai),
        ]

    def _play(self, agent: str | None = None) -> None:
        has_shadow = self.app.preferences.window.shadow == "best"
        self.app.push((StartingBesideBest if has_shadow else Starting)(self.app, self.game, agent))


class RivalMenu(CourseMenu):
    """Sets up a game for two seats. It says how that is won, and remembers the last choices."""

    preview_area = (474, 110, 450, 430)

    def __init__(self, app: AppContext, game: str = "") -> None:
        super().__init__(app, game or app.preferences.window.versus_game)

    @property
    def modes(self) -> Mapping[str, str]:
        return self._spec.duel_modes or self._spec.modes

    @property
    def fixed_settings(self) -> list[str]:
        """These keys are not the player's to choose in a game that a side is to win."""
        return [key for key in self._spec.versus if not (key == "mode" and self._spec.duel_modes)]

    @property
    def goal(self) -> str:
        """This says how the game is won."""
        return self._spec.duel_modes.get(self.mode, self._ui.versus_goal)

    def game_row(self) -> Row:
        def choose(game: str) -> None:
            self.app.preferences.choose("window.versus_game", game)
            self.show_game(game)

        return choice("Game", game_titles(), self.game, choose)

    def draw_behind(self, surface: Surface) -> None:
        super().draw_behind(surface)
        panel = self.draw_panel(surface, 474, 572, 450, 84)
        words = f"{series.TITLE}. " * self._spec.has_duel + self.goal
        panel.paragraph(words, 17, TEXT, 420, center=panel.centre)

    def _load(self) -> None:
        config = self.app.preferences.config
        self.preview.load_from(partial(versus_course, config, self.game, SECOND_PERSON))


class TwoPlayers(RivalMenu):
    """Sets up a game for two people."""

    title = "Two players"

    @property
    def goal(self) -> str:
        return self._ui.turns_goal or super().goal

    def rows(self) -> list[Row]:
        app = self.app
        keys = " ".join(app.inputs.label(action_of(RIVAL, way)) for way in DIRECTIONS)
        note = f"Player 2 steers with {keys}, or a second gamepad."
        play = Row("Play", self._play, lit=True, colour=app.palette.person, note=note)
        targets = {target: f"{target:,}" for target in TARGETS}
        choose = partial(app.preferences.choose, "window.target_score")
        target = choice("Play to", targets, app.preferences.window.target_score, choose)
        turns = [target] if self._ui.turn_settings else []
        return [play, self.game_row(), *turns, *self.setting_rows(self.fixed_settings)]

    def _play(self) -> None:
        self.app.push(starting_for_two(self.app, self.game))
