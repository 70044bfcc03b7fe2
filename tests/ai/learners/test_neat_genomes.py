import random
from itertools import product

import gymnasium as gym
import neat
import numpy as np
import pytest

import neurocade
from neurocade.ai.agents.agent_file import load_any_agent
from neurocade.ai.agents.models.genome_model import GenomeModel
from neurocade.ai.agents.networks.full_genome import ACTIVATIONS, AGGREGATIONS
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.learners.neat import neat as learner
from neurocade.ai.learners.neat.population import neat_config
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import course_from

SMALL = load_config(None, ["snake.level=8x8"])
IDS = {"pacman": "Neurocade/PacMan-v0", "snake": "Neurocade/Snake-v0"}


def evolved(inputs=14, outputs=3, feed_forward=True, seed=0, activation="tanh", aggregation="sum"):
    """A genome of 25 mutations, and its config."""
    settings = SMALL.read("neat", learner.NeatSettings)
    genes = learner._genome_section(settings, inputs, outputs) | {
        "feed_forward": feed_forward,
        "activation_default": activation,
        "aggregation_default": aggregation,
        "activation_options": activation,
        "aggregation_options": aggregation,
        "response_init_stdev": 0.3,
        "conn_add_prob": 1,
        "node_add_prob": 0.3,
    }
    config = neat_config(settings.model_copy(update={"population": 8}), genes)
    before = random.getstate()
    genome = neat.Population(config, seed=seed).population[1]
    for _ in range(25):
        genome.mutate(config.genome_config)
    random.setstate(before)
    return genome, config


def network_of(genome, config):
    kind = (
        neat.nn.FeedForwardNetwork
        if config.genome_config.feed_forward
        else neat.nn.RecurrentNetwork
    )
    return kind.create(genome, config)


def test_it_knows_every_built_in_function():
    assert set(ACTIVATIONS) == neat.activations.ActivationFunctionSet().functions.keys()
    assert set(AGGREGATIONS) == neat.aggregations.AggregationFunctionSet().functions.keys()


@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_saved_genome_equals_neat_pythons_network(tmp_path, feed_forward):
    functions = [*product(ACTIVATIONS, ["sum"]), *product(["tanh"], AGGREGATIONS)]
    for seed, (activation, aggregation) in enumerate(functions):
        genome, config = evolved(14, 3, feed_forward, seed, activation, aggregation)
        path = neurocade.save_agent(tmp_path / "mine", genome, config, game="snake", senses="basic")
        model, theirs = GenomeModel(load_any_agent(path).data), network_of(genome, config)
        memory = None
        for observation in np.random.default_rng(seed).normal(0, 0.1, (4, 14)):
            outputs, memory = model.inference(observation, 3, memory).run()
            assert outputs.tolist() == theirs.activate(observation.tolist())


@pytest.mark.parametrize(("game", "senses"), [("pacman", "moves"), ("snake", "grid")])
def test_a_recurrent_one_plays_each_game_as_in_the_environment(tmp_path, game, senses):
    env = gym.make(IDS[game], senses=senses, config=SMALL, max_episode_steps=60)
    sizes = int(np.prod(env.observation_space.shape)), int(env.action_space.n)
    genome, config = evolved(*sizes, feed_forward=False, activation="sin")
    for key in range(sizes[1]):  # so that its memory decides
        genome.add_connection(
            config.genome_config, key, (key + 1) % sizes[1], 1.0, True, innovation=-1 - key
        )
    path = neurocade.save_agent(
        tmp_path / "a.safetensors", genome, config, game=game, senses=senses
    )
    player, course = AgentRegistry().load(game, str(path)), course_from(SMALL, game)
    for seed in range(3):
        (observation, info), theirs = env.reset(seed=seed), network_of(genome, config)
        over, moves = False, int(game == "pacman")  # READY takes a choice
        while not over:
            numbers = theirs.activate(observation.ravel().tolist())
            action = np.where(info["action_mask"], numbers, -np.inf).argmax()
            observation, _, ended, cut, info = env.step(action)
            over, moves = ended or cut, moves + 1
        play_episode(course, seed, player, state := course.new_state(seed), moves)
        assert env.unwrapped._games.states[0] == state


def test_what_cannot_be_saved_is_refused_and_nothing_is_lost(tmp_path):
    def refusal(genome, config, name="a.safetensors"):
        with pytest.raises(NeurocadeError) as error:
            neurocade.save_agent(tmp_path / name, genome, config, game="snake", senses="basic")
        return str(error.value)

    assert "(11,), but snake with `basic` gives (14,)" in refusal(*evolved(inputs=11))
    assert "4 outputs, but there are 3 actions" in refusal(*evolved(outputs=4))
    genome, config = evolved()
    assert "a neat-python genome" in refusal(config, genome)
    assert "ends in .safetensors" in refusal(genome, config, "winner.pkl")
    (tmp_path / "notes.safetensors").write_text("mine")
    assert refusal(genome, config, "notes.safetensors")
    config.genome_config.add_activation("tanh", lambda z: z)
    assert "'tanh' is a function of your own" in refusal(genome, config)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
