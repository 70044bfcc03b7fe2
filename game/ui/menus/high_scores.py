"""The high-score screen."""

from functools import partial

from pygame import Rect, Surface

from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT
from neurocade.game.ui.graphics.lettering import neon, text
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.system.history import PLACES, ScoreEntry, Table
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext


class HighScores(MenuScene):
    """One table at a time: a person's own scores beside those with AI help."""

    title = "High scores"
    column = (220, 112, 520, 52)
    hints = (("right", "Next table"), ("back", "Back"))

    def __init__(self, app: AppContext, table: Table | None = None) -> None:
        super().__init__(app)
        app.scores.file.refresh()
        tables = [each for each in (table, *app.scores.tables()) if each and each.game in GAMES]
        self._names = {each: f"{find_game(each.game).title}: {each.level}" for each in tables}
        self.table = tables[0] if tables else None

    def rows(self) -> list[Row]:
        if self.table is None:
            return [Row("No games have been finished yet")]
        label = f"Table {list(self._names).index(self.table) + 1} of {len(self._names)}"
        show = partial(setattr, self, "table")
        return [choice(label, self._names, self.table, show, self.table.settings)]

    def draw_behind(self, surface: Surface) -> None:
        page, palette = self.app.page, self.app.palette
        sides = ((36, "On your own", palette.person, False), (490, "With AI", palette.ai, True))
        for left, heading, colour, assisted in sides:
            self.draw_panel(surface, left, 216, 434, 436)
            put(surface, neon(heading, page.px(19), colour), center=page.at(left + 217, 250))
            entries = self.app.scores.top(self.table, assisted) if self.table else []
            for place in range(PLACES):
                line = page.rect(left + 22, 282 + 36 * place, 390, 32)
                self._draw_line(surface, line, place, entries[place] if entries[place:] else None)

    def _draw_line(
        self, surface: Surface, line: Rect, place: int, entry: ScoreEntry | None
    ) -> None:
        px, y = self.app.page.px, line.centery
        number = text(str(place + 1), px(18), FAINT if entry else RULE, True)
        put(surface, number, midright=(line.left + px(22), y))
        if entry is None:
            put(surface, text("· · ·", px(20), RULE, True), midleft=(line.left + px(40), y))
            return
        colour = TEXT if place else self.app.palette.gold
        initials = text(entry.initials, px(20), colour, True, px(66))
        put(surface, initials, midleft=(line.left + px(40), y))
        remark = ", ".join(entry.agents) or entry.day.isoformat()
        aside = text(remark, px(16), FAINT, False, px(160))
        put(surface, aside, midleft=(line.left + px(112), y))
        put(surface, text(f"{entry.score:,}", px(20), colour, True), midright=line.midright)
