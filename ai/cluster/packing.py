"""Pickling batches of tasks for the workers, running them there, and pickling the results."""

import io
import pickle
import threading
import traceback
import uuid
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import cloudpickle

from neurocade.ai.cluster import plugin_files
from neurocade.ai.evaluation.episode import Forfeit
from neurocade.ai.plugins.custom_senses import CustomSenses, Script, with_labels
from neurocade.ai.plugins.player import PluginSetup, ProcessPool
from neurocade.ai.plugins.source import Source
from neurocade.ai.spec import Senses, find_senses
from neurocade.ai.workers import deferred_writes
from neurocade.game.agents import PluginError
from neurocade.game.core.records import read_only

KEPT = 64  # levels and plug-ins, on a worker

_packed: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()
_unpacking = threading.RLock()  # or two threads would each build the same thing


@cache
def _pool() -> ProcessPool:
    return ProcessPool()


def _is_level(thing: Any) -> bool:
    return is_dataclass(type(thing)) and hasattr(thing, "layout") and hasattr(thing, "rows")


def _level(kind: Any, parts: dict[str, Any]) -> Any:
    return kind(**parts | {"layout": read_only(parts["layout"])})


@lru_cache(KEPT)
def _kept(packed: bytes) -> Any:
    _, build, arguments = unpack(packed)
    return build(*arguments)


def _once(owner: object, build: Any, *arguments: Any) -> Any:
    """Pickle `build(*arguments)` so that each worker builds it only once for this `owner`.

    The same object is needed in every batch: scratch memory and idle processes are found by it.
    """
    if owner not in _packed:
        _packed[owner] = pack((uuid.uuid4(), build, arguments))
    return _kept, (_packed[owner],)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        match thing:
            case _ if _is_level(thing):  # nearly all of a layout is zeros, which compress away
                parts = {field.name: getattr(thing, field.name) for field in fields(thing)}
                return _once(thing, _level, type(thing), parts)
            case CustomSenses():
                return _once(thing.script, with_labels, thing.built_in, thing.script, thing.own)
            case Senses():
                return find_senses, (thing.game, thing.name, thing.seat, thing.version)
            case PluginSetup():
                return _once(thing.source, PluginSetup, *thing)
            case Script():
                return Script, (thing.source,)
            case Source() if thing.path:
                path = Path(thing.path)
                digest = plugin_files.read_folder(path.parent).digest
                return plugin_files.source_in_copy, (digest, path.name, thing.name, thing.text)
            case ProcessPool():
                return _pool, ()
            case PluginError():
                return PluginError, (*_with_client_paths(thing), thing.line)
            case Forfeit():
                return Forfeit, (thing.seat, thing.move, *_with_client_paths(thing), thing.line)
            case Path():  # the other machine may have the other kind
                return Path, (thing.as_posix(),)
        return super().reducer_override(thing)


def _with_client_paths(failure: PluginError | Forfeit) -> tuple[str, str]:
    cause, file = map(plugin_files.with_client_paths, (failure.cause, failure.file))
    return cause, file


def pack(thing: Any) -> bytes:
    stream = io.BytesIO()
    _Packer(stream).dump(thing)
    return zlib.compress(stream.getbuffer(), 1)


def unpack(packed: bytes) -> Any:
    with _unpacking:
        return pickle.loads(zlib.decompress(packed))


class TaskResult(NamedTuple):
    """What comes back from one task."""

    value: Any
    error: Exception | None
    writes: list[Callable[[], None]]  # see `on_client`

    def result(self) -> Any:
        """On the client: do the writes, then return the value or raise the error."""
        for write in self.writes:
            write()
        if self.error:
            raise self.error
        return self.value


def _run_task(task: Callable[[], Any]) -> TaskResult:
    writes: list[Callable[[], None]] = []
    token = deferred_writes.set(writes)
    try:
        return TaskResult(task(), None, writes)
    except Exception as error:
        error.add_note(f"On the worker:\n{traceback.format_exc()}")
        return TaskResult(None, error, writes)
    finally:
        deferred_writes.reset(token)


def run_task_batch(task_batch: bytes) -> bytes:
    """On a worker. Unpacking can run a file of senses, so it can fail as a task can."""
    opened = _run_task(lambda: unpack(task_batch))
    return pack(opened if opened.error else TaskResult([*map(_run_task, opened.value)], None, []))
