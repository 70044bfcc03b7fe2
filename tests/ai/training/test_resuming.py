"""A resumed run plays the levels, the rules and the senses that it began with."""

import json
from dataclasses import replace

import pytest

from neurocade.ai.agents.run_files import RECORD
from neurocade.ai.snake import spec as snake_ai
from neurocade.ai.training.curriculum import Lesson
from neurocade.ai.training.run import Run, require_same_levels
from neurocade.ai.training.run_folder import Limits, read_record
from neurocade.game.core.errors import NeurocadeError
from tests.ai.training.runs import TINY, contents, finish, start

FIELD = "########\n" + "#......#\n" * 4 + "#...P..#\n########\n"
EDITED = FIELD.replace("#......#", "#.....##", 1)


def begin(folder, *changes):
    finish(start(folder, "neat", *TINY, *changes, generations=1))


def edit_record(folder, edit):
    record = json.loads((folder / RECORD).read_text())
    edit(record)
    (folder / RECORD).write_text(json.dumps(record))


@pytest.mark.parametrize(
    "setting",
    [
        "snake.level={}",
        "neat.snake.curriculum=[{{level: '{}', moves: 60}}]",
        "validation.snake=[{{level: '{}', moves: 60}}]",
    ],
)
def test_an_edited_level_stops_a_resume_until_it_is_put_back(tmp_path, setting):
    level, folder = tmp_path / "field.txt", tmp_path / "run"
    level.write_text(FIELD)
    begin(folder, setting.format(level))
    before = contents(folder)
    level.write_text(EDITED)
    for use in (Run.resume, require_same_levels):
        with pytest.raises(NeurocadeError, match=r"field\.txt has changed.*Put it back"):
            use(folder)
    assert contents(folder) == before
    level.write_text(FIELD, encoding="utf-8-sig", newline="\r\n")
    assert finish(Run.resume(folder, Limits(generations=2))).info.budget.generations == 2


def test_a_run_without_digests_resumes_and_gains_them(tmp_path):
    begin(tmp_path)
    levels = read_record(tmp_path).levels
    edit_record(tmp_path, lambda record: record.pop("levels"))
    finish(Run.resume(tmp_path, Limits(generations=2)))
    assert read_record(tmp_path).levels == levels and list(levels) == ["6x6"]


def test_a_run_keeps_its_senses_when_a_newer_version_exists(tmp_path, monkeypatch):
    begin(tmp_path / "old")
    senses = snake_ai.SPEC.senses
    newer = snake_ai.SPEC._replace(senses=(*senses, replace(senses[0], version=3)))
    monkeypatch.setattr(snake_ai, "SPEC", newer)
    played, real = set(), Lesson.start

    def noting(lesson, *arguments):
        setup = real(lesson, *arguments)
        played.add(lesson.senses.version)
        return setup

    monkeypatch.setattr(Lesson, "start", noting)
    info = finish(Run.resume(tmp_path / "old", Limits(generations=2))).info
    assert played == {info.senses_version} == {2}
    begin(tmp_path / "new")
    assert played == {2, 3}


@pytest.mark.parametrize("part", ["rules", "senses"])
def test_a_run_from_a_newer_version_is_refused(tmp_path, part):
    begin(tmp_path)
    edit_record(tmp_path, lambda record: record["versions"].update({part: 99}))
    with pytest.raises(NeurocadeError, match="made by a newer Neurocade"):
        Run.resume(tmp_path)
