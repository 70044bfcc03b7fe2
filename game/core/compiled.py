"""The `kernel` decorator: numba, with a cache that cannot go stale.

numba only notices changes to a function's own file, not to the functions and constants that it
takes from other files. So each module caches in a folder named after a hash of its source and of
every project module that it imports, directly or not. Copies of the same sources share it.

A loop that serves every game is a kernel inside a function, which takes the game's own kernels as
its arguments. Each set of arguments gives a kernel of its own, with its own cache.
"""

import ast
import hashlib
import os
import pickle
import shutil
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from neurocade.game.core.linking import Program
from neurocade.game.core.paths import SOURCES, cache_folder
from neurocade.game.core.python_text import parse_python

Kernel = Callable[..., Any]
Function = TypeVar("Function", bound=Kernel)

KEEP_UNUSED_SECONDS = 30 * 24 * 3600

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_OPTIONS: Any = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_numba_settings: Any = numba.config

if _numba_settings.DISABLE_JIT:
    # The random generator wraps round on purpose, which plain numpy remarks on.
    warnings.filterwarnings("ignore", "overflow", RuntimeWarning, "neurocade.game.core.rng")


@cache
def _source_file(module: str) -> Path | None:
    """None for a name that is no module, or is a library's."""
    top, *parts = module.split(".")
    if top == "neurocade":
        path = SOURCES.joinpath(*parts)
        files = [path.with_suffix(".py"), path / "__init__.py"] if parts else []
    else:  # a script, or a test's own game
        file = Path(getattr(sys.modules.get(module), "__file__", None) or "")
        is_library = top in sys.stdlib_module_names or _LIBRARY_FOLDERS & set(file.parts)
        files = [file] if file.suffix == ".py" and not is_library else []
    return next((file for file in files if file.is_file()), None)


@cache
def _source(module: str) -> bytes:
    file = _source_file(module)
    return file.read_bytes() if file else b""


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but it skips expressions, which are most of a module and hold no import."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


@cache
def _imports(module: str) -> list[str]:
    """The project's modules that this one imports. `from a import b` may mean `a` or `a.b`."""
    file, names = _source_file(module), []
    package = module if file and file.stem == "__init__" else module.rpartition(".")[0]
    for node in _statements(parse_python(_source(module))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names += [base, *(f"{base}.{alias.name}" for alias in node.names)]
    return [name for name in dict.fromkeys(names) if _source_file(name)]


@cache
def cache_of(module: str, *others: str) -> Path:
    """The folder for a module's compiled code, when it is linked with kernels of the `others`."""
    reached = list(dict.fromkeys([module, *others]))
    for name in reached:
        reached += [found for found in _imports(name) if found not in reached]
    digest = hashlib.sha256(f"{numba.__version__} {_numba_settings.BOUNDSCHECK}".encode())
    for name in sorted(reached):
        digest.update(_source(name))
    return cache_folder() / f"{module}-{digest.hexdigest()[:16]}"


@cache
def _claim_cache(module: str, *others: str) -> Path:
    """Mark a folder as in use. A new one clears the module's older ones that lie long unused."""
    folder = cache_of(module, *others)
    with suppress(OSError):
        if folder.is_dir():
            os.utime(folder)
        else:
            for old in folder.parent.glob(f"{module}-{'[0-9a-f]' * 16}"):
                if time.time() - old.stat().st_mtime > KEEP_UNUSED_SECONDS:
                    shutil.rmtree(old)
    return folder


def _enclosed(function: Any) -> list[Any]:
    """What an inner function takes from the function around it: kernels, and whole numbers."""
    values = [cell.cell_contents for cell in function.__closure__ or ()]
    if not all(isinstance(value, Program | int) for value in values):
        raise TypeError(f"{function.__qualname__} may enclose only kernels and whole numbers")
    return [getattr(value, "py_func", value) for value in values]


def _modules_of(function: Any) -> list[str]:
    """Its own module, then those of the kernels that it encloses."""
    kernels = [value for value in _enclosed(function) if callable(value)]
    return [function.__module__, *(module for each in kernels for module in _modules_of(each))]


def _unique_name(function: Any) -> str:
    """Cache files and machine code are found by this name, so it tells what is enclosed."""
    parts = [f"{v.__module__}.{v.__qualname__}" if callable(v) else v for v in _enclosed(function)]
    suffix = f"_{hashlib.sha256(repr(parts).encode()).hexdigest()[:12]}" if parts else ""
    return f"{function.__qualname__}{suffix}"


class _Locator(caching.UserProvidedCacheLocator):
    """The module's folder or nothing: numba's own second choices could go stale."""

    def __init__(self, function: Any, file: str) -> None:
        self._py_file, self._lineno = file, function.__code__.co_firstlineno
        self._cache_path = str(_claim_cache(*_modules_of(function)))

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

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """numba's own pickles the enclosed kernels, which differ from one process to the next."""
        return signature, codegen.magic_tuple()

    def load_overload(self, signature: Any, context: Any) -> Any:
        """An emptied or cut file is forgotten, and the kernel is compiled again."""
        try:
            return super().load_overload(signature, context)  # type: ignore[no-untyped-call]
        except (EOFError, pickle.UnpicklingError):
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None


@cache
def _read_loaded_sources(module: str) -> None:
    """Read the sources while they are still those of the code that runs. Once a module will do."""
    for name in [module, *(name for name in [*sys.modules] if name.startswith("neurocade."))]:
        _source(name)


class _CachedProgram(Program):
    """It finds its cache only when it is first compiled, as a start needs few of the kernels."""

    def compile(self, signature: Any) -> Any:
        if not isinstance(self._cache, _Cache):
            self._cache: Any = _Cache(self.py_func)  # type: ignore[no-untyped-call]
        return super().compile(signature)


def _compile(function: Function, **options: Any) -> Function:
    if _numba_settings.DISABLE_JIT:
        return function
    function.__qualname__ = _unique_name(function)
    _read_loaded_sources(function.__module__)
    return cast(Function, _CachedProgram(function, {}, _OPTIONS | options))


def kernel(function: Function) -> Function:
    """Compile on first call. It cannot allocate arrays, which spares all reference counting."""
    return _compile(function, _nrt=False)


def allocating_kernel(function: Function) -> Function:
    """A kernel that may allocate arrays. Other kernels can call it if it returns none."""
    return _compile(function, _nrt=True)
