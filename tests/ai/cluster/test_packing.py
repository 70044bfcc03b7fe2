import random
import sys
from pathlib import Path

import pytest

from neurocade.ai.cluster import plugin_files
from neurocade.ai.cluster.fingerprint import fingerprint
from neurocade.ai.cluster.packing import pack, unpack
from neurocade.ai.plugins.source import read_source
from neurocade.ai.spec import find_senses
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of
from neurocade.game.games import GAMES
from neurocade.game.spec import course_from


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize("game", GAMES)
def test_a_course_travels_small_and_is_built_once(game):
    course, senses = course_from(default_config(), game), find_senses(game)
    first, second = (unpack(pack((course, senses, seed))) for seed in (1, 2))
    assert len(pack(course)) < 20_000
    assert bytes_of(first[0].level.layout) == bytes_of(course.level.layout)
    assert first[0].level is second[0].level
    assert first[1] is senses


def test_a_plugin_takes_its_folder_without_hidden_files_caches_or_environments(tmp_path, caplog):
    taken = {"mine.py": "a", "game/rules.py": "b", "kit/table.csv": "1", "data/0/w.npy": "2"}
    left = [".env", ".git/HEAD", "__pycache__/a.pyc", "env/pyvenv.cfg", "env/lib/b.py", "../up.txt"]
    folder = write(tmp_path / "own", taken | dict.fromkeys(left, "private"))
    assert plugin_files.read_folder(folder).files == {n: text.encode() for n, text in taken.items()}
    assert not caplog.text


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "ana"))
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "ana" / "Bureau")
    return write(tmp_path / "ana", {"taxes.txt": "private"})


@pytest.mark.parametrize(
    "place", [".", "..", "Desktop", "Documents", "downloads", "OneDrive/Desktop", "Bureau"]
)
def test_a_plugin_among_personal_files_is_not_sent(home, place):
    write(home / place, {"mine.py": "a", "bot/mine.py": "a", "bot/documents/book.txt": "b"})
    with pytest.raises(NeurocadeError, match="a folder of its own"):
        pack(read_source(str(home / place / "mine.py")))
    assert len(plugin_files.read_folder(home / place / "bot").files) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
def test_a_link_does_not_send_the_home_folder(home, tmp_path):
    (write(tmp_path / "bot", {"mine.py": "a"}) / "link").symlink_to(home)
    for folder in tmp_path / "bot", tmp_path / "bot" / "link":
        with pytest.raises(NeurocadeError, match="personal files"):
            plugin_files.read_folder(folder)


def test_past_the_limit_code_and_near_files_go_first_and_the_rest_is_named_once(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(plugin_files, "MAX_BYTES", 10)
    files = {"kit/part.py": "1234", "w.bin": "12345", "film.mp4": "1" * 11, "old/a.txt": "12"}
    write(tmp_path, files)
    for _ in range(2):
        assert set(plugin_files.read_folder(tmp_path).files) == {"kit/part.py", "w.bin"}
    assert caplog.text.count("the workers do not get film.mp4, old/a.txt, as at most") == 1


def test_a_task_names_its_folder_and_a_worker_asks_for_it_once(tmp_path):
    (tmp_path / "w.bin").write_bytes(weights := random.Random(0).randbytes(100_000))
    packed = pack(read_source(str(write(tmp_path, {"mine.py": "a"}) / "mine.py")))
    assert len(packed) < 1000
    with pytest.raises(plugin_files.MissingFolder) as missing:
        unpack(packed)
    plugin_files.write_copy(plugin_files.folders[missing.value.args[0]])
    copy = Path(unpack(packed).path).parent
    assert copy != tmp_path and (copy / "w.bin").read_bytes() == weights


@pytest.mark.parametrize(
    ("change", "differing"),
    [
        ({"game/rules.py": "a\r\n", "game/ui/menu.py": "b", "ai/screens/chart.py": "b"}, []),
        ({"game/rules.py": "b\n"}, ["Neurocade's rules"]),
        ({"ai/snake/senses/moves.py": "b\n"}, ["Neurocade's senses", "Neurocade's code"]),
        ({"ai/snake/view.py": "b\n"}, ["Neurocade's code"]),
    ],
)
def test_a_fingerprint_changes_only_with_what_decides_results(tmp_path, change, differing):
    files = {"game/rules.py": "a\n", "ai/snake/senses/moves.py": "a\n"}
    one, two = (
        fingerprint(write(tmp_path / "1", files)),
        fingerprint(write(tmp_path / "2", files | change)),
    )
    assert [part for part in one if one[part] != two[part]] == differing
