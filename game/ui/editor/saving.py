"""Where drafts go: to the user's levels when finished, and to drafts.json till then."""

import unicodedata
from collections.abc import Callable
from itertools import count
from pathlib import Path

from pydantic import BaseModel, ConfigDict, field_validator

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import is_device, write_atomically
from neurocade.game.core.paths import LEVELS, saves_folder
from neurocade.game.levels import level_files
from neurocade.game.snake.level import is_size
from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.editor.kits import KITS, Kit
from neurocade.game.ui.stored import VERSION, Stored, StoredFile

LONGEST_NAME = 32


def is_shipped(game: str, path: Path) -> bool:
    return path.parent == LEVELS / game


def _folded(name: str) -> str:
    """Names that some file system would take for the same are the same."""
    return unicodedata.normalize("NFC", name).casefold()


def level_path(game: str, typed: str) -> Path:
    """The file for a name that the user typed. It exists if that is one of their levels."""
    name = unicodedata.normalize("NFC", " ".join(typed.removesuffix(".txt").split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise NeurocadeError(f"Type a name of 1 to {LONGEST_NAME} characters.")
    odd = [
        mark for mark in name if mark not in " -_" and unicodedata.category(mark)[0] not in "LMN"
    ]
    if odd or not name[0].isalnum():
        place = "hold" if odd else "begin with"
        cure = "Use letters, digits, spaces, - and _."
        raise NeurocadeError(f"A name cannot {place} {(odd or name)[0]!r}. {cure}")
    if _folded(name) == "random" or is_device(name) or is_size(name):
        raise NeurocadeError(f"'{name}' has a meaning of its own. Choose another name.")
    namesakes = [path for stem, path in level_files(game).items() if _folded(stem) == _folded(name)]
    if any(is_shipped(game, path) for path in namesakes):
        raise NeurocadeError(f"'{name}' is a shipped level. Choose another name.")
    namesakes.sort(key=lambda path: path.stem != name)
    return namesakes[0] if namesakes else saves_folder() / "levels" / game / f"{name}.txt"


def fresh_name(kit: Kit) -> str:
    taken = set(map(_folded, level_files(kit.game)))
    return next(name for n in count(1) if (name := f"{kit.noun}-{n}") not in taken)


def save_level(draft: Draft, path: Path) -> None:
    draft.kit.read(draft.text, path.name)
    write_atomically(path, draft.text.encode())
    draft.mark_saved(path.stem)


class _Kept(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    rows: tuple[str, ...]
    name: str
    unsaved: bool


class _Drafts(Stored):
    drafts: dict[str, _Kept]  # by game

    @field_validator("drafts")
    @classmethod
    def _check(cls, drafts: dict[str, _Kept]) -> dict[str, _Kept]:
        if not all(game in KITS and KITS[game].fits(kept.rows) for game, kept in drafts.items()):
            raise ValueError("not a draft")
        return drafts


class Drafts:
    """One for each game."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        empty = _Drafts(version=VERSION, drafts={})
        self._file = StoredFile(saves_folder() / "drafts.json", empty, warn)
        self._open: dict[str, Draft] = {}  # these still have their histories
        self._kept = dict(self._file.content.drafts)  # as this window last read or wrote them

    def of(self, game: str) -> Draft | None:
        if game not in self._open and (kept := self._kept.get(game)):
            self._open[game] = Draft(KITS[game], kept.rows, kept.name, kept.unsaved)
        return self._open.get(game)

    def keep(self, draft: Draft) -> None:
        game, kept = draft.kit.game, _Kept(rows=draft.rows, name=draft.name, unsaved=draft.unsaved)
        self._open[game] = draft
        if kept != self._kept.get(game):
            self._kept[game] = kept
            self._file.update(game, lambda stored: stored.drafts.update({game: kept}))
        else:
            self._file.save()  # if it could not be written before
