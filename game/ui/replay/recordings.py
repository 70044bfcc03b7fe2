"""The list of recorded games."""

from functools import partial

from neurocade.game.recording.file import Summary
from neurocade.game.recording.library import LATEST, Entry
from neurocade.game.ui.play.live_match import A_PERSON
from neurocade.game.ui.replay.playback import title_of
from neurocade.game.ui.replay.viewer import OpeningRecording
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

NOTE = f"The last {LATEST} games are here, and all that you keep."
ENDS = {"won": "won", "draw": "drawn", "died": "", "stalled": "unfinished", "playing": "unfinished"}


def _facts(summary: Summary) -> list[str]:
    players, rivals = (
        " and ".join(name or person for name in names)
        for names, person in ((summary.players, "you"), (summary.rivals, A_PERSON))
    )
    return [
        f"{summary.made.astimezone():%Y-%m-%d %H:%M}",
        f"{players} against {rivals}" if rivals else players,
        f"coached by {' and '.join(summary.coaches)}" if summary.coaches else "",
        "saved" if summary.saved else ENDS[summary.outcome.end],
        "rewound" if summary.rewound else "",
    ]


class Recordings(MenuScene):
    """Lists the recorded games."""

    title = "Recordings"
    column = (130, 120, 700, 500)
    row_height = 62
    hints = (("confirm", "Watch"), ("right", "Keep"), ("back", "Back"))

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._listed: list[Entry] | None = None
        self._rows: list[Row] = []
        app.archive.refresh()

    def rows(self) -> list[Row]:
        if self._listed is not self.app.archive.entries:
            self._listed = self.app.archive.entries
            self._rows = [self._row(entry) for entry in self._listed]
        return self._rows or [Row("No games have been played yet", note=NOTE)]

    def press(self, action: str) -> None:
        archive = self.app.archive
        if action in ("left", "right") and archive.entries[self.focus :] and not archive.busy:
            path = archive.entries[self.focus].path
            archive.do(partial(archive.library.mark, path, not archive.library.is_kept(path)))
            self.app.speaker.play("choose")
        else:
            super().press(action)

    def _row(self, entry: Entry) -> Row:
        app, (path, summary, problem) = self.app, entry
        if summary is None:
            short, colour = problem.replace(str(path), "It"), app.palette.warning
            tell = partial(app.warn, problem)
            return Row(path.name, tell, value="Cannot open", detail=short, colour=colour)
        kept = app.archive.library.is_kept(path)
        return Row(
            title_of(summary),
            lambda: app.push(OpeningRecording(app, path)),
            value=f"{'Kept  ·  ' * kept}{summary.outcome.score:,}",
            detail="  ·  ".join(filter(None, _facts(summary))),
            note=NOTE,
            colour=app.palette.gold if kept else None,
        )
