"""The clone's training: cross-entropy between its scores and the moves that were made.

The examples are split three ways. It trains on most. Some stretches of the same games choose its
best network. A fifth of the games serve for nothing but measuring its agreement.
"""

from concurrent.futures import Executor
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
import torch
from pydantic import Field
from torch import Tensor
from torch.nn.functional import cross_entropy

from neurocade.ai.agents.agent_file import Agreement, TrainedAgent
from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.learners.clone.recordings import (
    Demonstrations,
    RecordingSettings,
    find_play,
    read_examples,
)
from neurocade.ai.learners.dqn.dqn import QNetwork, legal_mask, soft_update
from neurocade.ai.learners.torch_layers import load_layers
from neurocade.ai.learners.torch_state import restore_torch, torch_arrays
from neurocade.ai.training.learner import (
    Learner,
    LearningTask,
    OwnValidation,
    TrainingContext,
    TrainResult,
    Widths,
)
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.recording.file import Recording, decode, encode, load_recording
from neurocade.game.recording.timeline import PERSON

ROUND_UPDATES = 50
MOST_NAMED = 4  # of the players that it leaves out
UNSEEN_EVERY, CHECK_EVERY = 5, 10  # games, and stretches of the other games


class CloneSettings(RecordingSettings):
    """This is the `clone` section of defaults.yaml."""

    hidden: Widths
    batch: int = Field(ge=1, le=65_536)
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    weight_decay: float = Field(ge=0, le=1)
    average_rate: float = Field(gt=0, le=1)
    validate_every: int = Field(ge=1)


class Split(NamedTuple):
    """This holds the examples, by what they are for."""

    training: Demonstrations
    check: Demonstrations  # chooses the best network
    unseen: Demonstrations  # of games that neither of the others draws on

    @classmethod
    def of(cls, examples: Demonstrations) -> "Split":
        is_unseen = np.isin(examples.seeds, np.unique(examples.seeds)[::UNSEEN_EVERY])
        seen = examples.where(~is_unseen)
        is_check = np.isin(seen.stretches, np.unique(seen.stretches)[::CHECK_EVERY])
        if is_check.all():
            raise NeurocadeError("The recordings hold too few choices to learn from.")
        return cls(seen.where(~is_check), seen.where(is_check), examples.where(is_unseen))


def logits(model: QNetwork, examples: Demonstrations) -> Tensor:
    legal = legal_mask(torch.from_numpy(examples.legal))
    scores: Tensor = model(torch.from_numpy(examples.senses), legal)
    return scores


def loss_of(model: QNetwork, examples: Demonstrations) -> Tensor:
    return cross_entropy(logits(model, examples), torch.from_numpy(examples.moves))


@torch.no_grad()
def agreement_of(model: QNetwork, examples: Demonstrations) -> float:
    """Measures the share of the moves that it makes too."""
    return float(np.mean(logits(model, examples).argmax(1).numpy() == examples.moves))


class CloneLearner(Learner):
    """This trains a dense network on examples. A step is one example in one update."""

    _split: Split

    def __init__(self, task: LearningTask) -> None:
        super().__init__(task)
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        self._settings = settings = task.settings(CloneSettings)
        self._online = QNetwork(len(task.senses.labels), settings.hidden, False, task.seed)
        self._average, self._best = deepcopy(self._online), deepcopy(self._online)
        self._optimiser = torch.optim.AdamW(
            self._online.parameters(), weight_decay=settings.weight_decay, fused=True
        )
        self._recordings: list[Recording] = []
        self._players: list[str] = []  # there is one, unless the run is from an earlier release
        self._best_loss, self.steps = np.inf, 0
        self.validate_every = self._settings.validate_every

    def start_from(self, agent: TrainedAgent) -> None:
        for model in self._models().values():
            load_layers(model.linears, agent.network)

    def read_recordings(self) -> list[str]:
        play = find_play(self.task.config, self.task.senses.role)
        notes = [str(play)]
        if play.others:
            names = ", ".join(play.others[:MOST_NAMED])
            notes.append(f"It leaves out {names}. To imitate one, add --set clone.player=NAME.")
        if not play.is_enough:
            hint = "Play some more, or give a folder of recordings with --recordings."
            raise NeurocadeError(" ".join(["Too little play.", *notes, hint, *play.problems[:1]]))
        self._recordings = [*map(load_recording, play.summaries)]
        self._players = [play.player]
        return [*notes, *(f"Left out: {problem}" for problem in play.problems)]

    def compile(self) -> None:
        """Play the recordings again for their senses, which also runs each kernel once."""
        senses, most = self.task.senses, self._settings.most_moves
        examples = read_examples(self._recordings, senses, self._players, most)
        examples.senses[..., self.unused_senses] = 0
        self._split = Split.of(examples)
        self._best_loss = loss_of(self._best, self._split.check).item()

    def network(self) -> Network:
        """Gives the best so far, as longer training learns a short record by heart."""
        return without_senses(self._best.flattened(), self.unused_senses)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        settings, training = self._settings, self._split.training
        to_validation = settings.validate_every - self.steps % settings.validate_every
        steps = min(ROUND_UPDATES * settings.batch, steps_left, to_validation)
        generator = np.random.default_rng([self.task.seed, self.steps])
        drawn = generator.integers(len(training.moves), size=steps)
        decay = 1 + self.steps / settings.learning_rate_halves
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate / decay
        for first in range(0, steps, settings.batch):
            self._optimiser.zero_grad()
            batch = training.where(drawn[first : first + settings.batch])
            torch.autograd.backward(loss_of(self._online, batch))
            self._optimiser.step()
            soft_update(self._average, self._online, settings.average_rate)
        if (loss := loss_of(self._average, self._split.check).item()) < self._best_loss:
            self._best, self._best_loss = deepcopy(self._average), loss
        self.steps += steps
        return TrainResult(steps, [])

    def own_validation(self) -> OwnValidation:
        agreement = self._agreement()
        metrics = {
            "loss": self._best_loss,
            "agreement": agreement.share,
            "training_agreement": agreement_of(self._best, self._split.training),
            "straight_on": agreement.straight_on,
        }
        return OwnValidation(-self._best_loss, metrics)

    def agent_fields(self) -> dict[str, Any]:
        return {"agreement": self._agreement()}

    def _agreement(self) -> Agreement:
        unseen = self._split.unseen
        return Agreement(
            share=agreement_of(self._best, unseen),
            straight_on=float(np.mean(unseen.moves == unseen.headings)),
            moves=len(unseen.moves),
            games=len(np.unique(unseen.seeds)),
        )

    def _models(self) -> dict[str, QNetwork]:
        return {"online": self._online, "average": self._average, "kept": self._best}

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Give the checkpoint's data. It holds the recordings, as their files may go."""
        arrays = torch_arrays(self._models(), self._optimiser)
        for place, recording in enumerate(self._recordings):
            arrays[f"recording.{place}"] = np.frombuffer(encode(recording), np.uint8)
        data = {"steps": self.steps, "players": self._players}
        return data | {"recordings": len(self._recordings)}, arrays

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.steps = int(data["steps"])
        restore_torch(self._models(), self._optimiser, arrays)
        stored = (arrays[f"recording.{place}"].tobytes() for place in range(data["recordings"]))
        self._recordings = [decode(each, "A recording in the checkpoint") for each in stored]
        self._players = list(data.get("players") or self._earlier_players(data["by_person"]))

    def _earlier_players(self, by_person: bool) -> list[str]:
        """A run of an earlier release imitates the person, or else every agent at once."""
        recorded = {name for each in self._recordings for name in each.summary.players}
        return [PERSON] if by_person else sorted(recorded - {PERSON})
