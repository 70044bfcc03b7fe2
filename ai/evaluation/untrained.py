"""The untrained controls, such as `untrained-neat`: what a network can do with no learning."""

from concurrent.futures import Executor
from functools import partial
from statistics import fmean

from neurocade.ai.agents.player import player_of
from neurocade.ai.agents.registry import UNTRAINED, AgentRegistry, Wanted
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.seeds import FIRST_VALIDATION_SEED, GLOBAL_GENERATORS
from neurocade.ai.training.learner import make_learner, senses_for
from neurocade.ai.workers import run_batch
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config
from neurocade.game.spec import Course, course_from

CANDIDATES, CANDIDATE_GAMES = 100, 10


def _validation_score(course: Course, opponent: Agent | None, candidate: Agent) -> float:
    candidate = candidate.copy()  # whose working memory goes when these games are over
    seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + CANDIDATE_GAMES)
    if opponent is None:
        return fmean(play_episode(course, seed, candidate).progress for seed in seeds)
    games = [play_episode(course, seed, opponent.copy(), rival=candidate) for seed in seeds]
    is_duel = course.with_rival().is_duel
    return fmean(game.end == "died" if is_duel else -game.progress for game in games)


def untrained_control(
    algorithm: str, config: Config, course: Course, workers: Executor, seat: Seat = PLAYER
) -> Agent:
    """Choose, on validation seeds, the best of many networks that are fresh from the trainer."""
    senses = senses_for(algorithm, course.game, seat)
    with GLOBAL_GENERATORS:
        learners = (make_learner(algorithm, config, senses, seed) for seed in range(CANDIDATES))
        fresh = [player_of(learner.network(), senses) for learner in learners]
    rivalry = senses.role.rivalry
    opponent = AgentRegistry().load(course.game, rivalry.usual_opponents[0]) if rivalry else None
    scores = run_batch(workers, partial(_validation_score, course, opponent), fresh)
    best = fresh[scores.index(max(scores))]
    return best.described(name=UNTRAINED + algorithm, algorithm="untrained")


def load(wanted: Wanted) -> Agent | None:
    algorithm, config = wanted.name.removeprefix(UNTRAINED), wanted.registry.config
    if algorithm not in LEARNERS:
        return None
    course = course_from(config, wanted.game)
    return untrained_control(algorithm, config, course, wanted.registry.workers, wanted.seat)
