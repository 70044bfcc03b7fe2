"""The high-score screen."""

from pygame import Surface

from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.system.history import PLACES, ScoreEntry, Table
from neurocade.game.ui.widgets.menu import FOCUSED, MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext


class HighScores(MenuScene):
    """One table at a time: a person's own scores beside those with AI help.

    Its extension makes the scene that opens a recording, from (app, path).
    """

    title = "High scores"
    column = (220, 112, 520, 52)
    hints = (
        ("right", "Next table"),
        ("down", "Choose a game"),
        ("confirm", "Watch"),
        ("back", "Back"),
    )

    def __init__(self, app: AppContext, table: Table | None = None) -> None:
        super().__init__(app)
        app.scores.file.refresh()
        tables = [each for each in (table, *app.scores.tables()) if each and each.game in GAMES]
        self._names = {each: f"{find_game(each.game).title}: {each.level}" for each in tables}
        self.table = tables[0] if tables else None
        self.chosen: ScoreEntry | None = None

    def rows(self) -> list[Row]:
        if self.table is None:
            return [Row("No games have been finished yet")]
        label = f"Table {list(self._names).index(self.table) + 1} of {len(self._names)}"
        return [choice(label, self._names, self.table, self._show, self.table.settings)]

    def press(self, action: str) -> None:
        entries = [None, *self._entries(False), *self._entries(True)]
        if action in ("up", "down"):
            index = entries.index(self.chosen) if self.chosen in entries else 0
            self.chosen = entries[(index + (1 if action == "down" else -1)) % len(entries)]
            self.app.speaker.play("move")
        elif action.isdecimal():  # a click on a line
            self._watch(entries[int(action)])
        elif action == "confirm" and self.chosen:
            self._watch(self.chosen)
        else:
            super().press(action)

    def _show(self, table: Table) -> None:
        self.table, self.chosen = table, None

    def _entries(self, assisted: bool) -> list[ScoreEntry]:
        return self.app.scores.top(self.table, assisted) if self.table else []

    def _watch(self, entry: ScoreEntry | None) -> None:
        app, self.chosen = self.app, entry
        if entry and (path := app.archive.find(entry.recording)):
            app.push(app.extensions[HighScores][0](app, path))
        else:
            app.tell("There is no recording of this game.")

    def draw_behind(self, surface: Surface) -> None:
        palette = self.app.palette
        sides = ((36, "On your own", palette.person, False), (490, "With AI", palette.ai, True))
        for left, heading, colour, assisted in sides:
            panel = self.draw_panel(surface, left, 216, 434, 436)
            panel.neon(heading, 19, colour, center=(panel.middle, 34))
            entries, before = self._entries(assisted), len(self._entries(False)) * assisted
            for place in range(PLACES):
                line = panel.part(22, 66 + 36 * place, 390, 32)
                entry = entries[place] if place < len(entries) else None
                self._draw_line(line, place, entry)
                if entry:
                    self.hotspots.append((line.area, str(before + place + 1)))

    def _draw_line(self, line: Pen, place: int, entry: ScoreEntry | None) -> None:
        _, y = line.centre
        if entry and entry == self.chosen:
            line.part(-10, 0, 410, 32).panel(9, self.app.palette.accent, fill=FOCUSED)
        line.write(str(place + 1), 18, FAINT if entry else RULE, bold=True, midright=(22, y))
        if entry is None:
            line.write("· · ·", 20, RULE, bold=True, midleft=(40, y))
            return
        colour = TEXT if place else self.app.palette.gold
        line.write(entry.initials, 20, colour, bold=True, width=66, midleft=(40, y))
        moves = "" if entry.moves is None else f"{entry.moves:,} moves"
        remark = ", ".join(filter(None, [moves, *entry.agents])) or entry.day.isoformat()
        line.write(remark, 16, FAINT, width=190, midleft=(112, y))
        line.write(f"{entry.score:,}", 20, colour, bold=True, midright=(line.width, y))
