"""CoDeepNEAT: its settings, the training of an assembly, and a generation.

In a generation, the champion plays and learns as in DQN. New assemblies are fitted to examples
from its replay and play a trial. The best of them then challenges the champion.
"""

import math
from concurrent.futures import Executor
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch
from pydantic import Field

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import MAX_WIDTH, Network, without_senses
from neurocade.ai.learners.codeepneat.assembly import Assembly, AssemblyLayer, flat_widths
from neurocade.ai.learners.codeepneat.coevolution import Coevolution, CoevolutionSettings
from neurocade.ai.learners.dqn.dqn import DeepQLearner, QLearningSettings, legal_mask
from neurocade.ai.learners.dqn.targets import td_target
from neurocade.ai.seeds import training_seed
from neurocade.ai.stepper.game import NO_LIMIT, Outcome
from neurocade.ai.training.curriculum import Heat, unlocked
from neurocade.ai.training.learner import Learner, LearningTask, TrainingContext, TrainResult
from neurocade.ai.workers import open_workers
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

CHALLENGE_TRIALS = 4  # a challenge is this many trials long


class CoDeepNeatSettings(CoevolutionSettings):
    """This is the `codeepneat` section of defaults.yaml."""

    assemblies: int = Field(ge=2, le=5000)
    updates: int = Field(ge=1, le=100_000)
    final_updates: int = Field(ge=0, le=100_000)
    examples: int = Field(ge=1, le=1_000_000)
    steps: int = Field(ge=1, le=10_000_000)
    batch: int = Field(ge=1, le=65_536)
    learning_rate: float = Field(gt=0, le=1)
    most_weights: int = Field(ge=1, le=1_000_000)
    validate_every: int = Field(ge=1)
    champion: QLearningSettings


class ValuedStates(NamedTuple):
    """These are states from the replay, with the Q-values that an assembly is fitted to."""

    senses: Array  # (n, 4, senses)
    legal: Array  # (n,), as bits
    targets: Array  # (n, 4): what each legal move is worth


class FitSettings(NamedTuple):
    """This says how an assembly is trained on the examples."""

    updates: int
    batch: int
    learning_rate: float  # at first; it falls in a straight line to 0
    seed: int


class TrialGames(NamedTuple):
    """All assemblies of a generation play these games, which measure their fitness."""

    heat: Heat
    unused: list[int]

    def play(self, network: Network) -> list[Outcome]:
        return self.heat.play(without_senses(network, self.unused))

    def fitness(self, outcomes: list[Outcome]) -> float:
        return self.heat.mean(game.progress for game in outcomes)


def fit(assembly: Assembly, examples: ValuedStates, fitting: FitSettings) -> None:
    """Fits by least squares. The head's bias starts at the targets' level, to save updates."""
    torch.set_num_threads(1)  # the same sums on every worker
    generator = np.random.default_rng(fitting.seed)
    optimiser = torch.optim.Adam(assembly.parameters(), fused=True)
    for update in range(fitting.updates):
        rows = generator.integers(len(examples.legal), size=fitting.batch)
        senses, bits, targets = (torch.from_numpy(table[rows]) for table in examples)
        legal = legal_mask(bits)
        errors = (assembly(senses, legal) - targets)[legal]
        if update == 0:
            assembly.linears[-1].bias.data[-1] -= errors.detach().mean()
            continue
        optimiser.zero_grad()
        errors.square().mean().backward()
        optimiser.param_groups[0]["lr"] = fitting.learning_rate * (1 - update / fitting.updates)
        optimiser.step()


def fit_and_try(
    assembly: Assembly, examples: ValuedStates, fitting: FitSettings, trial: TrialGames
) -> tuple[Assembly, list[Outcome]]:
    """Returns the trained assembly too, as a worker on another machine trains a copy."""
    fit(assembly, examples, fitting)
    return assembly, trial.play(assembly.flattened())


class Champion(DeepQLearner):
    """The champion is the best assembly so far. It fills the replay, and teaches new ones."""

    settings_key = "champion"

    @property
    def assembly(self) -> Assembly:
        assert isinstance(self.model.online, Assembly)
        return self.model.online

    @torch.no_grad()
    def examples(self, count: int, generator: np.random.Generator) -> ValuedStates:
        """Fitted Q-iteration: the move made gets the Q-learning target, the rest keep their values.

        Transitions are kept in proportion to their importance weights, which undoes prioritizing.
        """
        _, drawn, weights = self.replay.sample(count, generator)
        kept = generator.choice(count, count, p=weights / weights.sum(dtype=np.float64))
        senses, bits, moves, returns, discounts = (torch.from_numpy(t[kept]) for t in drawn)
        q, next_q = (self.model.average(senses[:, n], legal_mask(bits[:, n])) for n in (0, 1))
        gap_share = self.model.advantage_learning
        target = td_target(q, next_q, next_q, moves, returns, discounts, gap_share)
        targets = q.scatter(1, moves.unsqueeze(1), target.unsqueeze(1)).nan_to_num(neginf=0)
        return ValuedStates(senses[:, 0].contiguous().numpy(), bits[:, 0].numpy(), targets.numpy())


class CoDeepNeatLearner(Learner):
    """Evolves the shape of a Q-network, and trains its weights by gradient descent."""

    def __init__(self, task: LearningTask) -> None:
        super().__init__(task)
        self._settings = settings = task.settings(CoDeepNeatSettings)
        self._inputs, self._outputs = len(task.senses.labels), 1 + settings.champion.dueling
        if not self._fits([AssemblyLayer((0,), settings.widths[1])]):
            hint = "Raise it, or lower codeepneat.widths."
            raise NeurocadeError(f"codeepneat.most_weights is too few for one layer. {hint}")
        self.populations, self._takeovers = Coevolution(settings, task.seed), 0
        design = self.populations.designs(1, np.random.default_rng(task.seed))[0]
        first = self._assembly(design.layers, task.seed)
        # Its rounds end at each multiple of `steps`, so that none spans two generations.
        self._champion = Champion(task, settings.champion, first, validate_every=settings.steps)
        self._trials = task.lessons("trial")
        self.lessons = self._champion.lessons + self._trials
        self.validate_every = self._settings.validate_every

    def start_from(self, agent: TrainedAgent) -> None:
        """Make the agent the champion. Its file has no modules or blueprints, so they are new."""
        widths = agent.network.widths[1:-1].tolist()
        layers = [AssemblyLayer((source,), width) for source, width in enumerate(widths)]
        self._champion.model.use(self._assembly(layers, self.task.seed))
        self._champion.start_from(agent)

    def compile(self) -> None:
        self._champion.compile()

    def network(self) -> Network:
        return self._champion.network()

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        settings, populations = self._settings, self.populations
        generator = np.random.default_rng([self.task.seed, populations.generation, 1])
        result = self._train_champion(context)
        examples = self._champion.examples(settings.examples, generator)
        designs = populations.designs(settings.assemblies, generator)
        trial = self._trial(1, context, generator)
        fitting = self._fit_settings(settings.updates, generator)
        fresh = {
            place: self._assembly(design.layers, training_seed(generator))
            for place, design in enumerate(designs)
            if self._fits(design.layers)
        }
        pending = {
            place: workers.submit(fit_and_try, assembly, examples, fitting, trial)
            for place, assembly in fresh.items()
        }
        tried = {place: future.result() for place, future in pending.items()}
        fitness = {place: trial.fitness(games) for place, (_, games) in tried.items()}
        games = [game for _, played in tried.values() for game in played]
        if fitness:
            best = max(fitness, key=fitness.__getitem__)
            games += self._challenge(tried[best][0], examples, context, generator)
            result.metrics |= {"fitness": fitness[best], "mean_fitness": fmean(fitness.values())}
        result.metrics |= self._metrics()
        ranked = [fitness.get(place, -math.inf) for place in range(len(designs))]
        populations.breed(designs, ranked, generator)
        steps = result.steps + sum(game.steps for game in games)
        return TrainResult(steps, result.episodes + games, 1, result.metrics)

    def _train_champion(self, context: TrainingContext) -> TrainResult:
        """The champion plays and learns. It does so here, as its games go on between rounds."""
        whole = TrainResult(0, [])
        while whole.steps < self._settings.steps:
            part = self._champion.advance(open_workers(1), context, NO_LIMIT)
            whole.steps += part.steps
            whole.episodes += part.episodes
            whole.metrics = part.metrics
        return whole

    def _challenge(
        self,
        best: Assembly,
        examples: ValuedStates,
        context: TrainingContext,
        generator: np.random.Generator,
    ) -> list[Outcome]:
        """Trains `best` for longer. It takes over if it beats the champion in a long trial."""
        trial = self._trial(CHALLENGE_TRIALS, context, generator)
        fitting = self._fit_settings(self._settings.final_updates, generator)
        challenger, theirs = fit_and_try(best, examples, fitting, trial)
        own = trial.play(self.network())
        if trial.fitness(theirs) > trial.fitness(own):
            self._champion.model.use(challenger)
            self._takeovers += 1
        return theirs + own

    def _metrics(self) -> dict[str, float]:
        champion = self._champion.assembly
        return {
            "generation": self.populations.generation + 1,
            "species": self.populations.modules.species,
            "blueprint_species": self.populations.blueprints.species,
            "layers": len(champion.plan),
            "links": sum(linear.weight.numel() for linear in champion.linears),
            "takeovers": self._takeovers,
        }

    def _assembly(self, layers: list[AssemblyLayer], seed: int) -> Assembly:
        return Assembly(self._inputs, layers, self._outputs, seed)

    def _fits(self, layers: list[AssemblyLayer]) -> bool:
        widths = flat_widths(self._inputs, layers, self._outputs)
        weights = sum(map(math.prod, pairwise(widths)))
        return weights <= self._settings.most_weights and max(widths) <= MAX_WIDTH

    def _fit_settings(self, updates: int, generator: np.random.Generator) -> FitSettings:
        settings, seed = self._settings, training_seed(generator)
        return FitSettings(updates, settings.batch, settings.learning_rate, seed)

    def _trial(
        self, repeats: int, context: TrainingContext, generator: np.random.Generator
    ) -> TrialGames:
        heat = Heat.draw(unlocked(self._trials, context.mastery), generator, repeats=repeats)
        return TrialGames(heat, self.unused_senses)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        champion, arrays = self._champion.snapshot()
        own = {"layers": self._champion.assembly.plan, "takeovers": self._takeovers}
        return self.populations.to_json() | own | {"champion": champion}, arrays

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.populations.restore(data)
        layers = [AssemblyLayer(tuple(sources), width) for sources, width in data["layers"]]
        self._champion.model.use(self._assembly(layers, self.task.seed))
        self._champion.restore(data["champion"], arrays)
        self._takeovers = int(data["takeovers"])
