"""A list of a folder's files, in which the user finds one to open."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.widgets.dialogs import Prompt
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

LONGEST_PATH = 300
SHOWN_LETTERS = 80  # of the folder's path


def _contents(folder: Path, suffixes: Collection[str]) -> list[tuple[bool, Path]]:
    """List the folders and then the files with these suffixes, saying of each if it is a file."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise NeurocadeError(f"{folder}: cannot be opened ({error.strerror}).") from error
    found = [(not os.path.isdir(path), path) for path in paths]
    wanted = [
        (is_file, path) for is_file, path in found if not is_file or path.suffix.lower() in suffixes
    ]
    return sorted(wanted, key=lambda each: (each[0], each[1].name.casefold()))


class FileList(MenuScene):
    """Walks through the folders, beginning with the one that Neurocade was started in."""

    title = "Open a file"
    column = (180, 136, 600, 490)
    row_height = 41

    def __init__(
        self, app: AppContext, suffixes: Collection[str], chosen: Callable[[str], object]
    ) -> None:
        """`chosen` is given the file's whole path, after this has closed."""
        super().__init__(app)
        self._suffixes, self._chosen = suffixes, chosen
        self.folder, self._entries = Path.cwd(), list[Row]()
        self._open(self.folder)

    def rows(self) -> list[Row]:
        parent = self.folder.parent
        up = Row("Up one folder", partial(self._open, parent) if parent != self.folder else None)
        return [Row("Type or paste a path…", self._ask), up, *self._entries]

    def draw_behind(self, surface: Surface) -> None:
        words = str(self.folder)
        words = f"…{words[-SHOWN_LETTERS:]}" if len(words) > SHOWN_LETTERS else words
        self.pen(surface).write(words, 17, FAINT, width=900, center=(480, 112))

    def _open(self, folder: Path) -> None:
        def show(contents: list[tuple[bool, Path]]) -> None:
            self.folder, self._entries = folder, [self._row(*each) for each in contents]
            self.focus = min(self.focus, 1)

        work = partial(_contents, folder, self._suffixes)
        self.app.jobs.start((self, "folder"), work, show, self.app.warn)

    def _row(self, is_file: bool, path: Path) -> Row:
        if is_file:
            choose = self.leave_and(partial(self._chosen, str(path)))
            return Row(path.name, choose, value="Open", colour=self.app.palette.ai)
        return Row(path.name, partial(self._open, path), value="Folder", colour=FAINT)

    def _ask(self) -> None:
        self.app.push(Prompt(self.app, "Path", "", LONGEST_PATH, self._take_path))

    def _take_path(self, typed: str) -> None:
        """A path that is copied from a file manager may come in quotes."""
        path = self.folder / os.path.expanduser(typed.strip().strip("\"'"))
        if os.path.isdir(path):
            self._open(Path(os.path.abspath(path)))
        elif os.path.exists(path):
            self.app.restack(self.app.scenes[: self.app.scenes.index(self)])
            self._chosen(str(path))
        else:
            raise NeurocadeError("There is no such file or folder.")
