import threading
from functools import partial
from itertools import islice

import pytest

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.screens.training import generations
from neurocade.ai.screens.training.evolution import watching_plan
from neurocade.ai.screens.training.generation_replay import GenerationReplay
from neurocade.ai.screens.training.live import RunScene
from neurocade.game.core import events
from neurocade.game.core.config import default_config
from neurocade.game.ui.widgets.game_view import GameView
from tests.ai.screens.training.steps import until


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_it_shows_the_games_that_the_trainer_judged_and_there_is_a_climb(
    arcade, tmp_path, monkeypatch, game
):
    judged, real = [], generations.traced
    monkeypatch.setattr(
        generations, "traced", lambda *given: judged.append(given[0]) or real(*given)
    )
    plan = watching_plan(default_config(), game, 0)
    evolving = generations.evolve(tmp_path / "run", plan.new_run(), threading.Event())
    shown = list(islice(evolving, 9))
    evolving.close()
    assert not any(len(network.weights) for network in judged[0].networks)
    first, last = (
        max(outcome.score for outcome in each.outcomes) for each in (judged[0], judged[-1])
    )
    assert last > 5 * (first + 1) and len(set(shown[-1].species)) > 1
    for trace, outcome in zip(shown[-1].traces, judged[-1].outcomes, strict=True):
        assert 1 <= len(trace) - outcome.steps <= 3  # Pac-Man's first and fatal moves do not count
        assert (trace["happened"] & events.DIED).any() == (outcome.end == events.DEAD)
    app, generation = arcade().app, shown[-1]
    course = generation.settings.course()
    replay = GenerationReplay(generation, course, NetworkPlayer(generation.network, plan.senses))
    view, alive = GameView(replay), []
    view.lay_out(app.page.window, app.palette)
    colours = dict.fromkeys(generation.species, (9, 9, 9))
    while not replay.is_over:
        alive.append(replay.alive)
        view.update(0.5)
        view.draw(app.screen.surface, partial(replay.draw_others, view.board, colours))
    assert alive[0] == 120 and alive == sorted(alive, reverse=True) and alive[-1] < 120
    assert replay.match.score == judged[-1].outcomes[generation.leader].score


def test_the_trainer_waits_for_the_screen_and_leaves_an_ordinary_agent(arcade):
    player = arcade("neat.population=20", whole=True)
    player.choose("Watch it evolve")
    player.choose("Snake")
    scene = player.scene
    scene.paused = True
    for number in (1, 2, 3):
        until(player, lambda n=number: len(scene.species.sizes) == n and scene._next)
        assert scene.trainer.latest.number == number + 1
        if number < 3:
            player.click("Next generation", 0.5)
    speed = scene.speed
    player.press("=")
    assert scene.speed == 2 * speed and len(scene.species.sizes) == 3
    player.press("escape")
    assert isinstance(player.scene, RunScene)
    until(player, lambda: player.scene.session.idle and not scene.trainer.running)
    assert player.scene.session.budget.generations == 4
    assert AgentRegistry().load("snake", "snake-evolved-1").card.algorithm == "neat"
