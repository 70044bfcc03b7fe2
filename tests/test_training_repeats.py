"""Short seeded runs end with the very weights that release 0.1.0 gave.

They were recorded on x86-64 Linux with torch 2.13 and numpy 2.4. Gradient descent magnifies
rounding, so another processor or torch may differ: there, record them again from the release.
"""

import csv
import hashlib

import pytest
import yaml
from safetensors.numpy import load_file

from tests.released.commands import FILES, agent_copy, run
from tests.released.recorded import assert_as_released

pytestmark = pytest.mark.slow

SEATS = {
    "pacman": "pacman",
    "snake": "snake",
    "ghosts": "pacman --seat rival",
    "duel": "snake --seat rival",
}
Q_LEARNING = {"replay": 2000, "batch": 32, "steps_per_update": 50, "exploration_steps": 2000}
SMALL = {
    "neat": ("--generations 4", {"population": 20, "validate_every": 2}),
    "hyperneat": ("--generations 3", {"population": 12}),
    "dqn": ("--steps 5000", Q_LEARNING),
    "cnn": ("--steps 2000", Q_LEARNING),
    "codeepneat": (
        "--generations 2",
        {"assemblies": 3, "updates": 4, "final_updates": 4, "examples": 300, "steps": 1500}
        | {"champion": Q_LEARNING},
    ),
    "ppo": ("--steps 2000", {}),
    "starter": ("--steps 1000", {"replay": 2000, "target_every": 200, "exploration_steps": 500}),
}
CASES = {
    **{f"{algo} {game}": "" for algo in SMALL if algo != "starter" for game in ("pacman", "snake")},
    **{f"{algo} {role}": "" for algo in ("neat", "dqn") for role in ("ghosts", "duel")},
    "starter snake": "",
    "dqn snake basic": "--senses basic",
    "dqn snake plain": "--set dqn.double=false --set dqn.dueling=false --set dqn.prioritized=false",
    "dqn snake with own senses": "--senses own_senses.py --steps 1000",
    "neat snake without room": "--set senses.without=[room]",
}


def lessons_for(role):
    """Opponents are copies, as the shipped agents may be trained again."""
    pacman, duellist = str(agent_copy("pacman", "neat")), str(agent_copy("snake", "duel-neat"))
    first, second = {
        "pacman": ({"level": "classic", "board": 5, "lives": 1}, {"level": "random"}),
        "snake": ({"level": "8x8"}, {"level": "10x10", "wrap": True, "late": 0.3}),
        "ghosts": ({"opponent": pacman}, {"opponent": pacman, "level": "garden"}),
        "duel": ({"opponent": duellist, "level": "8x8"}, {"opponent": "self", "level": "10x10"}),
    }[role]
    return [first | {"games": 2, "moves": 150}, second | {"moves": 100}]


def short_config(algo, role):
    """The release's defaults, which may have changed since, and what makes the run short."""
    released = yaml.safe_load((FILES / "config.yaml").read_text(encoding="utf-8"))[algo]
    lessons = lessons_for(role)
    syllabus = {"curriculum": lessons[:1] if algo in ("ppo", "starter") else lessons}
    if algo == "codeepneat":
        syllabus["trial"] = lessons[:1]
    changes = SMALL[algo][1] | {role: syllabus}
    for key, value in changes.items():
        released[key] = released[key] | value if isinstance(value, dict) else value
    measure = "minus_progress" if role == "ghosts" else "progress"
    return {
        algo: released,
        "validation": {role: [lessons[0] | {"measure": measure}]},
        "self_play": {"every": 1000, "pool": 3},
    }


@pytest.mark.parametrize("case", CASES)
def test_the_same_weights(case, tmp_path, monkeypatch):
    algo, role = case.split()[:2]
    config, folder = tmp_path / "short.yaml", tmp_path / "run"
    config.write_text(yaml.safe_dump(short_config(algo, role)), encoding="utf-8")
    monkeypatch.chdir(FILES)
    line = f"train {SEATS[role]} --algo {algo} --seed 7 --device cpu {SMALL[algo][0]} {CASES[case]}"
    run(line, "--config", config, "--out", folder)
    with (folder / "metrics.csv").open(encoding="utf-8") as file:
        *_, last = csv.DictReader(file)
    found = {column: float(last[column]) for column in ("steps", "episodes", "validation_progress")}
    found["weights"] = {
        name: hashlib.sha256(array.tobytes()).hexdigest()[:16]
        for name, array in sorted(load_file(folder / "final.safetensors").items())
        if array.size
    }
    assert_as_released("training", case, found)
