"""Records every game in the window, and saves one that is left half-way."""

from typing import TYPE_CHECKING

from neurocade.game.recording.library import Slot
from neurocade.game.ui.attachment import Attachment

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play

AUTOSAVE_SECONDS = 30  # all that a crash or a power cut can lose


class Recorder(Attachment):
    def __init__(self, play: "Play") -> None:
        super().__init__(play)
        self._archive = play.app.archive
        self._continues = play.app.home is play.app.scenes[0]  # unlike the editor's test games

    def new_game(self) -> None:
        self.slot: Slot | None = None  # until the game is over, each save replaces the last
        self._changed = False
        self._seconds = 0.0

    def ticked(self, happened: int) -> None:
        self._changed = True
        if self.play.drive.match.over:
            self._store(saved=False)
            self.new_game()  # if it is rewound, that is another game

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._changed and self._seconds > AUTOSAVE_SECONDS:
            self._store(saved=self._continues)

    def leave_game(self) -> None:
        """A restart gives the game up, and any other way out saves it."""
        if self._changed or self.slot:
            self._store(saved=self._continues and self.play not in self.play.app.scenes)

    def _store(self, saved: bool) -> None:
        self._seconds, self._changed = 0, False
        self.slot = self._archive.store(self.play.drive.match, saved, self.slot)
