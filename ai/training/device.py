"""Where a learner computes its updates. It is no setting of a run, which may resume elsewhere."""

from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.training.learner import find_learner
from neurocade.game.core.errors import NeurocadeError


def device_for(algorithm: str, wanted: str = "auto") -> str:
    """`cpu` or `cuda`. `auto` is a GPU, if the learner can use one and there is one."""
    find_learner(algorithm)
    if wanted != "cpu" and LEARNERS[algorithm].uses_gpu:
        import torch

        if torch.cuda.is_available():
            return "cuda"
    if wanted == "cuda":
        cause = "torch finds no" if LEARNERS[algorithm].uses_gpu else f"{algorithm} uses no"
        raise NeurocadeError(f"--device cuda: {cause} GPU. Use --device cpu or auto.")
    return "cpu"
