"""Where shipped data, the user's data and the compile cache live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
INSTALLED = (_PACKAGE / "_data").is_dir()
SOURCES = _PACKAGE.parent
DATA = _PACKAGE / "_data" if INSTALLED else SOURCES
ASSETS = DATA / "assets"
LEVELS = DATA / "levels"
BUNDLED = DATA / "saves" / "bundled"
DEFAULT_CONFIG = DATA / "config.yaml"


def saves_folder() -> Path:
    """The user's folder. It need not exist yet."""
    if home := os.environ.get("NEUROCADE_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path("neurocade", False) if INSTALLED else DATA / "saves"


def cache_folder() -> Path:
    if folder := os.environ.get("NEUROCADE_CACHE"):
        return Path(folder).expanduser()
    return platformdirs.user_cache_path("neurocade", False)
