"""The agent that plays with a model, within a plug-in's limit on time."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import lru_cache
from typing import Any, NamedTuple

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
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of

_KINDS: dict[str, Callable[[bytes], Model]] = {ONNX: OnnxModel, GENOME: GenomeModel}


@lru_cache(maxsize=8)
def open_model(kind: str, data: bytes) -> Model:
    """Open a model and keep it, as each game has a player of its own."""
    return _KINDS[kind](data)


class _TimedPass:
    """An inference in a thread of its own, so that one that takes too long can be left."""

    def __init__(self, inference: Inference, seconds: float) -> None:
        self.cancel, self._seconds = inference.cancel, seconds
        self._deadline, self._answer = time.monotonic() + seconds, Future[Answer]()
        threading.Thread(target=self._run, args=(inference,), daemon=True).start()

    def _run(self, inference: Inference) -> None:
        try:
            self._answer.set_result(inference.run())
        except Exception as error:
            self._answer.set_exception(error)

    def answer(self, patience: float | None = None) -> Answer | None:
        """Wait for the answer. Give None if it is still in time, but `patience` has run out."""
        left = self._deadline - time.monotonic()
        if wait([self._answer], min(left, patience or left)).done:
            return self._answer.result()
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


class ModelSetup(NamedTuple):
    """All that makes a ModelPlayer."""

    name: str  # for messages
    agent: ModelAgent
    move_seconds: float


class ModelPlayer(Agent):
    """Plays the move that `chosen_move` reads from the model's answer.

    A fault raises PluginError, and so forfeits the game.
    """

    def __init__(self, setup: ModelSetup) -> None:
        self.setup, self._values = setup, Values()
        self._patience: float | None = None
        try:
            self._senses = senses_of_model(setup.agent.info)
            self._model = open_model(setup.agent.kind, setup.agent.data)
        except NeurocadeError as error:
            raise NeurocadeError(f"{setup.name}: {error}") from error
        self._question: tuple[bytes, int, Any] | None = None
        self._pass: _TimedPass | None = None
        self._memory: Any = None

    def __reduce__(self) -> Any:
        """A copy keeps the memory, but not a pass that is under way."""
        return ModelPlayer, (self.setup,), {"_memory": self._memory, "card": self.card}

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
            raise PluginError(str(error).rstrip("."), self.setup.name) from error

    def _begin(self, view: Any) -> _TimedPass:
        observation, model = self._senses.observation(view), self._model
        if not model.takes(observation.shape):
            own, given = shape_text(model.input_shape), shape_text(observation.shape)
            raise NeurocadeError(f"it takes an input of shape {own}, but this level gives {given}.")
        # A match may ask once before play starts, where an environment does not.
        memory = self._memory if view.state.moves else None
        inference = model.inference(observation, self._senses.role.actions, memory)
        return _TimedPass(inference, self.setup.move_seconds)
