"""The state of torch's Adam optimiser as arrays, for a checkpoint."""

import torch

from neurocade.game.core.records import Array

_STATE = ("step", "exp_avg", "exp_avg_sq")


def adam_arrays(optimiser: torch.optim.Optimizer) -> dict[str, Array]:
    states = optimiser.state_dict()["state"].items()
    return {
        f"adam.{n}.{key}": state[key].numpy(force=True) for n, state in states for key in _STATE
    }


def restore_adam(optimiser: torch.optim.Optimizer, arrays: dict[str, Array]) -> None:
    """Before the first update there is no state, and nothing is restored."""
    saved = optimiser.state_dict()
    for n, weights in enumerate(optimiser.param_groups[0]["params"]):
        if f"adam.{n}.step" in arrays:
            step, *moments = (torch.tensor(arrays[f"adam.{n}.{key}"]) for key in _STATE)
            fitted = [step.reshape(()), *(moment.view_as(weights) for moment in moments)]
            saved["state"][n] = dict(zip(_STATE, fitted, strict=True))
    optimiser.load_state_dict(saved)
