"""The agent that plays with a model, within a plug-in's limit on time."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache, lru_cache
from queue import SimpleQueue
from typing import Any

import numpy as np

from neurocade.ai.agents.agent_file import GENOME, ONNX, ModelAgent
from neurocade.ai.agents.models.base import Answer, Inference, Model, shape_text
from neurocade.ai.agents.models.fitting import chosen_move, first_view, senses_of_model
from neurocade.ai.agents.models.genome_model import GenomeModel
from neurocade.ai.agents.models.onnx_model import OnnxModel
from neurocade.ai.plugins.player import IMPATIENT_SECONDS
from neurocade.ai.spec import Senses
from neurocade.game.agents import Agent, PluginError, Values
from neurocade.game.controller import THINKING, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.records import bytes_of

_KINDS: dict[str, Callable[[bytes], Model]] = {ONNX: OnnxModel, GENOME: GenomeModel}


@lru_cache(maxsize=8)
def open_model(kind: str, data: bytes) -> Model:
    """Open a model and keep it, as each game has a player of its own."""
    return _KINDS[kind](data)


@cache
def _idle_threads(process: int) -> list[SimpleQueue["_TimedPass"]]:
    """List the inboxes of the threads that wait for work. A forked process inherits no thread."""
    return []


def _make_passes(inbox: SimpleQueue["_TimedPass"]) -> None:
    while True:
        inbox.get().run()
        _idle_threads(os.getpid()).append(inbox)


class _TimedPass:
    """An inference in another thread, so that one that takes too long can be left.

    An executor would not do, as the program could not end while a pass that was left went on.
    """

    def __init__(self, inference: Inference, seconds: float) -> None:
        self.cancel, self._inference, self._seconds = inference.cancel, inference, seconds
        self._deadline, self._answer = time.monotonic() + seconds, Future[Answer]()
        try:
            inbox = _idle_threads(os.getpid()).pop()
        except IndexError:
            inbox = SimpleQueue()
            threading.Thread(target=_make_passes, args=(inbox,), daemon=True).start()
        inbox.put(self)

    def run(self) -> None:
        try:
            self._answer.set_result(self._inference.run())
        except Exception as error:
            self._answer.set_exception(error)

    def answer(self, patience: float | None = None) -> Answer | None:
        """Wait for the answer. Give None if it is still in time, but `patience` has run out."""
        left = self._deadline - time.monotonic()
        with suppress(TimeoutError):
            return self._answer.result(min(left, patience or left))
        if patience and patience < left:
            return None
        self.cancel()
        wait([self._answer], self._seconds)  # onnxruntime stops between two operators
        raise NeurocadeError(f"it took too long (plugins.move_seconds is {self._seconds:g}).")


def try_once(model: Model, senses: Senses, seconds: float, level: str | None = None) -> None:
    """Raises if the model fails on the first move of a game, on this level or the default one.

    A model that is made for a level of another size is shown a blank one of that size.
    """
    view = first_view(senses, level)
    observation = senses.observation(view)
    if model.takes(observation.shape):
        inference = model.inference(observation, senses.role.actions, None)
        answer = _TimedPass(inference, seconds).answer()
        assert answer
        chosen_move(senses, view, answer)
        return
    sides = zip(model.input_shape[-observation.ndim :], observation.shape, strict=True)
    blank = np.zeros([own or given for own, given in sides], observation.dtype)
    _TimedPass(model.inference(blank, senses.role.actions, None), seconds).answer()


class ModelPlayer(Agent):
    """Plays the move that `chosen_move` reads from the model's answer.

    A fault raises PluginError, and so forfeits the game.
    """

    def __init__(self, source: str, agent: ModelAgent, move_seconds: float) -> None:
        """Messages call the model by its `source`."""
        self._source, self._agent, self._seconds = source, agent, move_seconds
        with naming(source):
            self._senses = senses_of_model(agent.info)
            self._model = open_model(agent.kind, agent.data)
        self._values = Values()
        self._patience: float | None = None
        self._question: tuple[bytes, int, Any] | None = None
        self._pass: _TimedPass | None = None
        self._memory: Any = None

    def __reduce__(self) -> Any:
        """A copy keeps the memory, but not a pass that is under way."""
        arguments = self._source, self._agent, self._seconds
        return ModelPlayer, arguments, {"_memory": self._memory, "card": self.card}

    @property
    def values(self) -> Values:
        return self._values

    def hurry(self) -> None:
        self._patience = IMPATIENT_SECONDS

    def reset(self, seed: int) -> None:
        self.close()

    def close(self) -> None:
        if self._pass:
            self._pass.cancel()
        self._question = self._pass = self._memory = None

    def act(self, view: Any) -> Direction | Thinking:
        """Asking twice about one moment changes no memory."""
        try:
            question = bytes_of(view.state), view.actor, view.level
            if self._pass is None or question != self._question:
                self._pass, self._question = self._begin(view), question
            answer = self._pass.answer(self._patience)
            if answer is None:
                return THINKING
            self._memory = answer.memory
            move, self._values = chosen_move(self._senses, view, answer)
            return move
        except NeurocadeError as error:
            self.close()
            raise PluginError(str(error).rstrip("."), self._source) from error

    def _begin(self, view: Any) -> _TimedPass:
        observation, model = self._senses.observation(view), self._model
        if not model.takes(observation.shape):
            own, given = shape_text(model.input_shape), shape_text(observation.shape)
            raise NeurocadeError(f"it takes an input of shape {own}, but this level gives {given}.")
        # A match may ask once before play starts, where an environment does not.
        memory = self._memory if view.state.moves else None
        inference = model.inference(observation, self._senses.role.actions, memory)
        return _TimedPass(inference, self._seconds)
