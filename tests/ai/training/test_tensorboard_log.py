import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from neurocade.ai.agents.user_agents import delete
from neurocade.ai.training.curves import curve, read_metrics
from neurocade.game.core.paths import runs_folder

SMALL = ("neat.population=10", "neat.validate_every=1", "validation.snake=[{games: 2, level: 6x6}]")


def test_the_log_has_each_row_once_whenever_it_was_switched_on(cli):
    settings = [word for setting in SMALL for word in ("--set", setting)]
    start = "snake", "--algo", "neat", "--size", "6x6", "--name", "logged", *settings
    assert cli("train", *start, "--generations", 1).status == 0
    folder = runs_folder() / "logged"
    assert not list(folder.glob("events*"))
    for limit in (2, 3):
        assert cli("train", "--resume", folder, "--generations", limit, "--tensorboard").status == 0
    logged = EventAccumulator(str(folder)).Reload()
    for name in ("validation", "fitness"):
        steps, values = curve(read_metrics(folder), "steps", name)
        assert [event.step for event in logged.Scalars(name)] == steps and len(steps) >= 3
        assert [event.value for event in logged.Scalars(name)] == pytest.approx(values, abs=1e-4)
    delete(folder)
    assert not folder.exists()
