"""The `kernel` decorator: numba, with a cache that cannot go stale.

numba only notices changes to a function's own file, not to the functions and constants that it
takes from other files. So each module caches in a folder named after a hash of its source and of
every project module that it imports, directly or not. Copies of the same sources share it.
"""

import hashlib
import os
import re
import shutil
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from game.linking import Program
from game.paths import SOURCES, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

KEEP_UNUSED_SECONDS = 30 * 24 * 3600

_IMPORT = re.compile(r"^from ((?:game|ai)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_OPTIONS: Any = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_numba_settings: Any = numba.config

if _numba_settings.DISABLE_JIT:  # the dice wrap round on purpose, which plain numpy remarks on
    warnings.filterwarnings("ignore", "overflow", RuntimeWarning, "game.dice")


@cache
def _source(module: str) -> str:
    path = SOURCES.joinpath(*module.split(".")).with_suffix(".py")
    if module.partition(".")[0] not in ("game", "ai"):  # a script or a test with its own kernels
        path = Path(getattr(sys.modules.get(module), "__file__", None) or path)
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def _imports(module: str) -> list[str]:
    """Every name that might be a module: `from a import b` gives both `a` and `a.b`."""
    found = []
    for package, names in _IMPORT.findall(_source(module)):
        found += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    return [name for name in found if _source(name)]


@cache
def cache_of(module: str) -> Path:
    """The folder for the compiled code of a module, given by its dotted name."""
    reached = [module]
    for name in reached:
        reached += [found for found in dict.fromkeys(_imports(name)) if found not in reached]
    digest = hashlib.sha256(f"{numba.__version__} {_numba_settings.BOUNDSCHECK}".encode())
    for name in sorted(reached):
        digest.update(_source(name).encode())
    return cache_folder() / f"{module}-{digest.hexdigest()[:16]}"


@cache
def _claim_cache(module: str) -> Path:
    """Mark a module's folder as in use. A new one clears its forerunners that lie long unused."""
    folder = cache_of(module)
    with suppress(OSError):
        if folder.is_dir():
            os.utime(folder)
        else:
            for old in folder.parent.glob(f"{module}-{'[0-9a-f]' * 16}"):
                if time.time() - old.stat().st_mtime > KEEP_UNUSED_SECONDS:
                    shutil.rmtree(old)
    return folder


class _Locator(caching.UserProvidedCacheLocator):
    """The module's folder or nothing: numba's own second choices could go stale."""

    def __init__(self, function: Any, file: str) -> None:
        self._py_file, self._lineno = file, function.__code__.co_firstlineno
        self._cache_path = str(_claim_cache(function.__module__))

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function, file)

    def ensure_cache_path(self) -> None:
        os.makedirs(self._cache_path, exist_ok=True)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]  # noqa: RUF012


class _Cache(caching.FunctionCache):
    _impl_class = _Storage

    def _guard_against_spurious_io_errors(self) -> Any:
        """A full disk, or another user's files, cost only the time to compile."""
        return suppress(OSError)


def _compile(function: Function, **options: Any) -> Function:
    if _numba_settings.DISABLE_JIT:
        return function
    program: Any = Program(function, {}, _OPTIONS | options)
    program._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Function, program)


def kernel(function: Function) -> Function:
    """Compile on first call. It cannot allocate arrays, which spares all reference counting."""
    return _compile(function, _nrt=False)


def allocating_kernel(function: Function) -> Function:
    """A kernel that may allocate arrays. Other kernels can call it if it returns none."""
    return _compile(function, _nrt=True)
