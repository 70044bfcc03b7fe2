"""The weights of torch's models and the state of their Adam optimiser, as a checkpoint's arrays."""

from collections.abc import Mapping

import torch

from neurocade.game.core.records import Array

_STATE = ("step", "exp_avg", "exp_avg_sq")

Models = Mapping[str, torch.nn.Module]


def torch_arrays(models: Models, optimiser: torch.optim.Optimizer) -> dict[str, Array]:
    tensors = {
        f"{name}.{key}": weights
        for name, model in models.items()
        for key, weights in model.state_dict().items()
    }
    for n, state in optimiser.state_dict()["state"].items():
        tensors |= {f"adam.{n}.{key}": state[key] for key in _STATE}
    return {key: tensor.numpy(force=True) for key, tensor in tensors.items()}


def restore_torch(
    models: Models, optimiser: torch.optim.Optimizer, arrays: dict[str, Array]
) -> None:
    """Load what `torch_arrays` gave. Before its first update, the optimiser has no state."""
    for name, model in models.items():
        keys = model.state_dict()
        model.load_state_dict({key: torch.tensor(arrays[f"{name}.{key}"]) for key in keys})
    saved = optimiser.state_dict()
    for n, weights in enumerate(optimiser.param_groups[0]["params"]):
        if f"adam.{n}.step" in arrays:
            step, *moments = (torch.tensor(arrays[f"adam.{n}.{key}"]) for key in _STATE)
            fitted = [step.reshape(()), *(moment.view_as(weights) for moment in moments)]
            saved["state"][n] = dict(zip(_STATE, fitted, strict=True))
    optimiser.load_state_dict(saved)
