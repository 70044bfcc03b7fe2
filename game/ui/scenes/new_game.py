"""The level and settings for a game, beside a preview."""

from functools import partial
from pathlib import Path
from typing import Any

from pygame import Surface

from neurocade.game.controller import PLAYER
from neurocade.game.pacman.spec import PacManSettings
from neurocade.game.snake.level import is_size
from neurocade.game.snake.spec import SPEEDS, SnakeSettings
from neurocade.game.ui.app import App
from neurocade.game.ui.drive import fresh_seed
from neurocade.game.ui.games import CABINETS
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.preview import Preview
from neurocade.game.ui.rows import Row, choice
from neurocade.game.ui.scenes.level_rows import PREFIX, level_names, seed_in, seed_rows
from neurocade.game.ui.scenes.picker import Picker
from neurocade.game.ui.scenes.starting import Starting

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

    def __init__(self, app: App, game: str) -> None:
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
