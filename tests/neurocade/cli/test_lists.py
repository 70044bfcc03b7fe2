"""The short cuts that keep long lists quick give what the long way gives."""

import json
import shutil

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.core.config import default_config
from neurocade.game.core.paths import BUNDLED
from neurocade.game.pacman.level import DOT, ENERGIZER, load_maze
from tests.game.pacman.food import food_in


def test_the_counts_of_levels_are_those_of_the_built_mazes(cli):
    listed = [each for each in json.loads(cli("levels", "--json").out) if each["game"] == "pacman"]
    assert len(listed) >= 8
    for facts in listed:
        maze = load_maze(facts["name"])
        built = maze.width, maze.height, food_in(maze, DOT), food_in(maze, ENERGIZER)
        assert built == tuple(facts[key] for key in ("width", "height", "dots", "energizers"))
        assert facts["ghosts"] == maze.layout.ghost_count


def test_an_agent_file_that_is_replaced_is_read_again(scratch_home):
    for name in ("neat", "dqn"):
        shutil.copy(BUNDLED / "snake" / f"{name}.safetensors", scratch_home / "mine.safetensors")
        own = [card for card in AgentRegistry().cards("snake") if not card.shipped]
        assert [(card.name, card.algorithm) for card in own] == [("mine", name)]


def test_a_change_of_settings_leaves_the_config_that_it_came_from():
    lessons = [{"games": 1}]
    changed = default_config().updated({"validation.snake": lessons, "snake": {"wrap": True}}, "")
    assert (changed.tree["validation"]["snake"], changed.tree["snake"]["wrap"]) == (lessons, True)
    assert default_config().tree["validation"]["snake"] != lessons
    assert default_config().tree["snake"]["wrap"] is False
