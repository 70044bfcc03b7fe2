"""What can be done with the recording in the viewer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Surface

from neurocade.game.core.paths import saves_folder
from neurocade.game.ui.app import App
from neurocade.game.ui.menu import GAP, MenuScene
from neurocade.game.ui.replay.clip import SECONDS, save_clip
from neurocade.game.ui.rows import Row
from neurocade.game.ui.scenes.question import Question
from neurocade.game.ui.scenes.resuming import Resuming

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.viewer import Viewer

UNRANKED = "The new game stays out of the high scores."


class RecordingMenu(MenuScene):
    title, title_y = "Recording", 112
    floats = True
    column = (290, 166, 380, 420)

    def __init__(self, app: App, viewer: "Viewer") -> None:
        super().__init__(app)
        self._viewer, self._library = viewer, app.archive.library
        app.speaker.hush()

    def rows(self) -> list[Row]:
        viewer, library = self._viewer, self._library
        idle, ours = not self.app.archive.busy, library.holds(viewer.path)
        kept, saved = library.is_kept(viewer.path), ours and viewer.playback.recording.summary.saved
        playable = viewer.can_take_over
        why = UNRANKED if playable else "The game is over here. Go back a little."
        resume = Row("Continue this game", self._continue, note="From where it was left.")
        ask = partial(Question, self.app, "Delete this recording for good?", "Delete", self._delete)
        delete = Row("Delete", (lambda: self.app.push(ask())) if idle else None)
        return [
            *([resume] if saved else []),
            Row("Take over from here", self._leave_for(viewer.take_over, playable), note=why),
            Row("Let an agent try", self._leave_for(viewer.pick_agent, playable), note=why),
            Row(
                "Stop keeping" if kept else "Keep",
                partial(self._mark, not kept) if idle else None,
                note="Kept games stay. Of the others, the last 50 do.",
            ),
            Row("Save a clip", self._save_clip, note=f"A GIF of the {SECONDS} s up to here."),
            *([delete] if ours else []),
        ]

    def press(self, action: str) -> None:
        super().press("back" if action == "pause" else action)

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 260, 62, 440, 164 + (self.row_height + GAP) * len(self.buttons))

    def _leave_for(self, act: Callable[[], None], possible: bool) -> Callable[[], None] | None:
        def leave() -> None:
            self.app.pop()
            act()

        return leave if possible else None

    def _continue(self) -> None:
        self.app.pop()
        self.app.push(Resuming(self.app, self._viewer.game, self._viewer.path))

    def _mark(self, kept: bool) -> None:
        def moved(path: Path) -> None:
            self._viewer.path = path

        self.app.archive.do(partial(self._library.mark, self._viewer.path, kept), moved)

    def _delete(self) -> None:
        self.app.archive.do(partial(self._library.delete, self._viewer.path))
        self.app.restack(self.app.scenes[:-2])

    def _save_clip(self) -> None:
        app, playback = self.app, self._viewer.playback
        start = max(0, playback.seconds - SECONDS)
        path = saves_folder() / "clips" / f"{self._viewer.path.stem}-{start:.0f}s.gif"
        work = partial(save_clip, playback.recording, path, app.palette, start)
        app.jobs.start((app, str(path)), work, lambda _: app.tell(f"Saved {path}"), app.warn)
        app.pop()
        app.tell("Making the clip")
