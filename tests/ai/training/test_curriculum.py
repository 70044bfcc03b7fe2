from itertools import pairwise

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.snake.roles import SnakeTerms
from neurocade.ai.spec import find_senses
from neurocade.ai.training.curriculum import LessonSettings, make_lessons, unlocked
from neurocade.ai.training.learner import TrainingContext, make_learner, senses_for
from neurocade.ai.training.validation import Validation
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.pacman.generator import generate_maze
from neurocade.game.pacman.irregular import generate_irregular_maze
from neurocade.game.pacman.level import parse_maze
from neurocade.game.snake.view import body_cells
from tests.released.commands import agent_copy


def lessons(game, *listed, changes=(), seat="player"):
    settings = [LessonSettings(**lesson) for lesson in listed]
    return make_lessons(load_config(None, changes), find_senses(game, seat=seat), settings)


def test_lessons_open_with_mastery():
    made = lessons("snake", {"unlock": 0.9}, {"unlock": 0.5}, {})
    assert unlocked(made, 0.4) == [made[0], made[2]]
    assert unlocked(made, 0.5) == made


def test_a_chosen_level_replaces_every_lessons_own():
    made = lessons("snake", {"level": "8x8"}, {"level": "random"}, changes=["snake.level=cross"])
    assert [lesson.level_name for lesson in made] == ["cross", "cross"]


def test_the_default_level_can_be_chosen_too():
    (lesson,) = lessons("snake", {"level": "8x8"}, changes=["curriculum.one_level=true"])
    assert lesson.level_name == "20x20"


@pytest.mark.parametrize(
    ("level", "generate"),
    [("random", generate_maze), ("random:irregular", generate_irregular_maze)],
)
def test_a_generated_level_is_a_new_maze_for_each_game(level, generate):
    (lesson,) = lessons("pacman", {"level": level, "board": 3})
    courses = {seed: lesson.start(seed).course for seed in (2_000_000, 2_000_001)}
    assert lesson.level_name == level and len({c.level.rows for c in courses.values()}) == 2
    for seed, course in courses.items():
        assert (course.level.rows, course.board) == (parse_maze(generate(seed)).rows, 3)


def test_an_opponent_keeps_its_own_version_of_the_senses():
    old = str(agent_copy("pacman", "neat"))
    for name in (old, "neat"):
        (lesson,) = lessons("pacman", {"opponent": name}, seat="rival")
        senses = lesson.start(2_000_000).opponent.senses
        assert senses is AgentRegistry().load("pacman", name).senses
        assert name != old or senses.version == 1


def test_a_late_start_is_a_real_snake_of_any_length_up_to_the_share():
    (lesson,) = lessons("snake", {"level": "10x10", "late": 0.6})
    lengths = set()
    for seed in range(100):
        course, state, *_ = lesson.start(seed)
        body = body_cells(state).tolist()
        assert all(b in course.level.layout.neighbour[a] for a, b in pairwise(body))
        assert len(body) == state.snakes[0].length and state.food not in body
        lengths.add(len(body))
    assert min(lengths) < 10 and 50 < max(lengths) <= 60


def test_ghosts_cannot_be_trained_where_they_never_choose(tmp_path):
    (tmp_path / "ring.txt").write_text("#######\n#P....#\n#.###.#\n#..G..#\n#######\n")
    with pytest.raises(NeurocadeError, match="no ghost ever reaches a junction"):
        lessons("pacman", {"level": str(tmp_path / "ring.txt"), "opponent": "neat"}, seat="rival")


@pytest.mark.parametrize("algorithm", ["neat", "dqn", "graph"])
def test_a_lessons_rewards_replace_the_learners_in_that_lesson_alone(algorithm):
    nothing = [f"{algorithm}.snake.rewards.{term}=0" for term in SnakeTerms._fields]
    listed = "[{level: 20x20, moves: 2}, {level: 20x20, moves: 3, rewards: {step: 7}}]"
    own = [f"{algorithm}.snake.rewards.step=1", f"{algorithm}.snake.curriculum={listed}"]
    config = load_config(None, [*nothing, *own, "neat.population=8"])
    learner = make_learner(algorithm, config, senses_for(algorithm, "snake"), 0)
    episodes = learner.advance(open_workers(1), TrainingContext(), 24).episodes
    assert {(each.steps, each.reward) for each in episodes} == {(2, 2), (3, 21)}


def test_a_lessons_unknown_reward_is_refused():
    config = load_config(None, ["graph.snake.curriculum=[{rewards: {foods: 1}}]"])
    with pytest.raises(NeurocadeError, match=r"0\.rewards\.foods'\. Did you mean 'food'"):
        make_learner("graph", config, senses_for("graph", "snake"), 0)


def test_the_rule_of_validation_tells_lessons_on_one_level_apart():
    config = load_config(None, ["validation.pacman=[{games: 2}, {games: 3, ghosts: hunter}]"])
    assert Validation(config, find_senses("pacman")).rule.startswith(
        "the highest 1 x mean progress of 2 games on classic"
        " + 1 x mean progress of 3 games on classic (ghosts: hunter), on seeds"
    )
