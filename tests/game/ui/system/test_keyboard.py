"""Keyboard layouts: steering goes by place, and every action has a key that its hint shows."""

import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurocade.game.core.config import default_config
from neurocade.game.core.paths import SOURCES, saves_folder
from neurocade.game.ui.system.keyboard import ACTIONS, AT, Keyboard, check_bindings, rebound
from tests.desktop import new_desktop

US = "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./"
LAYOUTS = {
    "us": US,
    "fr": ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "ru": "-=йцукенгшщзхъфывапролджэячсмитьбю.",
    "dvorak": "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "colemak": "-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
}
USUAL = default_config().tree["window"]["keys"]
BY_PLACE = {"w": "up", "a": "left", "s": "down", "d": "right", "z": "rewind", "x": "step"}
BY_CHARACTER = {"c": "agents", "g": "rival_ai", "h": "rival_agents", "b": "brain", "p": "pause"}
HINTED = ("up", "left", "down", "right", "rewind", "step", "pause", "mute", "slower", "faster")


def keyboard(layout):
    return Keyboard({AT + us: own for us, own in zip(US, LAYOUTS[layout], strict=True)})


def on(layout, player):
    player.app.inputs.use_keyboard(keyboard(layout))
    return lambda places: [player.app.inputs.action_for(AT + us) for us in places]


@pytest.fixture(scope="module")
def tours(tmp_path_factory):
    """One window, whose layout changes while it is open."""
    command = [sys.executable, "-m", "tests.game.ui.typist", "us", "fr", "de", "ru"]
    with new_desktop("setxkbmap") as desktop:
        desktop["NEUROCADE_HOME"] = str(tmp_path_factory.mktemp("home"))
        printed = subprocess.check_output(command, env=desktop, cwd=SOURCES, timeout=300)
    return json.loads(printed.splitlines()[-1])


@pytest.mark.parametrize(
    ("layout", "others", "hints", "initials", "at_q"),
    [
        ("us", "m-=", "WASDZXPM-+", "WQ-", "Q"),
        ("fr", ";-=", "ZQSDWXPM)+", "ZA-", "A"),
        ("de", "m/]", "WASDYXPM-+", "WQ-", "Q"),
        ("ru", "m-=", "ЦФЫВЯЧЗЬ-+", "WQ-", "Й"),
    ],
)
def test_real_keys_work_on_every_screen(tours, layout, others, hints, initials, at_q):
    seen = tours[layout]
    wanted = dict(zip(others + "r", ("mute", "slower", "faster", "restart"), strict=True))
    assert (BY_PLACE | BY_CHARACTER | wanted).items() <= seen["actions"].items()
    assert "".join(seen["hints"][action] for action in HINTED) == hints
    assert seen["initials"] == initials
    assert seen["rebound"] == [at_q, "pause"]
    assert seen["editor"] == [1, True, False]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_steering_keeps_its_place_and_no_action_is_left_without_a_key(layout):
    keys = keyboard(layout).resolve(USUAL)
    assert all(keys[AT + us] == AT + us for us in BY_PLACE)
    assert len(set(keys.values())) == len(keys)
    for names in USUAL.values():
        assert any(name in keys for name in names if name not in ("[-]", "[+]"))


def test_stored_letters_stay_letters(arcade):
    saves_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(SOURCES / "tests/samples/saves/settings.json", saves_folder())
    player = arcade()
    assert on("fr", player)("zqw") == ["up", "left", "rewind"]
    assert on("ru", player)("waz") == ["up", "left", "rewind"]


def test_a_users_own_character_wins_over_a_place(arcade):
    player = arcade("window.keys.mute=[q]", "window.keys.pause=[ц]")
    assert on("fr", player)("aq") == ["mute", "left"]
    assert on("ru", player)("w") == ["pause"]


@given(
    st.sampled_from(list(LAYOUTS)),
    st.sampled_from(["m", "w", "q"]),
    st.lists(st.tuples(st.sampled_from(list(ACTIONS)), st.sampled_from(US)), max_size=8),
)
def test_a_rebound_action_gets_the_very_key_that_was_pressed(layout, mute, changes):
    board, bindings = keyboard(layout), USUAL | {"mute": [mute]}
    for action, us in changes:
        bindings = check_bindings(rebound(bindings, board.resolve(bindings), action, AT + us))
        assert AT + us in map(board.resolve(bindings).get, bindings[action])
