"""Finding and reading files, and writing them whole."""

import errno
from contextlib import nullcontext
from pathlib import Path

import pytest

from neurocade.game.core import files
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import write_atomically
from neurocade.game.levels import level_files
from neurocade.game.pacman.level import load_maze


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, disk):
    path = tmp_path / "new" / "scores.json"
    write_atomically(path, b"old")
    disk.fill()
    with pytest.raises(NeurocadeError, match="No space left"):
        write_atomically(path, b"new")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == {path: b"old"}


@pytest.mark.parametrize(("refusals", "kept"), [(2, b"new"), (3, b"old")])
def test_a_write_outwaits_a_reader_as_windows_needs(tmp_path, monkeypatch, refusals, kept):
    path, replace, turns = tmp_path / "scores.json", Path.replace, iter(range(refusals))

    def refusing(draft, target):
        if next(turns, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    path.write_bytes(b"old")
    monkeypatch.setattr(files, "REPLACE_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(NeurocadeError, match="denied") if kept == b"old" else nullcontext():
        write_atomically(path, b"new")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: kept}


def test_the_names_that_windows_keeps_for_devices():
    names = ["NUL", "com1", "Aux.v2", "con .txt", "lpt²", "console", "my.nul", "com10"]
    assert list(filter(files.is_device, names)) == names[:5]


def test_a_users_levels_are_listed_but_cannot_replace_a_shipped_one(scratch_home):
    folder = scratch_home / "levels" / "pacman"
    folder.mkdir(parents=True)
    for name in ("mine.txt", "theirs.LAY", "classic.txt", "notes.md"):
        (folder / name).write_text("#P.#")
    assert {name for name, path in level_files("pacman").items() if path.parent == folder} == {
        "mine",
        "theirs",
    }
    assert (load_maze("mine").width, load_maze("classic").width) == (4, 28)


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ("clasic", "Try: classic"),
        ("", "No pacman level"),
        pytest.param("x" * 5000, "No pacman level", id="long"),
        ("nowhere/maze.txt", "cannot be read"),
        ("a\0.txt", "not a file name"),
    ],
)
def test_a_level_that_is_not_there(level, message):
    with pytest.raises(NeurocadeError, match=message):
        load_maze(level)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("#P.#".encode("utf-16"), "line 1, column 1: not UTF-8"),
        ("####\n#Pé#".encode("cp1252"), "line 2, column 3: not UTF-8"),
        pytest.param(b"#" * 100_000, "larger than the limit of 64 KB", id="size"),
    ],
)
def test_a_file_that_is_no_level_text(tmp_path, data, message):
    (tmp_path / "maze.txt").write_bytes(data)
    with pytest.raises(NeurocadeError, match=message):
        load_maze(str(tmp_path / "maze.txt"))
