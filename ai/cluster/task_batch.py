"""A parcel is several tasks that go to one worker, and come back as replies."""

import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from neurocade.ai.cluster.packing import pack, unpack
from neurocade.ai.workers import deferred_writes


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
