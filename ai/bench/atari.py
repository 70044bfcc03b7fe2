"""The yardstick: Atari's Pac-Man in the Arcade Learning Environment."""

import random
from importlib import import_module

from neurocade.ai.bench.figure import rate

FRAMES_A_STEP = 4
STEPS = 100


def atari_rate(seconds: float) -> float:
    """Random agent steps a second, at ALE's quickest: no Gymnasium, and no screen is fetched."""
    ale_py, roms = import_module("ale_py"), import_module("ale_py.roms")
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    console, chance = ale_py.ALEInterface(), random.Random(0)
    console.setInt("frame_skip", FRAMES_A_STEP)
    console.loadROM(str(roms.get_rom_path("pacman")))
    actions = console.getMinimalActionSet()

    def play() -> int:
        for _ in range(STEPS):
            console.act(chance.choice(actions))
            if console.game_over():
                console.reset_game()
        return STEPS

    return rate(play, seconds)
