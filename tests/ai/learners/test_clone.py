"""A clone imitates one player."""

import pytest

from neurocade.ai.learners.clone.recordings import find_play, read_examples
from neurocade.ai.spec import find_role, find_senses
from neurocade.game.core.config import load_config
from neurocade.game.recording.file import load_recording


@pytest.fixture
def record(cli, tmp_path):
    def record(agent, games, size):
        words = "--games", games, "--size", size, "--record", tmp_path
        assert cli("eval", "snake", agent, *words).status == 0

    return record


def play_in(folder, *changes):
    config = load_config(None, changes).updated({"clone.recordings": str(folder)}, "a test")
    return find_play(config, find_role("snake"))


def players_of(play):
    return {name for summary in play.summaries.values() for name in summary.players}


def test_random_is_imitated_only_when_it_is_alone_however_much_it_played(record, tmp_path):
    record("random", 12, "20x20")
    alone = play_in(tmp_path)
    assert players_of(alone) == {"random"}
    record("baseline", 1, "4x4")
    play = play_in(tmp_path)
    assert players_of(play) == {"baseline"} and 0 < play.moves < alone.moves


def test_of_two_agents_it_takes_the_one_with_more_moves_or_the_one_that_is_set(record, tmp_path):
    record("neat", 2, "6x6")
    record("baseline", 1, "4x4")
    play = play_in(tmp_path)
    assert (players_of(play), play.others) == ({"neat"}, ["baseline", "random"])
    assert players_of(play_in(tmp_path, "clone.player=baseline")) == {"baseline"}


def test_only_that_players_moves_become_examples(record, tmp_path):
    record("baseline", 2, "6x6")
    everyones = [load_recording(path) for path in sorted(tmp_path.glob("*.replay"))]
    own = [each for each in everyones if each.summary.players == ["baseline"]]
    found, wanted = (
        read_examples(recordings, find_senses("snake"), ["baseline"], 10_000)
        for recordings in (everyones, own)
    )
    assert len(own) < len(everyones) and found.moves.tolist() == wanted.moves.tolist()
