"""The level and settings for a game, beside a preview."""

from functools import partial
from pathlib import Path
from typing import Any

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, read_difficulty
from neurocade.game.games import GAMES
from neurocade.game.pacman.spec import PacManSettings
from neurocade.game.snake.level import is_size
from neurocade.game.snake.spec import SPEEDS, SnakeSettings
from neurocade.game.ui.graphics.assets import TEXT
from neurocade.game.ui.graphics.lettering import paragraph
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.spec import CABINETS, fresh_seed
from neurocade.game.ui.system.inputs import DIRECTIONS, action_of
from neurocade.game.ui.widgets.levels import PREFIX, Preview, level_names, seed_in, seed_rows
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

PREVIEW = (464, 116, 470, 510)
GHOST_NOTES = {
    "still": "They never move. Learn the maze in peace.",
    "easy": "They are slower, and often turn the wrong way.",
    "normal": "The arcade's ghosts, with a few surprises.",
    "arcade": "The arcade's ghosts exactly: patterns work.",
    "hunter": "They take the shortest way, and cut off your exits.",
}
BOARDS = range(1, 22)  # later ones are all alike
SIDES = (4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64)
SIZES = sorted([*((side, side) for side in SIDES), (30, 20), (40, 24)], key=lambda s: s[0] * s[1])


class NewGame(MenuScene):
    column = (36, 116, 410, 490)
    row_height = 47
    game: str

    def __init__(self, app: AppContext, game: str) -> None:
        super().__init__(app)
        self.game, self.title = game, CABINETS[game].title
        self._levels = level_names(game)
        level = str(app.preferences.config.tree[game]["level"])
        self._size = level if is_size(level) else "20x20"
        seed = seed_in(level)
        self._random = f"{PREFIX}{fresh_seed()}" if seed is None else level
        if level not in self._levels and not is_size(level) and seed is None:
            self._levels[level] = Path(level).stem
        self.preview = Preview(self, PREVIEW)
        self._load()

    def rows(self) -> list[Row]:
        agent = self.app.preferences.chosen_agent(self.game, PLAYER)
        key = self.app.inputs.label("ai")
        return [
            Row("Play", self._play, lit=True, colour=self.app.palette.person),
            *(self._pacman_rows() if self.game == "pacman" else self._snake_rows()),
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

    def _pacman_rows(self) -> list[Row]:
        now = self.app.preferences.config.read("pacman", PacManSettings)
        styles = {style: style.capitalize() for style in GHOST_NOTES}
        boards = {board: str(board) for board in BOARDS}
        return [
            *self._level_rows("Maze", self._levels, now.level),
            self._choice("Ghosts", styles, "ghosts", now.ghosts, GHOST_NOTES[now.ghosts]),
            self._choice("First board", boards, "board", now.board, "Later boards are faster."),
        ]

    def _snake_rows(self) -> list[Row]:
        now = self.app.preferences.config.read("snake", SnakeSettings)
        sizes = {f"{width}x{height}": f"{width} × {height}" for width, height in SIZES}
        speeds = {speed: speed.capitalize() for speed in SPEEDS}
        edges = {False: "Walls", True: "Wrap round"}
        return [
            *self._level_rows("Level", {self._size: "Open field"} | self._levels, now.level),
            *([self._choice("Size", sizes, "level", now.level)] if is_size(now.level) else []),
            self._choice("Speed", speeds, "speed", now.speed, "Rising quickens with each apple."),
            self._choice("Edges", edges, "wrap", now.wrap),
        ]

    def _level_rows(self, label: str, levels: dict[str, str], level: str) -> list[Row]:
        seed = seed_in(level)
        return [
            self._choice(label, levels | {self._random: "Random"}, "level", level),
            *([] if seed is None else seed_rows(self.app, seed, self._choose_seed)),
        ]

    def _choose_seed(self, seed: int) -> None:
        self._random = f"{PREFIX}{seed}"
        self._choose("level", self._random)

    def _choice(
        self, label: str, options: dict[Any, str], key: str, current: Any, note: str = ""
    ) -> Row:
        return choice(label, options, current, partial(self._choose, key), note)

    def _choose(self, key: str, value: Any) -> None:
        self.app.preferences.choose(f"{self.game}.{key}", value)
        if key == "level" and is_size(value):
            self._size = value
        if key in ("level", "wrap"):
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
        app, titles = self.app, {game: ui.title for game, ui in CABINETS.items()}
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
        goal = paragraph(CABINETS[self.game].goal, page.px(19), TEXT, page.px(840))
        put(surface, goal, center=panel.center)

    def _note(self) -> str:
        if self.opponent == AN_AGENT:
            return "Any rival, your own too, with no handicap."
        if self.opponent == SECOND_PERSON:
            keys = " ".join(self.app.inputs.label(action_of(RIVAL, way)) for way in DIRECTIONS)
            side = CABINETS[self.game].side(RIVAL, self.app.palette, True).name
            return f"{side} is steered with {keys}, or a second gamepad."
        level: Any = read_difficulty(self.app.preferences.config, self.game, self.opponent)
        words = f"The agent {level.agent}, at full strength."
        if level.lapses:
            words = f"The agent {level.agent}, with {level.lapses:.0%} of its choices random."
        if self.game == "pacman":
            slowed = ", with slower ghosts" if level.ghosts == "easy" else ""
            words += f" You play board {level.board}{slowed}."
        return words

    def _choose_game(self, game: str) -> None:
        self.game = game
        self.preview.load(self.app.preferences.config, game)

    def _watch(self) -> None:
        seat: Seat = RIVAL if self.game == "snake" else PLAYER  # either snake takes a duel's agent
        self._play(self.app.preferences.chosen_agent(self.game, seat))

    def _play(self, agent: str | None = None) -> None:
        app, rival = self.app, self.opponent
        if rival == AN_AGENT:
            rival = app.preferences.chosen_agent(self.game, RIVAL)
        app.push(Starting(app, self.game, agent, rival=rival))
