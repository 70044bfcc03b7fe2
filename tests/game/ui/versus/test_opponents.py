"""The opponents' screen, the player's own opponents, and the menus that lead there."""

import json
import shutil
import socket

import pytest

from neurocade.game.core.paths import BUNDLED, SOURCES
from neurocade.game.ui.graphics.faces import portrait
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.menus.files import FileList
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.history import Table
from neurocade.game.ui.system.record import Ladder, all_ladders
from neurocade.game.ui.versus.rated import standard_course
from neurocade.game.ui.widgets.dialogs import Consent
from tests.game.ui.versus.steps import NAMES, SNAKE, begin_round, labels, results, versus


def test_the_main_menu_has_at_most_nine_buttons_and_versus_is_as_large_as_a_game(arcade):
    player = arcade(whole=True).start("snake")
    begin_round(player)
    player.app.go_home()
    places = {row.label: place for row, place in player.scene.visible_rows()}
    assert "Continue" in places and len(places) == 9
    assert places["Versus"].size == places["Snake"].size


@pytest.mark.parametrize("ladder", all_ladders(), ids=lambda ladder: ladder.title)
def test_every_opponent_has_a_face_of_its_own(ladder):
    head = game_ui(ladder.game).heads[ladder.seat]
    faces = [portrait(head, each.face, 32) for each in ladder.opponents.values()]
    assert len({face.get_buffer().raw for face in faces}) == 8


def test_each_kind_of_game_remembers_its_own_opponent(arcade):
    player = arcade()
    player.click("Versus")
    for ladder, difficulty in zip(all_ladders(), ("hard", "casual", "expert"), strict=True):
        player.click(ladder.title)
        player.click(ladder.name_of(difficulty))
    player, chosen = arcade(), []
    player.choose("Versus")
    assert player.scene.ladder == SNAKE
    for ladder in all_ladders():
        player.choose(ladder.title)
        chosen.append(player.scene.chosen)
    assert chosen == ["hard", "casual", "expert"]
    assert versus(arcade, "window.opponent=medium").scene.chosen == "medium"


def test_wins_and_scores_against_the_old_three_stay_apart(arcade, scratch_home, monkeypatch):
    shutil.copy(SOURCES / "tests" / "samples" / "goals" / "progress.json", scratch_home)
    player, written, write = versus(arcade, tab="Pac-Man"), [], Pen.write
    monkeypatch.setattr(
        Pen, "write", lambda *given, **named: written.append(given[1]) or write(*given, **named)
    )
    easy = Ladder("pacman").opponents["easy"]
    player.choose(easy.name)
    assert {"Against the old Easy: 1 won", "You: not played yet"} < set(written)
    table = Table.of(standard_course(Ladder("pacman"), "easy"), ["easy"])
    assert table.settings.endswith(f"against {easy.name} (easy)")


def test_match_me_picks_the_opponent_nearest_to_the_rating(arcade, scratch_home):
    ladders = {"snake": {"rival": {"rating": SNAKE.opponents["tough"].rating + 10}}}
    (scratch_home / "record.json").write_text(json.dumps({"version": 1, "ladders": ladders}))
    player = versus(arcade)
    player.choose(NAMES["novice"])
    player.choose("Match me")
    assert player.scene.rows()[player.scene.focus].label == f"Play {NAMES['tough']}"


def test_a_file_is_found_in_the_picker_and_counts_without_a_rating(arcade, tmp_path, monkeypatch):
    (tmp_path / "work" / "bots").mkdir(parents=True)
    (tmp_path / "work" / "bots" / "notes.txt").touch()
    mine = tmp_path / "work" / "bots" / "mine.safetensors"
    shutil.copy(BUNDLED / "snake" / "duel-neat.safetensors", mine)
    monkeypatch.chdir(tmp_path / "work")
    player = versus(arcade)
    for label in ("Add your own", "Open a file…", "bots"):
        player.choose(label)
        player.settle()
    assert labels(player)[2:] == [mine.name]
    for label in (mine.name, "Play mine"):
        player.choose(label)
        player.settle()
    begin_round(player)
    player.press("r", "down", "return")
    record = player.app.record.on(SNAKE)
    assert results(player, str(mine)) == (0, 1) and record.rated.losses == 0
    assert player.app.preferences.window.rival["snake"] == ""


@pytest.mark.parametrize("typed", ["{}", '"{}"', " '{}' "])
def test_a_path_may_be_pasted_with_quotes(arcade, tmp_path, typed):
    (bot := tmp_path / "my bot.py").touch()
    player, chosen = arcade(), []
    player.app.push(FileList(player.app, [".py"], chosen.append))
    player.press("return")
    player.scene.words = "nowhere.py"
    player.press("return")
    assert "no such file" in player.scene.problem
    player.scene.words = typed.format(bot)
    player.press("return")
    assert chosen == [str(bot)] and len(player.app.scenes) == 1


def test_a_stored_plug_in_or_address_is_not_used_unasked(arcade, tmp_path):
    (bot := tmp_path / "bot.py").write_text("open(__file__ + '.ran', 'w').close()\n")
    server = socket.create_server(("127.0.0.1", 0))
    server.setblocking(False)
    for guest in (str(bot), f"http://127.0.0.1:{server.getsockname()[1]}"):
        arcade().app.record.choose(SNAKE, guest)
        player = versus(arcade)
        player.choose(f"Play {SNAKE.name_of(guest)}")
        assert isinstance(player.scene, Consent)
        player.press("return")
        player.settle()
        assert player.scene.chosen == guest and not (tmp_path / "bot.py.ran").exists()
    with server, pytest.raises(BlockingIOError):
        server.accept()


def test_an_agent_that_does_not_load_is_not_added(arcade, tmp_path):
    (torn := tmp_path / "torn.safetensors").write_bytes(b"torn")
    player = versus(arcade)
    player.drop(torn)
    assert "torn" in player.notices[0] and player.app.record.on(SNAKE).guests == {}


def test_every_one_of_many_guests_can_be_reached_and_removed(arcade):
    player, guests = versus(arcade), {f"bot{number}" for number in range(5)}
    for guest in sorted(guests):
        player.app.record.choose(SNAKE, guest)
    seen = set()
    for _ in range(3):
        seen |= set(labels(player))
        player.choose("3 more")
    assert guests < seen
    player.choose("Remove")
    assert set(player.app.record.on(SNAKE).guests) == guests - {"bot4"}
