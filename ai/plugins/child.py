"""The process in which a plug-in runs. Questions come in pickled; answers go out as JSON lines."""

import faulthandler
import json
import os
import pickle
import random
import reprlib
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from types import FrameType
from typing import Any, BinaryIO

import numpy as np

from neurocade.ai.plugins.blame import blame, blame_error, place_of
from neurocade.ai.plugins.clock import Clock
from neurocade.ai.plugins.loading import begin_game, find_agent, forget_modules
from neurocade.ai.plugins.own_senses import scripted_network
from neurocade.ai.plugins.process import Question, Setup
from neurocade.ai.plugins.view import View, public_view
from neurocade.game.core.directions import DIRECTIONS
from neurocade.game.pacman.level import Maze
from neurocade.game.pacman.state import PacManState
from neurocade.game.pacman.view import PacManStateView
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView


class Host:
    def __init__(self, setup: Setup, report: BinaryIO) -> None:
        self._setup, self._clock = setup, Clock(report, setup.limits)
        self._kept = set(sys.modules)
        self._level: Any = None
        self._act: Callable[[View], Any]
        self._frames: list[FrameType] = []

    def answer(self, question: Question) -> dict[str, Any]:
        self._level, limits = question.level or self._level, self._setup.limits
        try:
            if question.seed is not None:
                with self._clock.limit(limits.start_seconds):
                    self._begin(question.seed)
            if not question.state:
                return {}
            view = self._view(question)
            with self._clock.limit(limits.move_seconds):
                return {"move": self._ask(view)}
        except BaseException as error:
            with self._clock.limit(limits.move_seconds):  # its __str__ is the plug-in's code too
                fault = blame_error(self._setup.source, error)
            return {"cause": fault.cause, "file": fault.file, "line": fault.line}

    def _begin(self, seed: int) -> None:
        """Every game starts from nothing, so it cannot matter which process plays it."""
        forget_modules(self._setup.source, self._kept)
        random.seed(seed)
        np.random.seed(seed % 2**32)
        source, _, trained = self._setup
        agent = scripted_network(trained, source) if trained else find_agent(source)
        random.seed(seed)  # a library may have drawn from it on being imported, the first time
        np.random.seed(seed % 2**32)
        self._act = begin_game(agent, seed)

    def _view(self, question: Question) -> View:
        """The parent's view has already put the viewer's snake first."""
        is_maze = isinstance(self._level, Maze)
        dtype = PacManState.dtype if is_maze else SnakeState.dtype
        state = np.frombuffer(question.state, dtype)[0]
        if is_maze:
            return public_view(PacManStateView(state, self._level, question.actor))
        return public_view(SnakeStateView(state, self._level))

    def _note_frame(self, frame: FrameType, event: str, _: Any) -> None:
        """A finished frame still knows the line that it returned from."""
        sys.setprofile(None)
        self._frames = [frame]

    def _ask(self, view: View) -> int:
        self._frames = []
        if sys.getprofile() is None:
            sys.setprofile(self._note_frame)
        move = self._act(view)
        if isinstance(move, int | np.integer) and not isinstance(move, bool) and move in DIRECTIONS:
            return int(move)
        cause = f"act returned {reprlib.repr(move)}, not a move. Return one of view.legal"
        raise blame(self._setup.source, cause, map(place_of, self._frames))


def _listen(pipe: BinaryIO, questions: SimpleQueue[Any]) -> None:
    """The pipe closes when the parent ends, however it ends."""
    try:
        while True:
            questions.put(pickle.load(pipe))
    finally:
        os._exit(0)


def serve() -> None:
    pipe, report = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # whatever the plug-in prints, even from C, goes to standard error
    sys.stdout, sys.dont_write_bytecode = sys.stderr, True
    faulthandler.enable(report)
    questions: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, questions), daemon=True).start()
    host = Host(questions.get(), report)
    while True:
        report.write(json.dumps(host.answer(questions.get())).encode() + b"\n")
