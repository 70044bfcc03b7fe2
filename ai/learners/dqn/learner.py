"""A round: actors play with the last round's network while this one's updates are made."""

from concurrent.futures import Executor
from copy import deepcopy
from typing import Any, ClassVar

import numpy as np
import torch

from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.dqn.actor import Actor
from neurocade.ai.learners.dqn.model import QNetwork, learning_target, legal_mask
from neurocade.ai.learners.dqn.replay import Replay, Transitions
from neurocade.ai.learners.dqn.settings import DqnRoleSettings, DqnSettings, QSettings
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import unlocked
from neurocade.ai.training.learner import TrainResult, read_role_settings, unused_senses
from neurocade.ai.training.opponents import TrainingContext
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

ROUND_STEPS = 8000
WARM_UP_SHARE = 0.1  # of the replay is filled before any update, also after resuming
MOMENTS = ("step", "exp_avg", "exp_avg_sq")  # Adam's state


class DqnLearner:
    section: ClassVar[str] = "dqn"
    settings_type: ClassVar[type[QSettings]] = DqnSettings
    actor_type: ClassVar[type[Actor]] = Actor

    def __init__(self, config: Config, senses: Senses, seed: int) -> None:
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        section, self._device = f"{self.section}.{senses.role.name}", torch.device("cpu")
        self._settings = settings = config.read(self.section, self.settings_type)
        self._role_settings = config.read(section, DqnRoleSettings)
        self._rewards, self._lessons = read_role_settings(config, section, senses, DqnRoleSettings)
        self._senses, self._seed, self._unused = senses, seed, unused_senses(config, senses)
        self._actors = [
            self.actor_type(lesson, senses, self._rewards, self._role_settings)
            for lesson in self._lessons
            for _ in range(lesson.settings.games)
        ]
        self._online = self._new_model(settings)
        self._target, self._average = deepcopy(self._online), deepcopy(self._online)
        self._optimiser = torch.optim.Adam(self._online.parameters(), fused=True)
        self._replay = self._new_replay(settings)
        self.steps, self.validation_due = 0, True
        self._loss = 0.0

    def _new_model(self, settings: Any) -> QNetwork:
        return QNetwork(len(self._senses.labels), settings.hidden, settings.dueling, self._seed)

    def _new_replay(self, settings: QSettings) -> Replay:
        return Replay(settings, (4, len(self._senses.labels)))

    @property
    def exploration(self) -> float:
        """Falls in a straight line from 1."""
        left = max(0.0, 1 - self.steps / self._settings.exploration_steps)
        return self._role_settings.exploration + (1 - self._role_settings.exploration) * left

    def compile(self) -> None:
        generator, network = np.random.default_rng(0), self.network()
        replay = self._new_replay(self._settings.model_copy(update={"replay": 1}))
        for lesson in self._lessons:
            bout = lesson.start(training_seed(generator), [network])
            bout._replace(moves=1).play(network, self._senses)
            actor = self.actor_type(lesson, self._senses, self._rewards, self._role_settings)
            replay.add(actor.collect(network, [network], 1, 0.0, generator)[0][0])
        replay.sample(1, generator)

    def network(self) -> Network:
        """A running average of the online weights: it plays more steadily than they do."""
        return without_senses(self._average.flattened(), self._unused)

    def advance(self, workers: Executor, stage: TrainingContext, steps_left: int) -> TrainResult:
        settings, before = self._settings, self.steps
        steps = min(
            ROUND_STEPS, steps_left, settings.validate_every - before % settings.validate_every
        )
        acting, learning = np.random.default_rng([self._seed, before]).spawn(2)
        online = without_senses(self._online.flattened(), self._unused)
        experience = workers.submit(self._act, online, steps, stage, acting)
        if len(self._replay) >= WARM_UP_SHARE * settings.replay:
            every = settings.steps_per_update
            losses = [
                self._update(learning) for _ in range((before + steps) // every - before // every)
            ]
            self._loss = float(np.mean(losses)) if losses else self._loss
        transitions, episodes = experience.result()
        transitions.senses[..., self._unused] = 0
        self._replay.add(transitions)
        self.steps += steps
        self.validation_due = self.steps % settings.validate_every == 0
        return TrainResult(
            steps, episodes, 0, {"loss": self._loss, "exploration": self.exploration}
        )

    def _act(
        self, network: Network, steps: int, stage: TrainingContext, generator: np.random.Generator
    ) -> tuple[Transitions, list[Outcome]]:
        lessons = unlocked(self._lessons, stage.mastery)
        actors = [actor for actor in self._actors if actor.lesson in lessons]
        parts, episodes = [], []
        for index, actor in enumerate(actors):
            share = (steps + index) // len(actors)
            transitions, ended = actor.collect(
                network, stage.pool, share, self.exploration, generator
            )
            parts += transitions
            episodes += ended
        return Transitions(*map(np.concatenate, zip(*parts, strict=True))), episodes

    def _update(self, generator: np.random.Generator) -> float:
        settings = self._settings
        slots, batch, weights = self._replay.sample(settings.batch, generator)
        senses, bits, moves, returns, discounts, importance = (
            torch.from_numpy(array).to(self._device) for array in (*batch, weights)
        )
        legal = legal_mask(bits)
        with torch.no_grad():
            both = self._target(senses.flatten(0, 1), legal.flatten(0, 1)).view(-1, 2, 4)
            now, later = both[:, 0], both[:, 1]
            chooser = self._online(senses[:, 1], legal[:, 1]) if settings.double else later
            gap_share = self._role_settings.advantage_learning
            target = learning_target(now, later, chooser, moves, returns, discounts, gap_share)
        values = self._online(senses[:, 0], legal[:, 0]).gather(1, moves.unsqueeze(1)).squeeze(1)
        errors = values - target
        # Squared, not Huber: a rare death has to weigh as much as it costs.
        loss = (importance * errors.square()).mean()
        if not loss.isfinite():
            cure = f"Lower {self.section}.learning_rate or the rewards."
            raise NeurocadeError(f"Training diverged. {cure}")
        self._optimiser.zero_grad()
        loss.backward()
        slowing = 1 + self.steps / settings.learning_rate_halves
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate / slowing
        self._optimiser.step()
        self._target.follow(self._online, settings.target_rate)
        self._average.follow(self._online, settings.average_rate)
        self._replay.learn_from(slots, errors.numpy(force=True))
        return float(loss.item())

    def _models(self) -> dict[str, QNetwork]:
        return {"online": self._online, "target": self._target, "average": self._average}

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Without the replay, which is large and refills in a second."""
        tensors = {
            f"{name}.{key}": tensor
            for name, model in self._models().items()
            for key, tensor in model.state_dict().items()
        }
        for index, moments in self._optimiser.state_dict()["state"].items():
            tensors |= {f"adam.{index}.{moment}": moments[moment] for moment in MOMENTS}
        return {"steps": self.steps}, {
            key: tensor.numpy(force=True) for key, tensor in tensors.items()
        }

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.steps = int(data["steps"])
        tensors = {key: torch.tensor(array) for key, array in arrays.items()}
        for name, model in self._models().items():
            model.load_state_dict({key: tensors[f"{name}.{key}"] for key in model.state_dict()})
        saved = self._optimiser.state_dict()
        for index, weights in enumerate(self._online.parameters()):
            if f"adam.{index}.step" in tensors:
                step, *moments = (tensors[f"adam.{index}.{moment}"] for moment in MOMENTS)
                fitted = [step.reshape(()), *(moment.view_as(weights) for moment in moments)]
                saved["state"][index] = dict(zip(MOMENTS, fitted, strict=True))
        self._optimiser.load_state_dict(saved)
