from neurocade.game.controller import RandomController
from neurocade.game.match import Match
from neurocade.game.recording.file import record, save_recording
from neurocade.game.recording.library import LATEST, Library, Slot, saved_game
from tests.game.recording.games import course_of, play


def store(library, seed, saved=False):
    slot = Slot(library.new_path("snake"))
    library.store(record(play(Match(course_of("snake"), seed, RandomController()), 2), saved), slot)
    return slot.path


def test_the_last_fifty_stay_with_the_kept_the_saved_the_renamed_and_the_unreadable():
    library = Library()
    library.mark(store(library, 100), kept=True)
    store(library, 101, saved=True)
    store(library, 102).rename(library.folder / "my best.replay")
    damaged = store(library, 103)
    damaged.write_bytes(damaged.read_bytes()[:-1])
    for seed in range(LATEST + 2):
        store(library, seed)
    *sound, last = library.entries()
    assert [entry.summary.seed for entry in sound] == [*range(LATEST + 1, 1, -1), 102, 101, 100]
    assert (last.path, last.summary) == (damaged, None)
    assert saved_game(sound).summary.seed == 101


def test_keeping_a_file_from_elsewhere_copies_it_and_replaces_nothing(tmp_path):
    library = Library()
    ours = library.mark(store(library, 1), kept=True)
    theirs = tmp_path / ours.name
    save_recording(record(Match(course_of("snake"), 2, RandomController())), theirs)
    assert library.is_kept(library.mark(theirs, kept=True))
    assert theirs.exists()
    assert [entry.summary.seed for entry in library.entries()] == [2, 1]
