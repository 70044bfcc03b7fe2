"""The high-score screen."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Surface

from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.system.history import PLACES, ScoreEntry, Table
from neurocade.game.ui.widgets.menu import FOCUSED, MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

BROWSING = (("down", "Browse"), ("confirm", "Choose a game"), ("back", "Back"))
CHOOSING = (("down", "Next game"), ("confirm", "Watch"), ("back", "Back to the list"))
AGAINST = ", against "  # in a table's settings, before its opponents


class Ranking(NamedTuple):
    """The best games of one table, either without AI help or with it."""

    table: Table
    assisted: bool
    entries: list[ScoreEntry]

    @property
    def name(self) -> str:
        return f"{find_game(self.table.game).title}: {self.table.level}"

    @property
    def detail(self) -> str:
        """What most sets it apart comes first, as a row may cut the rest short."""
        settings, _, rivals = self.table.settings.partition(AGAINST)
        words = ["with AI"] * self.assisted + [f"against {rivals}"] * bool(rivals) + [settings]
        return ", ".join(words)


class HighScores(MenuScene):
    """Lists every ranking with its best score, beside the top ten of the one in focus.

    Its extension makes the scene that opens a recording, from (app, path).
    """

    title = "High scores"
    column = (30, 116, 440, 540)
    row_height = 60

    def __init__(self, app: AppContext, table: Table | None = None, assisted: bool = False) -> None:
        """The ranking that was played last comes first. The one that is named has the focus."""
        super().__init__(app)
        app.scores.file.refresh()
        self.rankings = [
            Ranking(each, helped, entries)
            for each in app.scores.tables()
            for helped in (False, True)
            if each.game in GAMES and (entries := app.scores.top(each, helped))
        ]
        keys = [(each.table, each.assisted) for each in self.rankings]
        self.focus = keys.index((table, assisted)) if table and (table, assisted) in keys else 0
        self.chosen: int | None = None  # the place in the top ten, once the keys have gone there
        self.hints = BROWSING if self.rankings else BROWSING[-1:]

    def rows(self) -> list[Row]:
        palette = self.app.palette
        rows = [
            Row(
                each.name,
                partial(self._choose, 0),
                value=f"{each.entries[0].score:,}",
                detail=each.detail,
                colour=palette.ai if each.assisted else palette.person,
            )
            for each in self.rankings
        ]
        return rows or [Row("No scores yet")]

    def press(self, action: str) -> None:
        if action.isdecimal():  # a click on a line
            self._watch(int(action))
        elif self.chosen is None:
            super().press("confirm" if action == "right" else action)
        elif action in ("up", "down"):
            places = len(self.rankings[self.focus].entries)
            self._choose((self.chosen + (1 if action == "down" else -1)) % places)
            self.app.speaker.play("move")
        elif action == "confirm":
            self._watch(self.chosen)
        elif action in ("left", "back"):
            self._choose(None)

    def take_event(self, event: pygame.Event) -> bool:
        """The mouse in the list takes the keys back there, so that a click on it opens no game."""
        is_mouse = event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)
        is_in_list = is_mouse and any(each.collidepoint(event.pos) for each in self.buttons)
        if self.chosen is not None and (is_in_list or event.type == pygame.MOUSEWHEEL):
            self._choose(None)
        return super().take_event(event)

    def draw_behind(self, surface: Surface) -> None:
        panel, palette = self.draw_panel(surface, 500, 116, 430, 536), self.app.palette
        if not self.rankings:
            words = "Finish a game, and your best ten on its level will be here."
            panel.paragraph(words, 19, FAINT, 340, center=panel.centre)
            return
        ranking = self.rankings[self.focus]
        heading = ("With AI", palette.ai) if ranking.assisted else ("On your own", palette.person)
        panel.neon(heading[0], 19, heading[1], center=(panel.middle, 32))
        panel.write(ranking.name, 19, bold=True, width=390, center=(panel.middle, 68))
        panel.paragraph(ranking.table.settings, 15, FAINT, 400, center=(panel.middle, 120))
        for place in range(PLACES):
            line = panel.part(20, 164 + 36 * place, 390, 32)
            entry = ranking.entries[place] if place < len(ranking.entries) else None
            self._draw_line(line, place, entry)
            if entry:
                self.hotspots.append((line.area, str(place)))

    def _choose(self, place: int | None) -> None:
        self.chosen, self.hints = place, BROWSING if place is None else CHOOSING

    def _watch(self, place: int) -> None:
        app, entries = self.app, self.rankings[self.focus].entries
        if place >= len(entries):  # the focus has moved since the line was drawn
            return
        self._choose(place)
        if path := app.archive.find(entries[place].recording):
            app.push(app.extensions[HighScores][0](app, path))
        else:
            app.tell("There is no recording of this game.")

    def _draw_line(self, line: Pen, place: int, entry: ScoreEntry | None) -> None:
        _, y = line.centre
        if place == self.chosen:
            line.part(-10, 0, 410, 32).panel(9, self.app.palette.accent, fill=FOCUSED)
        line.write(str(place + 1), 18, FAINT if entry else RULE, bold=True, midright=(22, y))
        if entry is None:
            line.write("· · ·", 20, RULE, bold=True, midleft=(40, y))
            return
        colour = TEXT if place else self.app.palette.gold
        line.write(entry.initials, 20, colour, bold=True, width=66, midleft=(40, y))
        moves = "" if entry.moves is None else f"{entry.moves:,} moves"
        remark = ", ".join(filter(None, [moves, *entry.agents])) or entry.day.isoformat()
        line.write(remark, 16, FAINT, width=180, midleft=(112, y))
        line.write(f"{entry.score:,}", 20, colour, bold=True, midright=(line.width, y))
