"""What to say when a package is missing.

The command names the packages and this very Python. So it is right in any folder, for a checkout
as for an installed copy, and whether or not the virtual environment is activated.
"""

import sys

from neurocade.game.core.text import quoted

EXTRAS = {
    "battlesnake": ["aiohttp>=3.13,<4"],
    "bench": ["ale-py>=0.12"],
    "cluster": ["dask[distributed]>=2025.1"],
    "onnx": ["onnx>=1.17", "onnxruntime>=1.20"],
    "pettingzoo": ["pettingzoo>=1.25,<2"],
    "sb3": ["stable-baselines3>=2.8,<3", "tensorboard>=2.20"],
}
REQUIRED = {  # the required packages that learners train with
    "neat-python": ["neat-python>=2.0,<2.1"],
    "numba": ["numba>=0.68.1,<0.69"],
    "torch": ["torch>=2.8,<3"],
}


def needs(name: str) -> str:
    """Returns the end of a sentence, and a hint. `name` is an extra or a required package."""
    command = quoted([sys.executable, "-m", "pip", "install", *(EXTRAS | REQUIRED)[name]])
    return f"needs {f'the `{name}` extra' if name in EXTRAS else name}. Run: {command}"
