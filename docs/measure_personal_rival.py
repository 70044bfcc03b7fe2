"""Does a rival that learns you learn you? `python -m docs.measure_personal_rival GAME A B`.

The stand-ins A and B each record some games, and get a rival of their own, as the window trains
one. Each then plays both rivals, and the agent that they started from, on test seeds. Now and
then a stand-in tosses a coin between two good moves, so that its games differ.
"""

import sys
import tempfile
import threading
from functools import partial
from pathlib import Path

import numpy as np

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode, save_game
from neurocade.ai.evaluation.stand_ins import WIN, load_rung, load_stand_in, player_points
from neurocade.ai.screens.training.background import train
from neurocade.ai.screens.training.rival_plan import plan_clone, plan_rival
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.game.agents import Agent
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import default_config
from neurocade.game.handicaps import Doubting
from neurocade.game.spec import course_from, versus_settings

RECORDED_GAMES, RECORDED_AGAINST = 10, "medium"
TEST_SEEDS = range(2000, 2200)
DOUBT = 0.1  # a network always plays alike, and people do not


def rivals_for(game: str, stand_in: Agent, folder: Path) -> tuple[Agent, Agent]:
    """Record a stand-in's games and train its rival. Returns the rival's origin, and the rival."""
    (games := folder / "games").mkdir(parents=True)
    changes = {"clone.recordings": str(games), "clone.player": stand_in.name}
    config = default_config().updated(changes, "this script")
    opponent, course = load_rung(config, game, RECORDED_AGAINST)
    record = partial(save_game, games, [stand_in.name, opponent.name])
    for seed in range(FIRST_TRAINING_SEED, FIRST_TRAINING_SEED + RECORDED_GAMES):
        play_episode(course, seed, stand_in, rival=opponent, record=record)
    plans = {
        "clone": plan_clone(config, game),
        "rival": plan_rival(config, game, folder / "clone"),
    }
    for name, (plan, limits) in plans.items():
        by_steps = limits.model_copy(update={"minutes": None})  # so that it repeats on any computer
        *_, spent = train(folder / name, by_steps, plan.new_run(), threading.Event())
        print(stand_in.name, name, spent, flush=True)
    load = partial(AgentRegistry().load, game, seat=RIVAL)
    assert plan.origin
    return load(plan.origin.name), load(str(folder / "rival"))


def measure(game: str, names: list[str], folder: Path) -> None:
    stand_ins, rivals = [Doubting(load_stand_in(game, name), DOUBT) for name in names], {}
    for each in stand_ins:
        rivals["origin"], rivals[each.name] = rivals_for(game, each, folder / each.name)
    config = default_config()
    course = course_from(config.updated({game: versus_settings(config, game)}, "a test"), game)
    for each in stand_ins:
        won = {
            name: np.array([player_points(course, seed, each, rival) == WIN for seed in TEST_SEEDS])
            for name, rival in rivals.items()
        }
        (other,) = set(names) - {each.name}
        lead = won[each.name].astype(int) - won[other]
        margin = 1.96 * lead.std(ddof=1) / len(lead) ** 0.5
        shares = {name: f"{games.mean():.0%}" for name, games in won.items()}
        print(each.name, "wins", shares, f"own less other's: {lead.mean():+.0%} ± {margin:.0%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(sys.argv[1], sys.argv[2:4], Path(scratch))
