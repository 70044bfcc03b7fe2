import pygame

from neurocade.game.agents import Agent, PluginError, RandomController
from neurocade.game.controller import THINKING
from neurocade.game.core.config import default_config
from neurocade.game.recording.file import load_recording
from neurocade.game.spec import course_from
from neurocade.game.ui.race.scene import Race, RaceResult, RaceSetUp
from neurocade.game.ui.race.track import Track
from neurocade.game.ui.widgets.dialogs import Consent


def table(track):
    return [(place, lane.name, lane.status) for place, _, lane in track.standings()]


def test_a_person_races_agents_on_one_seed_from_set_up_to_result(arcade):
    player = arcade()
    player.choose("Race")
    player.choose("Game", "right")
    player.choose("Length", "left")
    player.settle()
    player.scene.runners[1:3] = "neat", "dqn"
    player.choose("Lane 4", "left")
    player.choose("Start")
    player.settle()
    track = player.scene.track
    states = [lane.live.match.state for lane in track.lanes]
    assert [lane.name for lane in track.lanes] == ["You", "neat", "dqn", "random"]
    assert len({int(state.food) for state in states}) == 1

    player.press("up", "+")
    player.wait(2.5, frame=0.1)
    assert (states[0].tick, track.speed) == (0, 1)
    player.wait_until(lambda: states[0].tick > 1, frame=0.1)
    assert states[0].snakes[0].heading == 0
    player.post(pygame.WINDOWFOCUSLOST)
    tick = int(states[0].tick)
    player.wait(0.5, frame=0.1)
    assert [state.tick for state in states[:3]] == [tick] * 3
    player.press("p")
    player.wait_until(lambda: not track.person, frame=0.1)
    player.press(*"+++++")
    player.wait_until(lambda: isinstance(player.scene, RaceResult), frame=0.1)
    assert states[1].tick == states[2].tick == 30 * 9
    assert player.scene.title in ("The AI wins", "A dead heat")
    assert {name for _, name, _ in table(track)[:2]} == {"neat", "dqn"}

    player.press("r")
    assert isinstance(player.scene, Race) and player.scene.track.seconds_left == 30
    player.press("escape", "escape")
    assert isinstance(player.scene, RaceSetUp)


def test_a_plug_in_races_only_once_confirmed(arcade, scratch_home):
    (scratch_home / "bot.py").write_text("open(__file__ + '.ran', 'w').close()\n")
    player = arcade()
    player.choose("Race")
    player.settle()
    player.choose("Lane 4", "left")
    player.choose("Start")
    assert isinstance(player.scene, Consent)
    player.press("escape")
    player.settle()
    assert isinstance(player.scene, RaceSetUp) and not (scratch_home / "bot.py.ran").exists()


class Ponderer(RandomController):
    asked = 0

    def act(self, view):
        self.asked += 1
        return THINKING if self.asked % 3 else super().act(view)


class Broken(Agent):
    def act(self, view):
        raise PluginError("it raised", "bot.py", 1)


def test_a_slow_thinker_loses_no_move_and_a_failure_comes_last():
    runners = {"broken": Broken(), "slow": Ponderer(), "quick": RandomController()}
    agents = [each.described(name=name) for name, each in runners.items()]
    track = Track(course_from(default_config(), "snake"), 3, agents, seconds=1)
    while not track.over:
        track.advance(0.2, [lambda state, happened: None] * 3)
    _, slow, quick = (lane.live.match.state for lane in track.lanes)
    assert (slow.tick, slow.snakes[0].head) == (9, quick.snakes[0].head)
    assert table(track) == [(1, "slow", ""), (1, "quick", ""), (3, "broken", "Plug-in failed")]


def test_each_lane_is_recorded_once_however_the_race_ends(arcade):
    player = arcade()
    player.app.push(Race(player.app, "snake", [None, "neat"], 30))
    player.settle()
    for keys in (["r"], ["escape", "escape"]):
        player.wait(4, frame=0.25)
        player.press(*keys)
    player.settle()
    recordings = [load_recording(entry.path) for entry in player.app.archive.entries]
    assert sorted(each.summary.players for each in recordings) == [[""]] * 2 + [["neat"]] * 2
    assert all(each.timeline().end and not each.summary.saved for each in recordings)
