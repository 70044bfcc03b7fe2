import pytest

from neurocade.ai.training.run_folder import read_record
from tests.ai.screens.training.steps import open_setup, until, values


def pick(player, algorithm):
    for _ in player.scene.plan.algorithms:
        if values(player)["Algorithm"] != algorithm.upper():
            player.choose("Algorithm", "right")
    player.settle()
    assert player.scene.plan.algorithm == algorithm


@pytest.mark.parametrize("row", ["Game", "Seat"])
def test_a_learner_gives_way_where_it_does_not_learn(arcade, row):
    player = open_setup(arcade)
    pick(player, "starter")
    player.choose(row, "right")
    player.settle()
    assert values(player)["Algorithm"] == "NEAT" and not player.notices


@pytest.mark.slow
@pytest.mark.parametrize(("algorithm", "senses"), [("ppo", "moves"), ("starter", "basic")])
def test_the_screen_trains_through_stable_baselines(arcade, scratch_home, algorithm, senses):
    player = open_setup(arcade, "ppo.validate_every=1", "starter.validate_every=500")
    pick(player, algorithm)
    player.choose("Start")
    live = player.scene
    until(player, lambda: not live.session.training or len(live.chart().points) >= 3)
    assert live.session.training, live.session.problem
    assert read_record(scratch_home / "runs" / f"snake-{algorithm}-1").senses == senses


def test_a_learner_on_the_grid_offers_its_planes_as_senses(arcade):
    player = open_setup(arcade)
    plan = player.scene.plan
    while plan.algorithm != "cnn":
        player.choose("Algorithm", "right")
    player.choose("Advanced")
    assert values(player)["Memory"] == "100,000"
    player.choose("Show", "left")
    assert list(values(player))[1:] == ["Wall", "Food", "Neck", "Body"]
    player.choose("Neck")
    assert plan.config().tree["senses"]["without"] == ["neck"]


def test_a_style_is_offered_where_the_role_has_some_and_sets_the_rewards(arcade):
    def rewards():
        return player.scene.plan.config().tree["neat"]["pacman"]["rewards"]

    player = open_setup(arcade)
    assert values(player)["Game"] == "Snake" and "Style" not in values(player)
    player.choose("Game", "right")
    standard = rewards()
    player.choose("Style", "right")
    assert values(player)["Style"] == "Careful" and rewards()["fruit"] == 0
    player.choose("Style", "right")
    assert values(player)["Style"] == "Hungry for points"
    assert rewards()["fruit"] > standard["fruit"] and rewards()["dot"] == standard["dot"]
    assert player.scene.plan.config().tree["validation"]["pacman"][0]["measure"] == "score"
    player.choose("Seat", "right")
    assert "Style" not in values(player)


def test_a_setting_of_the_wrong_kind_turns_to_its_default(arcade):
    player = open_setup(arcade, "neat.population=many")
    pick(player, "neat")
    player.choose("Advanced")
    player.choose("Population", "right")
    assert values(player)["Population"].isdigit()
