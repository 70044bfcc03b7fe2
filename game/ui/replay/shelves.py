"""The list of recordings. It has several shelves, so that restarts do not bury real games."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from neurocade.game.recording.file import Summary
from neurocade.game.recording.library import Entry, Library
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.play.live_match import A_PERSON
from neurocade.game.ui.replay.viewer import OpeningRecording, title_of
from neurocade.game.ui.widgets.menu import FOCUSED, MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

NEXT_SHELF = "ai"  # the action
NEAR = 8  # rows to either side of the focus; no others are in sight, so no others are read
LEAPS = 20  # it takes this many to cross a long list
UNREAD = Row("")
ENDS = {
    "won": "won",
    "draw": "drawn",
    "died": "",
    "timeout": "",
    "stalled": "unfinished",
    "playing": "unfinished",
}


class Shelf(NamedTuple):
    """A part of the list, which shows the recordings of some folders."""

    name: str
    folders: tuple[Path, ...]
    note: str
    if_empty: str


def _shelves_of(library: Library) -> list[Shelf]:
    return [
        Shelf(
            "Games",
            (library.folder, library.kept, library.recent),
            "Your own games stay until you delete them. An agent's older games roll over.",
            "No games have been played yet",
        ),
        Shelf(
            "Practice",
            (library.practice, library.recent_practice),
            "Restarted games, challenges, races and the editor's tests.",
            "Nothing has been practised yet",
        ),
        Shelf("Kept", (library.kept,), "These stay, whoever played them.", "Nothing is kept yet"),
    ]


def _facts(summary: Summary) -> list[str]:
    players, rivals = (
        " and ".join(name or person for name in names)
        for names, person in ((summary.players, "you"), (summary.rivals, A_PERSON))
    )
    return [
        f"{summary.made.astimezone():%Y-%m-%d %H:%M}",
        f"{players} against {rivals}" if rivals else players,
        f"coached by {' and '.join(summary.coaches)}" if summary.coaches else "",
        "saved" if summary.saved else summary.occasion or ENDS[summary.outcome.end],
        "rewound" if summary.rewound else "",
    ]


class Recordings(MenuScene):
    """Lists the recorded games, one shelf at a time. It opens at the first that holds any."""

    title = "Recordings"
    column = (130, 148, 700, 480)
    row_height = 60
    hints = (
        ("confirm", "Watch"),
        ("right", "Keep"),
        (NEXT_SHELF, "Next list"),
        ("faster", "Older"),
        ("back", "Back"),
    )

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._shelves = _shelves_of(app.archive.library)
        self._sort_onto_shelves()
        self._show(next((shelf for shelf in self._shelves if self._on[shelf]), self._shelves[0]))
        app.archive.refresh()

    def rows(self) -> list[Row]:
        if self._listed is not self.app.archive.entries:
            self._sort_onto_shelves()
            self._show(self.shelf, self.focus)
        entries = self._on[self.shelf]
        for index in range(max(0, self.focus - NEAR), min(self.focus + NEAR, len(entries))):
            if self._rows[index] is UNREAD:
                self._rows[index] = self._row(entries[index])
        return self._rows or [Row(self.shelf.if_empty, note=self.shelf.note)]

    def press(self, action: str) -> None:
        count, archive = len(self.rows()), self.app.archive
        entries = self._on[self.shelf]
        if action in ("left", "right") and entries and not archive.busy:
            path = entries[self.focus].path
            archive.do(partial(archive.library.mark, path, not archive.library.is_kept(path)))
            self.app.speaker.play("choose")
        elif action in ("slower", "faster"):
            leap = max(len(self.buttons), count // LEAPS) * (1 if action == "faster" else -1)
            self._focus_on(min(max(self.focus + leap, 0), count - 1))
        elif action == NEXT_SHELF or action.isdecimal():  # a number is a click on a shelf's name
            place = int(action) if action.isdecimal() else self._shelves.index(self.shelf) + 1
            self._show(self._shelves[place % len(self._shelves)])
            self.app.speaker.play("move")
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        pen, accent = self.pen(surface), self.app.palette.accent
        for index, shelf in enumerate(self._shelves):
            tab, is_open = pen.part(195 + 190 * index, 100, 190, 34), shelf == self.shelf
            if is_open:
                tab.panel(9, accent, fill=FOCUSED)
            words = f"{shelf.name}  {len(self._on[shelf]):,}"
            tab.write(words, 18, accent if is_open else FAINT, bold=True, center=tab.centre)
            self.hotspots.append((tab.area, str(index)))

    def _sort_onto_shelves(self) -> None:
        self._listed = self.app.archive.entries
        self._on = {}
        for shelf in self._shelves:
            folders = set(shelf.folders)
            self._on[shelf] = [entry for entry in self._listed if entry.folder in folders]

    def _show(self, shelf: Shelf, focus: int = 0) -> None:
        self.shelf, self._rows = shelf, [UNREAD] * len(self._on[shelf])
        self.focus = max(0, min(focus, len(self._rows) - 1))

    def _row(self, entry: Entry) -> Row:
        app, path, summary = self.app, entry.path, entry.summary
        if summary is None:
            short, colour = entry.problem.replace(str(path), "It"), app.palette.warning
            tell = partial(app.warn, entry.problem)
            return Row(path.name, tell, value="Cannot open", detail=short, colour=colour)
        kept = app.archive.library.is_kept(path)
        return Row(
            title_of(summary),
            lambda: app.push(OpeningRecording(app, path)),
            value=f"{'Kept  ·  ' * kept}{summary.outcome.score:,}",
            detail="  ·  ".join(filter(None, _facts(summary))),
            note=self.shelf.note,
            colour=app.palette.gold if kept else None,
        )
