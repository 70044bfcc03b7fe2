"""pyproject.toml gives ranges, requirements.txt the tested pins, and CI uses the pins."""

import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from neurocade.game.core.paths import SOURCES


def lines_of(file):
    return (SOURCES / file).read_text(encoding="utf-8").splitlines()


def parsed(lines):
    """Pairs of a package and its versions. A package may have a pin for each Python."""
    found = [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
    return [(canonicalize_name(each.name), each.specifier) for each in found]


PROJECT = tomllib.loads("\n".join(lines_of("pyproject.toml")))["project"]
EXTRAS = dict(PROJECT["optional-dependencies"])
DEV_PINS = parsed(EXTRAS.pop("dev"))
PINS = parsed(lines_of("requirements.txt"))
REQUIRED = dict(parsed(PROJECT["dependencies"]))
RANGES = REQUIRED | dict(parsed(line for extra in EXTRAS.values() for line in extra))


def test_every_dependency_has_a_pin_and_every_pin_lies_in_its_range():
    assert dict(PINS).keys() == REQUIRED.keys()
    for name, (pin,) in PINS + DEV_PINS:
        assert pin.operator == "==", name
        assert name not in RANGES or pin.version in RANGES[name], name


def test_every_range_has_a_lower_end_and_none_is_a_pin():
    for name, versions in RANGES.items():
        assert {each.operator for each in versions} - {"<", "!="} == {">="}, name


def test_the_readme_installs_the_pins_and_ci_runs_its_test_command():
    play, test = [line for line in lines_of("README.md") if line.startswith("python3 -m venv")]
    assert "pip install -r requirements.txt " in play and "pip install -r requirements.txt " in test
    assert test.replace(" && ", "\n") in "\n".join(lines_of(".ci/run"))
