"""Whatever a name holds, it is shown as text and leads to no other folder."""

import csv
import shutil
import sys
from datetime import date

import pytest

from neurocade.ai.study.report import _plain
from neurocade.game.core.paths import BUNDLED, LEVELS
from neurocade.game.core.text import escaped
from neurocade.game.recording.file import decode, save_recording
from neurocade.game.ui.graphics import lettering
from neurocade.game.ui.graphics.assets import TEXT
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.replay.viewer import OpeningRecording
from neurocade.game.ui.system.history import ScoreEntry, Table
from tests.fuzz.recordings import DUEL, opened, sealed

NAMES = ["[red]a[", "<b>{0}%s", "=1+1", "@SUM(A1)", "$x^$", "a\x1b[2J\nb", "\u0301", "👻", "\udcff"]
any_file_name = pytest.mark.skipif(sys.platform != "linux", reason="others forbid such file names")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a\x1b[2J\n\udcff\u202e", r"a\x1b[2J\n\udcff\u202e"),
        *((name, name) for name in ["é 迷路", "👨\u200d💻", "a\N{NO-BREAK SPACE}b"]),
    ],
)
def test_only_what_cannot_be_shown_is_spelt_out(name, shown):
    assert escaped(name) == shown


@pytest.mark.parametrize(
    ("name", "written"),
    [("<b>|*x*", r"\<b\>\|\*x\*"), ("1. [a](b)", r"1\. [a]\(b)"), ("- a\n# b", r"\- a \# b")],
)
def test_a_name_in_a_report_is_no_markup(name, written):
    assert _plain(name) == written


@any_file_name
def test_agents_names_in_a_table_a_sheet_and_the_names_of_recordings(cli, scratch_home, tmp_path):
    for name in NAMES:
        shutil.copy(BUNDLED / "snake" / "neat.safetensors", scratch_home / f"{name}.safetensors")
    sheet, folder = tmp_path / "marks.csv", tmp_path / "games"
    flags = ["--games", 1, "--size", "4x4", "--csv", sheet, "--record", folder]
    result = cli("eval", "snake", *NAMES, *flags)
    assert result.status == 0 and "\x1b" not in result.out + result.err
    assert all(escaped(name) in result.out for name in NAMES)
    cells = [row[0] for row in csv.reader(sheet.read_text("utf-8-sig").splitlines())]
    assert cells[1:-1] == ["'" * (name[0] in "=@") + escaped(name) for name in NAMES]
    assert set(tmp_path.rglob("*")) == {sheet, folder, *folder.glob("snake-*.replay")}


@pytest.mark.parametrize("name", ["..", "../up", "a/../../up", "/up", "..\\up", "C:up", "~", "nul"])
def test_a_runs_name_cannot_lead_out_of_the_saves_folder(cli, scratch_home, name):
    result = cli("train", "snake", "--algo", "neat", "--name", name)
    assert result.status == 2 and "--name" in result.err
    assert not list(scratch_home.iterdir())


@pytest.mark.parametrize(
    "name", [*NAMES, "", "\0", "\ufe0f", "W" * 5000], ids=lambda n: ascii(n[:9])
)
def test_the_window_can_draw_any_name(name):
    assert lettering.text(name, 20, width=200).width <= 200
    assert lettering.paragraph(name, 20, TEXT, 200).width <= 200
    assert lettering.neon(name[:100], 20, TEXT, 200).width <= 260


@any_file_name
def test_names_from_files_in_the_window(arcade, scratch_home):
    player, (summary, actions) = arcade(), opened(DUEL)
    for name in NAMES:
        shutil.copy(LEVELS / "snake" / "rooms.txt", level := scratch_home / f"{name}.txt")
        shutil.copy(BUNDLED / "snake" / "neat.safetensors", scratch_home / f"{name}.safetensors")
        player.app.preferences.use({"snake.level": str(level)})
        player.start("snake", name).wait(0.05)
        course = player.live.match.course
        assert (course.level.name, player.live.match.drivers["player"]) == (name, name)
        entry = ScoreEntry(
            table=Table.of(course), score=1, initials="<b>", agents=(), day=date.today()
        )
        player.app.scores.add(entry)
        player.app.go_home(HighScores(player.app))
        player.wait(0.05)
    summary["settings"]["level"], summary["stints"][0][2] = "../../<b>", "../=x\0"
    save_recording(decode(sealed(summary, actions), "file"), path := scratch_home / "\udcff.replay")
    player.app.push(OpeningRecording(player.app, path))
    player.settle()
    player.wait(0.05)
    assert player.scene.path == path
