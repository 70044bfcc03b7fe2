from tests.ai.screens.training.lab import open_setup, values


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
