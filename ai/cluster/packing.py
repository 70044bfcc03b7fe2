"""How the things in a task cross the network, and what a worker keeps of them."""

import io
import os
import pickle
import threading
import traceback
import uuid
import zlib
from collections.abc import Callable
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import cloudpickle

from neurocade.ai.cluster import plugin_files as luggage
from neurocade.ai.evaluation.episode import Forfeit
from neurocade.ai.plugins.custom_senses import CustomSenses, Script, with_labels
from neurocade.ai.plugins.player import ProcessPool
from neurocade.ai.plugins.process import PluginSetup
from neurocade.ai.plugins.source import Source
from neurocade.ai.spec import Senses, find_senses
from neurocade.ai.workers import deferred_writes
from neurocade.game.agents import PluginError
from neurocade.game.core.records import read_only
from neurocade.game.pacman.level import Maze
from neurocade.game.snake.level import Field

KEPT = 64  # levels and plug-ins, on a worker

_packed: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()
_unpacking = threading.RLock()  # or two threads would each build the same thing


@cache
def _pool() -> ProcessPool:
    return ProcessPool()


def _level(kind: type[Maze | Field], parts: dict[str, Any]) -> Maze | Field:
    return kind(**parts | {"layout": read_only(parts["layout"])})


@lru_cache(KEPT)
def _kept(packed: bytes) -> Any:
    _, build, arguments = unpack(packed)
    return build(*arguments)


def _once(owner: object, build: Any, *arguments: Any) -> Any:
    """While `owner` lives, this is packed once, and each worker builds it once.

    Scratch memory and plug-ins' processes are found by the identity of what they serve.
    """
    if owner not in _packed:
        _packed[owner] = pack((uuid.uuid4(), build, arguments))
    return _kept, (_packed[owner],)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        match thing:
            case Maze() | Field():  # nearly all of a layout is zeros, which compress away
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
                home = os.path.dirname(thing.path)
                return luggage.unpack, (thing.name, thing.text, home, luggage.gather(thing))
            case ProcessPool():
                return _pool, ()
            case PluginError():
                return PluginError, (*_at_home(thing), thing.line)
            case Forfeit():
                return Forfeit, (thing.seat, thing.move, *_at_home(thing), thing.line)
            case Path():  # the other machine may have the other kind
                return Path, (thing.as_posix(),)
        return super().reducer_override(thing)


def _at_home(fault: PluginError | Forfeit) -> tuple[str, str]:
    return luggage.as_at_home(fault.cause), luggage.as_at_home(fault.file)


def pack(thing: Any) -> bytes:
    stream = io.BytesIO()
    _Packer(stream).dump(thing)
    return zlib.compress(stream.getbuffer(), 1)


def unpack(packed: bytes) -> Any:
    with _unpacking:
        return pickle.loads(zlib.decompress(packed))


class Reply(NamedTuple):
    value: Any
    error: Exception | None
    errands: list[Callable[[], None]]  # see `at_home`

    def result(self) -> Any:
        """At home."""
        for errand in self.errands:
            errand()
        if self.error:
            raise self.error
        return self.value


def _reply_to(task: Callable[[], Any]) -> Reply:
    errands: list[Callable[[], None]] = []
    token = deferred_writes.set(errands)
    try:
        return Reply(task(), None, errands)
    except Exception as error:
        error.add_note(f"On the worker:\n{traceback.format_exc()}")
        return Reply(None, error, errands)
    finally:
        deferred_writes.reset(token)


def work(parcel: bytes) -> bytes:
    """On a worker. Opening a parcel can run a file of senses, so that can fail like a task."""
    opened = _reply_to(lambda: unpack(parcel))
    return pack(opened if opened.error else Reply([*map(_reply_to, opened.value)], None, []))
