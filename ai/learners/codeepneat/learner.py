"""A generation: the champion plays, assemblies learn from its replay, and the best challenges."""

import math
from concurrent.futures import Executor
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from neurocade.ai.agents.networks import MAX_WIDTH, Network
from neurocade.ai.compiled_play import NO_LIMIT, Outcome
from neurocade.ai.learners.codeepneat.assembly import Assembly, Layer, flat_widths
from neurocade.ai.learners.codeepneat.champion import Champion
from neurocade.ai.learners.codeepneat.coevolution import Coevolution
from neurocade.ai.learners.codeepneat.fitting import Examples, Schooling, Trial, fit_and_try
from neurocade.ai.learners.codeepneat.settings import CoDeepNeatSettings, CoDeepNeatSyllabus
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import make_lessons, unlocked
from neurocade.ai.training.learner import TrainResult, read_role_settings, unused_senses
from neurocade.ai.training.opponents import TrainingContext
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

TITLE_TRIALS = 4  # a challenge is this many trials long


class CoDeepNeatLearner:
    def __init__(self, config: Config, senses: Senses, seed: int) -> None:
        section = f"codeepneat.{senses.role.name}"
        self._settings = settings = config.read("codeepneat", CoDeepNeatSettings)
        self._rewards, _ = read_role_settings(config, section, senses, CoDeepNeatSyllabus)
        self._trials = make_lessons(config, senses, config.read(section, CoDeepNeatSyllabus).trial)
        self._senses, self._seed, self._unused = senses, seed, unused_senses(config, senses)
        self._inputs, self._outputs = len(senses.labels), 1 + settings.champion.dueling
        if not self._fits([Layer((0,), settings.widths[1])]):
            cure = "Raise it, or lower codeepneat.widths."
            raise NeurocadeError(f"codeepneat.most_weights is too few for one layer. {cure}")
        self.populations, self._takeovers = Coevolution(settings, seed), 0
        first = self.populations.designs(1, np.random.default_rng(seed))[0]
        self._champion = Champion(config, senses, seed, self._assembly(first.layers, seed))

    @property
    def validation_due(self) -> bool:
        generation = self.populations.generation
        return generation == 1 or generation % self._settings.validate_every == 0

    def compile(self) -> None:
        self._champion.compile()

    def network(self) -> Network:
        return self._champion.network()

    def advance(self, workers: Executor, stage: TrainingContext, steps_left: int) -> TrainResult:
        settings, populations = self._settings, self.populations
        generator = np.random.default_rng([self._seed, populations.generation, 1])
        stint = self._gather(stage)
        examples = self._champion.examples(settings.examples, generator)
        designs = populations.designs(settings.assemblies, generator)
        trial = self._trial(1, stage, generator)
        schooling = self._schooling(settings.updates, generator)
        fresh = {
            place: self._assembly(design.layers, training_seed(generator))
            for place, design in enumerate(designs)
            if self._fits(design.layers)
        }
        pending = {
            place: workers.submit(fit_and_try, assembly, examples, schooling, trial)
            for place, assembly in fresh.items()
        }
        tried = {place: result.result() for place, result in pending.items()}
        fitness = {place: trial.fitness(games) for place, (_, games) in tried.items()}
        games = [game for _, played in tried.values() for game in played]
        if fitness:
            best = max(fitness, key=fitness.__getitem__)
            games += self._challenge(tried[best][0], examples, stage, generator)
            stint.metrics |= {"fitness": fitness[best], "mean_fitness": fmean(fitness.values())}
        stint.metrics |= self._census()
        ranked = [fitness.get(place, -math.inf) for place in range(len(designs))]
        populations.breed(designs, ranked, generator)
        steps = stint.steps + sum(game.steps for game in games)
        return TrainResult(steps, stint.episodes + games, 1, stint.metrics)

    def _gather(self, stage: TrainingContext) -> TrainResult:
        """Here, and not on a worker: the champion's games go on from round to round."""
        whole = TrainResult(0, [])
        while whole.steps < self._settings.steps:
            part = self._champion.advance(open_workers(1), stage, NO_LIMIT)
            whole = TrainResult(
                whole.steps + part.steps, whole.episodes + part.episodes, 0, part.metrics
            )
        return whole

    def _challenge(
        self,
        best: Assembly,
        examples: Examples,
        stage: TrainingContext,
        generator: np.random.Generator,
    ) -> list[Outcome]:
        trial = self._trial(TITLE_TRIALS, stage, generator)
        schooling = self._schooling(self._settings.final_updates, generator)
        challenger, theirs = fit_and_try(best, examples, schooling, trial)
        own = trial.play(self.network())
        if trial.fitness(theirs) > trial.fitness(own):
            self._champion.crown(challenger)
            self._takeovers += 1
        return theirs + own

    def _census(self) -> dict[str, float]:
        champion = self._champion.assembly
        return {
            "generation": self.populations.generation + 1,
            "species": self.populations.modules.species,
            "blueprint_species": self.populations.blueprints.species,
            "layers": len(champion.plan),
            "links": sum(linear.weight.numel() for linear in champion.linears),
            "takeovers": self._takeovers,
        }

    def _assembly(self, layers: list[Layer], seed: int) -> Assembly:
        return Assembly(self._inputs, layers, self._outputs, seed)

    def _fits(self, layers: list[Layer]) -> bool:
        widths = flat_widths(self._inputs, layers, self._outputs)
        weights = sum(map(math.prod, pairwise(widths)))
        return weights <= self._settings.most_weights and max(widths) <= MAX_WIDTH

    def _schooling(self, updates: int, generator: np.random.Generator) -> Schooling:
        settings = self._settings
        return Schooling(updates, settings.batch, settings.learning_rate, training_seed(generator))

    def _trial(self, repeats: int, stage: TrainingContext, generator: np.random.Generator) -> Trial:
        open_lessons = unlocked(self._trials, stage.mastery)
        lessons = [each for each in open_lessons for _ in range(repeats * each.settings.games)]
        bouts = [lesson.start(training_seed(generator)) for lesson in lessons]
        weights = [lesson.settings.weight for lesson in lessons]
        return Trial(bouts, weights, self._senses, self._rewards, self._unused)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        champion, arrays = self._champion.snapshot()
        own = {"layers": self._champion.assembly.plan, "takeovers": self._takeovers}
        return self.populations.to_json() | own | {"champion": champion}, arrays

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.populations.restore(data)
        layers = [Layer(tuple(sources), width) for sources, width in data["layers"]]
        self._champion.crown(self._assembly(layers, self._seed))
        self._champion.restore(data["champion"], arrays)
        self._takeovers = int(data["takeovers"])
