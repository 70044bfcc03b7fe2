"""The keys as they are bound now, and the games in a few words."""

from pygame import Surface

from game.ui.app import App
from game.ui.assets import FAINT, TEXT
from game.ui.inputs import BUTTON_NAMES, DIRECTIONS
from game.ui.keys import ACTIONS, shown_name
from game.ui.lettering import keycap, neon, paragraph, text
from game.ui.menu import MenuScene
from game.ui.paint import put
from game.ui.rows import Row
from game.ui.scenes.settings import KeysMenu

PACMAN = "Eat every dot. A big one turns the ghosts blue, and for a moment you can eat them too."
SNAKE = "Eat to grow, and keep clear of the walls and yourself. Fill the board to win."
AI = (
    "At any moment, {key} hands the game to a trained agent. {key} again, or any direction, "
    "takes it back. Scores with AI help have a table of their own."
)


class Help(MenuScene):
    title = "Help"
    column = (36, 592, 500, 52)

    def rows(self) -> list[Row]:
        return [Row("Change the keys", lambda: self.app.push(KeysMenu(self.app)))]

    def draw_behind(self, surface: Surface) -> None:
        page, palette = self.app.page, self.app.palette
        self._draw_keys(surface)
        self.draw_panel(surface, 552, 112, 372, 532)
        sections = (
            (150, "Pac-Man", palette.pacman, PACMAN),
            (304, "Snake", palette.snake[0], SNAKE),
            (458, "AI drives", palette.ai, AI.format(key=self.app.inputs.label("ai"))),
        )
        for y, heading, colour, words in sections:
            put(surface, neon(heading, page.px(20), colour), center=page.at(738, y))
            lines = paragraph(words, page.px(18), TEXT, page.px(324))
            put(surface, lines, midtop=page.at(738, y + 26))

    def _draw_keys(self, surface: Surface) -> None:
        page, px = self.app.page, self.app.page.px
        self.draw_panel(surface, 36, 112, 500, 468)
        for x, heading in ((262, "KEYBOARD"), (440, "GAMEPAD")):
            put(surface, text(heading, px(14), FAINT, True), midleft=page.at(x, 134))
        for line, (action, label) in enumerate(ACTIONS.items()):
            y = 162 + 398 * line / (len(ACTIONS) - 1)
            put(surface, text(label, px(18)), midleft=page.at(58, y))
            x, middle = page.at(262, y)
            for name in self.app.preferences.window.keys[action]:
                x = put(surface, keycap(shown_name(name), px(22)), midleft=(x, middle)).right + px(
                    5
                )
            button = "Stick" if action in DIRECTIONS else BUTTON_NAMES.get(action, "")
            put(surface, text(button, px(17), FAINT), midleft=page.at(440, y))


def toggle_help(app: App) -> None:
    if isinstance(app.scene, Help):
        app.pop()
    else:
        app.push(Help(app))
