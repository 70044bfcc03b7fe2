"""A real scheduler and its workers, all on 127.0.0.1, each in a folder and a home of its own."""

import json
import os
import subprocess
import sys
import time

from distributed import Client

from neurocade.game.core.paths import SOURCES

PRIVATE = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
START_SECONDS = 120


class Machines:
    def __init__(self, folder):
        self._folder, self.workers = folder, {}
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "scheduler", "--port=0", "--scheduler-file", file)
        deadline, self.address = time.monotonic() + START_SECONDS, None
        while not self.address:
            try:
                self.address = json.loads(file.read_text())["address"]
            except (OSError, ValueError):
                if self.scheduler.poll() is not None or time.monotonic() > deadline:
                    self.close()
                    raise AssertionError((folder / "scheduler" / "log").read_text()) from None
                time.sleep(0.05)

    def _start(self, name, role, *words, **variables):
        folder = self._folder / name
        folder.mkdir(exist_ok=True)
        variables |= {"NEUROCADE_HOME": str(folder / "home"), "MACHINE": name}
        variables |= dict.fromkeys(("TMPDIR", "TEMP"), str(folder))
        with (folder / "log").open("a") as log:
            return subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{role}", *PRIVATE, *map(str, words)],
                cwd=folder,
                env=os.environ | variables,
                stdout=log,
                stderr=log,
            )

    def start_workers(self, *names, sources=SOURCES):
        """Start those of these workers that are not running."""
        words = self.address, "--nthreads=1", "--no-nanny", "--memory-limit=0"
        if missing := [n for n in names if n not in self.workers or self.workers[n].poll()]:
            for name in missing:
                self.workers[name] = self._start(name, "worker", *words, PYTHONPATH=str(sources))
            with Client(self.address, set_as_default=False) as client:
                client.wait_for_workers(len(self.workers), START_SECONDS)

    def close(self):
        for process in (*self.workers.values(), self.scheduler):
            process.kill()
            process.wait()
