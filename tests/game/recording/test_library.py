from datetime import datetime, timedelta

import pytest

from neurocade.game.agents import RandomController
from neurocade.game.match import Match
from neurocade.game.recording import library as library_module
from neurocade.game.recording.best import best_game
from neurocade.game.recording.file import Recording, record, save_recording
from neurocade.game.recording.library import EDITOR_TEST, Library, Slot
from tests.game.recording.games import Fidget, course_of, play

ROOM = 3


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(library_module, "LATEST", ROOM)
    monkeypatch.setattr(library_module, "LATEST_PRACTICE", ROOM)


def game(seed, driver=RandomController, rival=None, ticks=2, **how):
    return record(play(Match(course_of("snake"), seed, driver(), rival=rival), ticks), **how)


def store(library, seed, is_practice=False, high_scores=(), **how):
    slot = Slot(library.new_path("snake"))
    library.store(game(seed, **how), slot, is_practice, high_scores)
    return slot.path


def seeds(entries):
    return [entry.summary.seed for entry in entries if entry.summary]


@pytest.mark.parametrize("is_practice", [False, True])
def test_only_editor_tests_and_the_agents_other_games_roll_over(is_practice):
    library = Library()
    library.mark(store(library, 100, is_practice), kept=True)
    store(library, 101, saved=True)
    store(library, 102, saved=True)
    store(library, 103, is_practice, driver=Fidget)
    store(library, 104, is_practice, rival=Fidget())
    renamed = store(library, 105, is_practice)
    renamed.rename(renamed.with_name("my best.replay"))
    moved = store(library, 106, driver=Fidget)
    moved.rename(renamed.with_name(moved.name))
    high_scores = {store(library, 107, is_practice).name}
    damaged = store(library, 108, is_practice, high_scores)
    damaged.write_bytes(damaged.read_bytes()[:-1])
    store(library, 109, is_practice, high_scores, driver=Fidget, occasion=EDITOR_TEST)
    for seed in range(ROOM + 2):
        store(library, seed, is_practice, high_scores)
    assert sorted(seeds(library.entries())) == [2, 3, 4, *range(100, 108)]
    assert [entry.path for entry in library.entries() if entry.problem] == [damaged]
    assert seeds(library.saved_games(library.entries())) == [102, 101]


def test_what_an_earlier_release_stored_never_rolls_over():
    library = Library()
    for seed in range(ROOM + 2):
        save_recording(game(seed), library.new_path("snake"))
        store(library, 100 + seed)
    assert sorted(seeds(library.entries())) == [0, 1, 2, 3, 4, 102, 103, 104]


def test_games_stay_in_order_when_the_clock_is_set_back(monkeypatch):
    class HourBehind(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - timedelta(hours=1)

    for seed in range(ROOM):
        store(Library(), seed)
    store(Library(), 100, saved=True)
    for module in ("library", "file"):
        monkeypatch.setattr(f"neurocade.game.recording.{module}.datetime", HourBehind)
    for seed in (10, 11):
        store(Library(), seed)
    store(library := Library(), 101, saved=True)
    assert seeds(library.entries()) == [101, 11, 10, 100, 2]


def test_a_continued_game_becomes_the_latest_and_a_renamed_one_keeps_its_name():
    library = Library()
    first, _ = (store(library, seed, saved=True) for seed in (1, 2))
    slot = library.slot_to_continue(first, library.entries()[1].summary)
    library.store(later := game(1, ticks=3, saved=True), slot)
    assert seeds(library.saved_games(library.entries())) == [1, 2]
    mine = slot.path.rename(library.folder / "mine.replay")
    library.store(game(1, ticks=4), library.slot_to_continue(mine, later.summary), True, ())
    lengths = {entry.path == mine: entry.summary.outcome.ticks for entry in library.entries()}
    assert lengths == {True: 4, False: 2} and len(library.entries()) == 2


def test_the_best_game_is_the_persons_own_on_that_course():
    library, course = Library(), course_of("snake")
    for seed, driver, score in (
        (1, Fidget, 5),
        (2, Fidget, 9),
        (3, Fidget, 7),
        (4, RandomController, 50),
    ):
        played = game(seed, driver, ticks=10_000)
        outcome = played.summary.outcome.model_copy(update={"score": score})
        summary = played.summary.model_copy(update={"outcome": outcome})
        save_recording(Recording(summary, played.actions), library.new_path("snake"))
    store(library, 5, driver=Fidget)  # unfinished
    entries = library.entries()
    found = [best_game(entries, course, seed) for seed in (None, 1, 4, 5)]
    assert [best and best.seed for best in found] == [2, 1, None, None]
    assert best_game(entries, course_of("snake", "snake.level=8x8")) is None


def test_keeping_a_file_from_elsewhere_copies_it_and_replaces_nothing(tmp_path):
    library = Library()
    ours = library.mark(store(library, 1), kept=True)
    theirs = tmp_path / ours.name
    save_recording(record(Match(course_of("snake"), 2, RandomController())), theirs)
    assert library.is_kept(library.mark(theirs, kept=True))
    assert theirs.exists()
    assert [entry.summary.seed for entry in library.entries()] == [2, 1]
