"""Compares a result with what a release gave, which is kept in expected/TOPIC.yaml.

To record a new case, run it once on a checkout of the release:

    RECORD_RELEASED=1 PYTHONPATH=CHECKOUT pytest -o "pythonpath=CHECKOUT ." TEST

A case that is already recorded is never written again.
"""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import yaml

EXPECTED = Path(__file__).resolve().parent / "expected"
CHECKSUM_TOLERANCE = 1e-3
FIGURE_TOLERANCE = 1e-6


def digest(values):
    """Of whole numbers and text, which are the same on every computer."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def checksum(values):
    """Of floats, whose last bits differ between processors, so that no hash of them would hold.

    Each has a weight of its own, 0.5 to 1 in size: one that changes by 0.002 moves the sum by
    CHECKSUM_TOLERANCE, and rounding errors cancel out.
    """
    values = np.asarray(values, np.float64).ravel()
    noise = np.frombuffer(hashlib.shake_128(b"weights").digest(len(values)), np.int8) + 0.5
    return {"checksum": round(float(np.sum(values * (np.sign(noise) / 2 + noise / 256))), 5)}


@cache
def recorded(topic):
    return yaml.safe_load((EXPECTED / f"{topic}.yaml").read_text(encoding="utf-8"))


def assert_as_released(topic, case, found):
    """A dict may have gained keys since the release. All else must be the same."""
    found = json.loads(json.dumps(found))
    if os.environ.get("RECORD_RELEASED"):
        _record(topic, case, found)
    _compare(found, recorded(topic)[case], case)


def _record(topic, case, found):
    path = EXPECTED / f"{topic}.yaml"
    if not path.exists() or case not in recorded(topic):
        cases = (recorded(topic) if path.exists() else {}) | {case: found}
        text = yaml.safe_dump(cases, default_flow_style=None, sort_keys=False, width=96)
        path.write_text(text, encoding="utf-8")
        recorded.cache_clear()


def _compare(found, expected, place):
    message = f"{place}: {found!r}, but the release gave {expected!r}"
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in found, f"{place}: {key} is missing"
            _compare(found[key], value, f"{place} > {key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), message
        for index, value in enumerate(expected):
            _compare(found[index], value, f"{place} > {index}")
    elif isinstance(expected, float):
        tolerance = CHECKSUM_TOLERANCE if place.endswith("checksum") else FIGURE_TOLERANCE
        assert found == pytest.approx(expected, abs=tolerance, rel=1e-7), message
    else:
        assert found == expected, message
