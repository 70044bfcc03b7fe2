import shlex
import sys
import tomllib

from neurocade.ai.extras import EXTRAS, REQUIRED, needs
from neurocade.ai.learners.registry import LEARNERS
from neurocade.game.core.paths import SOURCES


def test_the_cures_name_what_the_project_declares():
    project = tomllib.loads((SOURCES / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["optional-dependencies"]
    assert {extra: ranges for extra, ranges in declared.items() if extra != "dev"} == EXTRAS
    assert all(each in project["dependencies"] for ranges in REQUIRED.values() for each in ranges)
    assert {spec.requires.extra or spec.requires.distribution for spec in LEARNERS.values()} <= {
        *EXTRAS,
        *REQUIRED,
    }


def test_the_cure_runs_this_python_wherever_it_is(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my é folder/python")
    cause, command = needs("cluster").split(" Run: ")
    assert cause == "needs the `cluster` extra."
    assert shlex.split(command) == [sys.executable, "-m", "pip", "install", *EXTRAS["cluster"]]
