"""A real X server, for the tests that press real keys."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

SCREEN_SETTINGS = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")


def without_display():
    return {name: value for name, value in os.environ.items() if name not in SCREEN_SETTINGS}


@contextmanager
def new_desktop(*tools):
    """The environment for a program on a new X server."""
    if missing := [tool for tool in ("Xvfb", "xdotool", *tools) if not shutil.which(tool)]:
        pytest.skip(f"needs {' and '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield without_display() | {"DISPLAY": f":{int(server.stdout.readline())}"}
        finally:
            server.terminate()
