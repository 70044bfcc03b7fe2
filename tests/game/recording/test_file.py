from contextlib import suppress

import pytest

from neurocade.game.agents import RandomController
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of
from neurocade.game.levels import level_files
from neurocade.game.match import Match
from neurocade.game.pacman.level import parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.recording.file import decode, encode, load_recording, record, save_recording
from tests.fuzz.recordings import DUEL, PACMAN, opened, sealed
from tests.game.recording.games import course_of, eventful_game, play


@pytest.mark.parametrize(("data", "score"), [(PACMAN, 2240), (DUEL, 3)], ids=["pacman", "duel"])
def test_the_samples_of_version_1_still_give_their_scores(data, score):
    timeline = decode(data, "sample").timeline()
    assert timeline.course.score(timeline.state_at(timeline.end)) == score


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_every_shipped_level_comes_back_the_same(game):
    for name in [*level_files(game), "random:9"]:
        course = course_of(game, f"{game}.level={name}")
        copy = record(Match(course, 0, RandomController())).summary.course("file")
        assert (copy.level.name, copy.level.rows) == (name, course.level.rows)
        assert bytes_of(copy.new_state(1)) == bytes_of(course.new_state(1))


@pytest.mark.parametrize("text", ["--.P.--", "--\n.P\n--", "A title\nPoo\n###", "%%%%\n%P.%\n%%%%"])
def test_odd_unsaved_levels_come_back_the_same(text):
    maze = parse_maze(text, "a draft \udcff")
    match = play(Match(PacManCourse(maze), 0, RandomController()), 200)
    copy = decode(encode(record(match)), "file").timeline().course.level
    assert bytes_of(copy.layout) == bytes_of(maze.layout)


def test_every_cut_and_every_changed_byte_is_reported():
    for place in range(len(DUEL)):
        with pytest.raises(NeurocadeError, match="changed or cut short"):
            decode(DUEL[:place], "file")
        with pytest.raises(NeurocadeError):
            decode(DUEL[:place] + bytes([DUEL[place] ^ 1]) + DUEL[place + 1 :], "file")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda summary, _: summary["outcome"].update(score=99_999), "claims a score of 99,999"),
        (lambda summary, _: summary["outcome"].update(ticks=10**8), "its moves give"),
        (lambda summary, _: summary["outcome"].update(ticks=10**9), "damaged .outcome"),
        (lambda summary, _: summary.update(seed=5), "has been changed"),
        (lambda summary, _: summary.update(rules_version=7), "version 7 of the rules"),
        (lambda summary, _: summary.update(rules_version=7, settings={"fog": 1}), "Upgrade"),
        (lambda summary, _: summary.update(game="pacman"), "another game's"),
        (lambda summary, _: summary.update(duel=False), "rival does not fit"),
        (lambda summary, _: summary.update(rows=["...."] * 4), "there is no start"),
        (lambda summary, _: summary["stints"].reverse(), "out of order"),
        (lambda summary, _: summary.update(actions=10**7), "more actions than its ticks allow"),
        (lambda _, actions: actions.pop(), "does not hold"),
        (lambda _, actions: actions.__setitem__(-1, 0x21), "impossible"),  # a third snake
        (lambda _, actions: actions.__setitem__(-1, 0x05), "impossible"),  # a fifth direction
        (lambda _, actions: actions.__setitem__(3, 0xFF), "impossible"),  # after the end
    ],
)
def test_a_forgery_is_named(change, words):
    summary, actions = opened(DUEL)
    change(summary, actions)
    with pytest.raises(NeurocadeError, match=words):
        decode(sealed(summary, actions), "file").timeline()


@pytest.mark.parametrize(
    ("limit", "most"),
    [("MAX_TICKS", 100), ("MAX_ACTIONS", 10), ("MAX_STINTS", 2), ("MAX_STINT_BYTES", 60)],
)
def test_a_game_past_a_limit_is_recorded_as_far_as_it_fits(monkeypatch, limit, most):
    match, states = eventful_game(course_of("pacman"), 3)
    monkeypatch.setattr(f"neurocade.game.recording.file.{limit}", most)
    timeline = decode(encode(record(match)), "file").timeline()
    assert 0 < timeline.end < match.timeline.end
    assert bytes_of(timeline.state_at(timeline.end)) == states[timeline.end]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "cut short"), (b"GIF89a", "a picture"), (b"neurocade recording 2\n", "newer")],
)
def test_a_file_that_cannot_be_read_is_never_replaced(tmp_path, data, words):
    path = tmp_path / "game.replay"
    path.write_bytes(data)
    with pytest.raises(NeurocadeError, match=words):
        save_recording(decode(DUEL, "file"), path)
    assert path.read_bytes() == data


def test_a_recording_outlives_its_level_file(tmp_path):
    level, path = tmp_path / "mine.txt", tmp_path / "game.replay"
    level.write_text("#######\n#P...G#\n#.###.#\n#.....#\n#######\n")
    match, states = eventful_game(course_of("pacman", f"pacman.level={level}"), 3)
    save_recording(record(match), path)
    level.unlink()
    assert bytes_of(load_recording(path).timeline().state_at(10**9)) == states[-1]


def test_a_tick_that_was_interrupted_is_left_out(monkeypatch):
    match = Match(course_of("snake"), 1, RandomController())

    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(match.timeline, "_reach", interrupt)
        match.tick()
    assert decode(encode(record(match)), "file").timeline().end == 0
