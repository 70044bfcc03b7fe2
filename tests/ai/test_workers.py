import os
import threading

import pytest

from neurocade.ai.workers import core_count, open_workers


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has CPU affinity")
def test_a_process_that_is_held_to_one_core_gets_one_worker(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert core_count() == 1
        with open_workers() as workers:
            assert workers.submit(threading.get_ident).result() == threading.get_ident()
    finally:
        os.sched_setaffinity(0, allowed)
