"""The keys as they are bound now, and the games in a few words."""

from functools import partial
from typing import NamedTuple

from pygame import Surface

from neurocade.game.controller import RIVAL
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FAINT, TEXT
from neurocade.game.ui.games import CABINETS
from neurocade.game.ui.inputs import BUTTON_NAMES, DIRECTIONS, seat_of
from neurocade.game.ui.keys import ACTIONS
from neurocade.game.ui.lettering import keycap, neon, paragraph, text
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.rows import Row, choice
from neurocade.game.ui.scenes.settings import KeysMenu

PACMAN = "Eat every dot. A big one turns the ghosts blue, and for a moment you can eat them too."
SNAKE = "Eat to grow, and keep clear of the walls and yourself. Fill the board to win."
AI = (
    "At any moment, {key} hands the game to a trained agent. {key} again, or any direction, "
    "takes it back. Scores with AI help have a table of their own."
)
PLUGINS = "Drop a Python file with act(view) on the window, and it drives. {key} reads it again."
PAGES = {"keys": "The keys", "games": "The games"}
TOP, HEIGHT, WIDTH, LEFTS = 104, 452, 436, (36, 488)  # of the two panels
TALLEST_LINE = 44


class KeyLine(NamedTuple):
    label: str
    keys: list[str]
    button: str


class Help(MenuScene):
    title = "Help"
    column = (260, 568, 440, 96)
    row_height = 42

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.showing = "keys"

    def rows(self) -> list[Row]:
        return [
            choice("Page", PAGES, self.showing, partial(setattr, self, "showing")),
            Row("Change the keys", lambda: self.app.push(KeysMenu(self.app))),
        ]

    def key_lines(self) -> list[KeyLine]:
        keycaps = self.app.inputs.keycaps
        lines = [
            KeyLine("Steer", [keycaps(way)[0] for way in DIRECTIONS], "Stick"),
            KeyLine("Steer too, or player 2", [keycaps(way)[-1] for way in DIRECTIONS], "2: Stick"),
        ]
        for action, label in ACTIONS.items():
            seat, plain = seat_of(action)
            button = BUTTON_NAMES.get(plain, "")
            if action not in DIRECTIONS:
                pad = f"2: {button}" if seat == RIVAL else button
                lines.append(KeyLine(label, keycaps(action), pad))
        return lines

    def draw_behind(self, surface: Surface) -> None:
        for left in LEFTS:
            self.draw_panel(surface, left, TOP, WIDTH, HEIGHT)
        (self._draw_keys if self.showing == "keys" else self._draw_games)(surface)

    def _draw_keys(self, surface: Surface) -> None:
        page, px, lines = self.app.page, self.app.page.px, self.key_lines()
        half = (len(lines) + 1) // 2
        step = min(TALLEST_LINE, (HEIGHT - 48) / half)
        for left, some in zip(LEFTS, (lines[:half], lines[half:]), strict=True):
            for x, heading in ((212, "KEYBOARD"), (364, "PAD")):
                words = text(heading, px(14), FAINT, True)
                put(surface, words, midleft=page.at(left + x, TOP + 22))
            for number, line in enumerate(some):
                y = TOP + 38 + step * (number + 0.5)
                label = text(line.label, px(17), TEXT, False, px(188))
                put(surface, label, midleft=page.at(left + 18, y))
                x, middle = page.at(left + 212, y)
                for name in line.keys:
                    cap = keycap(name, px(25))
                    x = put(surface, cap, midleft=(x, middle)).right + px(4)
                put(surface, text(line.button, px(16), FAINT), midleft=page.at(left + 364, y))

    def _draw_games(self, surface: Surface) -> None:
        page, palette, label = self.app.page, self.app.palette, self.app.inputs.label
        sections = (
            (0, 36, "Pac-Man", palette.pacman, PACMAN),
            (0, 168, "Snake", palette.snake[0], SNAKE),
            (0, 300, "AI drives", palette.ai, AI.format(key=label("ai"))),
            (1, 36, "Against the ghosts", palette.ghosts[0], CABINETS["pacman"].goal),
            (1, 168, "Snake duel", palette.rival_snake[0], CABINETS["snake"].goal),
            (1, 300, "Plug-ins", palette.accent, PLUGINS.format(key=label("reload"))),
        )
        for panel, y, heading, colour, words in sections:
            x = LEFTS[panel] + WIDTH / 2
            put(surface, neon(heading, page.px(20), colour), center=page.at(x, TOP + y))
            lines = paragraph(words, page.px(18), TEXT, page.px(WIDTH - 40))
            put(surface, lines, midtop=page.at(x, TOP + y + 26))


def toggle_help(app: App) -> None:
    if isinstance(app.scene, Help):
        app.pop()
    else:
        app.push(Help(app))
