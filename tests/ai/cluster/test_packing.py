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


def test_a_plugin_takes_only_the_files_that_it_imports_or_names(tmp_path):
    strings = ["data", "w.npy", "", ".", "..", "../above.txt", ".hidden", "x" * 999, "\0"]
    taken = {
        "mine.py": f"import near, game\nfrom kit.part import x\n{[*strings, str(tmp_path)]!r}",
        "near.py": "import far, mine",
        "far.py": "def (",
        "kit/part.py": "'table.csv'",
        "kit/table.csv": "1",
        "data/w.npy": "2",
    }
    left = ["other.py", "notes.txt", "data/diary.txt", ".hidden", "../above.txt", "game/rules.py"]
    folder = write(tmp_path / "own", taken | dict.fromkeys(left, "private"))
    gathered = plugin_files.gather(read_source(str(folder / "mine.py")))
    assert gathered == {name: text.encode() for name, text in taken.items()}


def test_too_much_luggage_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(plugin_files, "MAX_LUGGAGE_BYTES", 10)
    write(tmp_path, {"mine.py": "'a.bin', 'b.bin'", "a.bin": "123456", "b.bin": "123456"})
    with pytest.raises(NeurocadeError, match=r"with b\.bin, .* too much to send"):
        plugin_files.gather(read_source(str(tmp_path / "mine.py")))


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
