import json
import shutil

import pytest
from filelock import FileLock

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.agents.run_files import FINAL
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.screens.training.card import CardScene, read_details
from neurocade.game.core.paths import BUNDLED
from neurocade.game.ui.menus.picker import Picker
from tests.ai.screens.training.steps import TINY, open_arcade, until, use, values
from tests.ai.training.runs import finish, start


@pytest.fixture
def run(scratch_home):
    folder = scratch_home / "runs" / "mine"
    finish(start(folder, "neat", *TINY, generations=1))
    return folder


def open_picker(arcade, *settings):
    player = open_arcade(arcade, *settings)
    player.choose("Snake")
    player.choose("AI agent")
    player.settle()
    return player


def open_card(player, name):
    player.choose(name, "right")
    player.settle()
    return player.scene


def usable(player):
    return {row.label for row in player.scene.rows() if row.act}


def test_the_picker_leads_with_the_known_and_the_users_own(arcade, run):
    player = open_picker(arcade)
    leading = [
        "graph",  # the default
        "planner",
        "dqn",
        "neat",
        "mine",
        "Open a file…",
        "More agents",
        "Snapshots of your runs",
    ]
    assert sorted(row.label for row in player.scene.rows()) == sorted(leading)
    player.choose("More agents")
    assert {"random", "starter"} < set(values(player)) and "mine/final" not in values(player)
    player.choose("Snapshots of your runs")
    assert "mine/final" in values(player)
    player.choose("random")
    player.choose("AI agent")
    player.settle()
    assert player.scene.rows()[player.scene.focus].label == "random"


def test_a_card_shows_origin_budget_and_curve_and_evaluates_as_eval_does(
    arcade, run, cli, monkeypatch
):
    monkeypatch.setattr("neurocade.ai.screens.training.card.TEST_GAMES", 3)
    player = open_picker(arcade)
    card = open_card(player, "mine")
    facts = card.details.facts
    assert "runs/mine" in facts["Origin"] and "moves" in facts["Budget"]
    assert "validation games" in facts["Result"] and len(card.details.chart.points) == 2
    use(player, "Evaluate")
    until(player, lambda: not card.test.running)
    result = json.loads(cli("eval", "snake", "mine", "--games", 3, "--json").out)["results"][0]
    assert card.tiles()[1].value == f"{sum(game['score'] for game in result['episodes']) / 3:.1f}"


def test_pacmans_interval_stops_at_the_boards_that_win():
    metric = read_details("pacman", "player", AgentRegistry().cards("pacman")[0]).chart.metric
    games = [Episode(0, 0, 0, progress, "died") for progress in (25, 25, 20)]
    assert metric.estimate(games).interval == pytest.approx((23.333 - 7.171, 25), abs=0.001)


def test_renaming_follows_the_choice_and_never_overwrites(arcade, run, scratch_home):
    shutil.copy(BUNDLED / "snake" / "neat.safetensors", scratch_home / "gift.safetensors")
    player = open_picker(arcade, "window.agent.snake=mine")
    player.click_hint("right")
    player.settle()
    player.click("Rename")
    player.type("gift")
    player.click_hint("confirm")
    assert "taken" in player.scene.problem
    player.type(" 2")
    player.click_hint("confirm")
    player.settle()
    assert "runs/gift 2" in player.scene.details.facts["Origin"]
    player.click("Back")
    player.settle()
    assert values(player)["gift 2"] == "Chosen" and "mine" not in values(player)


def test_text_input_ends_with_the_naming(arcade, run, monkeypatch):
    player, stops = open_picker(arcade), []
    open_card(player, "mine")
    player.click("Rename")
    monkeypatch.setattr("pygame.key.stop_text_input", lambda: stops.append(True))
    player.press("escape")
    assert stops == [True]


def test_deleting_asks_first(arcade, run):
    player = open_picker(arcade, "window.agent.snake=mine")
    player.push_button("DPAD_RIGHT")
    player.settle()
    player.push_button("DPAD_RIGHT", "DPAD_RIGHT", "DPAD_RIGHT", "A", "A")
    assert isinstance(player.scene, CardScene) and run.exists()
    player.push_button("A", "DPAD_DOWN", "A")
    player.settle()
    assert isinstance(player.scene, Picker) and not run.exists()
    assert player.scene.rows()[0].value == "Chosen" and "mine" not in values(player)


def test_only_the_users_own_idle_files_can_be_changed(arcade, run, scratch_home):
    (scratch_home / "torn.safetensors").write_bytes(b"torn")
    (scratch_home / "bot.py").write_text("raise SystemExit")
    player = open_picker(arcade)
    plugin = next(row.label for row in player.scene.rows() if "plug-in" in row.detail)
    expected = dict.fromkeys(["dqn", "neat", "mine"], ("Evaluate", "Fine-tune"))
    with FileLock(run / ".lock"):
        for name, labels in (expected | {"torn": ("Rename", "Delete"), plugin: ()}).items():
            assert open_card(player, name).details
            assert usable(player) == {"Back", *labels}
            player.press("escape")
            player.settle()


def details_of(game, name):
    card = next(card for card in AgentRegistry().cards(game) if card.name == name)
    return read_details(game, "player", card)


def test_a_card_shows_every_stage_of_fine_tuning_even_when_the_first_is_gone(run, cli):
    settings = [word for change in TINY for word in ("--set", change)]
    spent = [load_agent(run / FINAL).info.budget]
    for origin, name in ((run, "second"), (run.with_name("second"), "third")):
        words = "--from", origin / FINAL, "--name", name, "--generations", 2, *settings
        assert cli("train", "snake", *words).status == 0
        spent.append(load_agent(run.with_name(name) / FINAL).info.budget)
        shutil.rmtree(origin)
    details = details_of("snake", "third/final")
    chart, steps = details.chart, sum(budget.steps for budget in spent)
    assert chart.earlier[0][0] == 0 and chart.points[0][0] == chart.earlier[-1][0]
    assert chart.best[0] == pytest.approx(sum(budget.seconds for budget in spent), abs=0.001)
    assert f"{steps:,} moves" in details.facts["Budget"]
    assert "5 generations" in details.facts["Budget"]
    assert details.facts["Training time"].endswith("fine-tuned final")


def test_the_card_of_pacmans_neat_shows_its_climb_and_no_path():
    details = details_of("pacman", "neat")
    assert details.chart.earlier[0][1] < 1 and details.chart.earlier[-1][1] > 15
    assert "312 generations" in details.facts["Budget"]
    assert not any("/" in fact or "safetensors" in fact for fact in details.facts.values())
