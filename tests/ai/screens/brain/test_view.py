"""The brain view and coach mode, through real input events."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from neurocade.ai.agents.agent_file import AgentInfo, save_agent
from neurocade.ai.agents.agent_file import TrainedAgent as Trained
from neurocade.ai.agents.networks import Genome, dense_network
from neurocade.ai.agents.networks.genome import MAX, PRODUCT, TANH
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain.drawing import TROUGH, Sheet, stretches_of
from neurocade.ai.screens.brain.monitor import AgentMonitor
from neurocade.ai.screens.brain.network_pictures import NodePicture, by_plane, heat
from neurocade.ai.screens.brain.panel import Panel
from neurocade.ai.screens.brain.rationale import label_of
from neurocade.ai.screens.brain.view import BrainView
from neurocade.ai.spec import find_senses
from neurocade.game.agents import Explanation, RandomController
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of
from neurocade.game.ui.play.debrief import GameOver
from tests.ai.agents.examples import choice_of, convolutional, linear, policy

STEP = 0.1  # seconds a frame: at most one move in either game


@pytest.fixture
def opened(arcade):
    def open_view(game, agent, *settings, coached=False):
        player = arcade(f"window.agent.{game}={agent}", *settings, extensions=[BrainView])
        player.start(game, None if coached else agent).press("b")
        player.settle()
        return player, player.play.extensions[0]

    return open_view


def wait_for(player, scene):
    for _ in range(400):
        player.wait(STEP, STEP)
        player.settle()
        if isinstance(player.scene, scene):
            return player.scene
    raise AssertionError(f"{scene.__name__} never came")


def test_one_key_opens_and_closes_the_view_and_the_game_is_the_same(arcade):
    ends = []
    for keys in ((), ("b",)):
        player = arcade(extensions=[BrainView]).start("pacman", "neat")
        whole = player.play.board.frame
        player.press(*keys)
        assert (player.play.board.frame.right < whole.right) == bool(keys)
        player.wait_until(lambda player=player: player.state.tick > 240, frame=STEP)
        ends.append(bytes_of(player.live.match.timeline.state_at(240)))
    assert ends[0] == ends[1]
    player.click_hint("brain")
    assert player.play.board.frame == whole
    player.push_button("RIGHTSTICK")
    assert player.play.board.frame != whole


@pytest.mark.parametrize("agent", ["neat", "dqn"])
@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_the_values_shown_are_those_that_the_agent_acts_on(opened, game, agent):
    player, view = opened(game, agent)
    controller, acted, shown = player.live.match.player, {}, {}

    def act(seen, act=controller.act):
        move = act(seen)
        acted[seen.state.tick] = move, {way: controller.values[way] for way in seen.legal}
        return move

    controller.act = act
    while len(shown) < 20:
        player.wait(STEP, STEP)
        explanation = view.monitor.explanation
        shown[explanation.view.state.tick] = explanation.move, explanation.choice.values
        assert view.monitor.shades()[explanation.move] == 1
    player.wait(0.3, STEP)
    assert shown == {tick: acted[tick] for tick in shown}


@pytest.mark.parametrize(("game", "agent"), [("pacman", "champion"), ("snake", "planner")])
def test_a_planner_walks_the_path_that_is_shown(opened, game, agent):
    player, view = opened(game, agent, "pacman.ghosts=still")
    player.wait_until(lambda: player.state.moves, frame=0.05)
    path, first, walked = (
        view.monitor.explanation.path,
        view.monitor.explanation.view.state.moves + 1,
        [],
    )
    for moves in range(first, first + 3):
        player.wait_until(lambda moves=moves: player.state.moves >= moves, frame=0.05)
        walked.append(player.play.course.view(player.state).position)
    assert walked == path[:3]


def test_the_snake_planner_s_loop_runs_from_its_head_round_to_its_neck(opened):
    player, view = opened("snake", "planner")
    player.wait(1, STEP)
    head, *body = player.play.course.view(player.state).body
    loop = view.monitor.explanation.details
    assert (loop[0], loop[-len(body) :]) == (head, body[::-1])


def test_random_and_plug_ins_show_their_move_and_no_values(opened, tmp_path):
    plugin = tmp_path / "climber.py"
    plugin.write_text("def act(view):\n    return 0\n")
    player, view = opened("snake", "random")
    for _ in range(2):
        moves = player.state.moves
        player.wait_until(lambda moves=moves: player.state.moves > moves, 600)
        assert view.monitor.explanation.choice is None
        assert view.monitor.shades() == {player.state.snakes[0].heading: 1}
        player.play.hand_to(str(plugin))
        player.settle()
    assert view.monitor.card.is_plugin


EXPLAINING = """
from neurocade import ExplainedMove

def act(view):
    left, ahead, right = view.turns[2], view.heading, view.turns[1]
    first = view.ahead(ahead)
    values = {ahead: 3, left: 1, right: float("-inf")}
    return ExplainedMove(ahead, values, [view.position, first, view.ahead(left, first)])
"""


def test_a_plug_ins_values_and_path_are_shown(opened, tmp_path, monkeypatch):
    (plugin := tmp_path / "open.py").write_text(EXPLAINING)
    player, view = opened("snake", "planner")
    written, write = set(), Sheet.write

    def note(sheet, words, *others, **named):
        written.add(words)
        return write(sheet, words, *others, **named)

    player.play.hand_to(str(plugin))
    player.settle()
    monkeypatch.setattr(Sheet, "write", note)
    player.wait_until(lambda: view.monitor.explanation and view.monitor.explanation.values, 600)
    explanation = view.monitor.explanation
    ahead, (dx, dy), (x, y) = explanation.move, explanation.move.step, explanation.view.position
    assert explanation.path[0] == (x + dx, y + dy) and len(explanation.path) == 2
    assert view.monitor.shades() == {ahead: 1, (ahead + 1) % 4: 0, (ahead + 3) % 4: 0}
    assert {"3.00", "1.00", "-inf", "moves planned"} <= written


@pytest.mark.parametrize(
    ("style", "modes"), [("arcade", ["scatter", "chase"]), ("hunter", ["hunt"] * 2)]
)
def test_ghosts_show_a_target_only_if_they_steer_by_one(opened, style, modes):
    player, view = opened("pacman", "dqn", f"pacman.ghosts={style}")
    player.state.wave, scattering = 1, view.notes[0]
    player.app.frame(0)
    chasing, position = view.notes[0], player.play.course.view(player.state).position
    assert [scattering.mode, chasing.mode] == modes
    assert chasing.target == (position if style == "arcade" else None)
    assert view.notes[3] == ("", "waits in the house", None)


def verdicts(choice):
    return [label_of(choice, reason) for reason in choice.reasons]


def test_a_reason_is_told_of_the_move_that_has_more_of_it():
    choice = choice_of(linear(4, -3, -2), left=[1, 0, 1], up=[0, 1, 0])
    assert verdicts(choice) == ["For left:", "Against up:", "Against left:"]
    assert verdicts(choice_of(linear(4, 1), left=[1, 0], up=[0, 1]))[1] == "For up:"


def test_a_fatal_move_does_not_flatten_the_shades_of_the_others():
    monitor = AgentMonitor(RandomController())
    for tick, left in enumerate([9, -90, 9]):
        view = SimpleNamespace(state=SimpleNamespace(tick=tick))
        choice = choice_of(linear(1), up=[10], left=[left], right=[-90])
        monitor.take(Explanation(view, choice.best, choice=choice), 9)
    assert list(monitor.shades().values()) == pytest.approx([1, 2 / 3, 0])


def test_a_path_through_a_tunnel_is_one_straight_run():
    assert stretches_of([(1, 4), (0, 4), (27, 4), (27, 5)]) == [
        ((1, 4), Direction.LEFT, 2),
        ((27, 4), Direction.DOWN, 1),
    ]


def genome(sources_by_node, aggregation=0):
    sources = [source for node in sources_by_node for source in node]
    nodes = len(sources_by_node)
    return Genome.build(
        weights=[(-1) ** link for link in range(len(sources))],
        biases=[0] * nodes,
        sources=sources,
        link_ends=[sum(map(len, sources_by_node[: node + 1])) for node in range(nodes)],
        activations=[TANH] * nodes,
        aggregations=[aggregation] * nodes,
    )


def test_only_senses_that_reach_the_output_are_drawn():
    diagram = Genome(genome([[0], [1, 2], [3, 25]])).picture(np.zeros(27), None)
    picture = NodePicture(diagram, [""] * 24, 0, 400)
    assert picture.inputs == [1, 2, 3]
    assert picture.places[1][0] < picture.places[25][0] < picture.places[26][0]


@pytest.mark.parametrize(
    "network",
    [
        genome([[]]),
        genome([[0, 1], [24, 2]], PRODUCT),
        genome([list(range(24 + node)) for node in range(60)], MAX),
        linear(*[0] * 24),
        linear(*[3e38] * 24),
    ],
)
def test_bare_and_huge_networks_can_be_shown(opened, network):
    player, view = opened("snake", "random")
    before = pygame.image.tobytes(player.app.screen.surface.subsurface(380, 200, 240, 200), "RGB")
    agent = NetworkPlayer(network, find_senses("snake", version=1))
    player.live.hand_to(agent.described(name="x" * 300, algorithm="neat"))
    player.wait(0.3, STEP)
    assert view.monitor.explanation.move in view.monitor.explanation.view.legal
    after = pygame.image.tobytes(player.app.screen.surface.subsurface(380, 200, 240, 200), "RGB")
    assert after != before


@pytest.mark.parametrize(
    ("game", "senses", "network"),
    [
        ("pacman", "moves", policy(108, 4)[1]),
        ("snake", "basic", policy(14, 3)[1]),
        ("pacman", "grid", convolutional(9)[1]),
    ],
)
def test_policies_and_convolutions_can_be_shown(opened, game, senses, network):
    player, view = opened(game, "random")
    controller = NetworkPlayer(network, find_senses(game, senses))
    player.live.hand_to(controller.described(name="mine", algorithm="dqn"))
    player.wait_until(
        lambda: view.monitor and view.monitor.explanation and view.monitor.explanation.choice,
        frame=STEP,
    )
    player.wait(0.2, STEP)
    assert len(view.monitor.explanation.choice.signals) == network.widths.sum()


@pytest.mark.parametrize("agent", ["neat", "planner"])
def test_the_coach_advises_without_steering_and_counts_as_help(opened, agent):
    player, view = opened("snake", agent, coached=True)
    player.settle()
    assert player.live.helpers == []
    player.press("up")
    player.wait(0.5, STEP)
    player.settle()
    player.wait(0.01, 0.01)
    player.settle()
    assert (player.live.driver, player.state.snakes[0].heading) == (None, Direction.UP)
    assert view.monitor.explanation.view.state.tick == player.state.tick
    assert player.live.helpers == [agent]


def test_choosing_another_coach_leaves_the_person_driving(opened):
    player, view = opened("snake", "neat", coached=True)
    player.press("c")
    player.settle()
    player.choose("dqn")
    player.settle()
    assert (view.monitor.card.name, player.live.driver) == ("dqn", None)


def test_a_plug_in_that_fails_as_a_coach_is_named_once_and_the_game_goes_on(opened, tmp_path):
    plugin = tmp_path / "flaky.py"
    plugin.write_text("def act(view):\n    return 1 // (view.position[1] - 7) * 0\n")
    player, view = opened("snake", "neat", coached=True)
    player.play.loader.load(str(plugin))
    player.settle()
    player.press("up")
    wait_for(player, GameOver)
    assert view.coach.adviser.failed
    assert [words for words in player.notices if "flaky.py, line 2" in words]


@pytest.mark.parametrize(("game", "role"), [("pacman", "ghosts"), ("snake", "duel")])
def test_each_seat_s_brain_has_a_key_of_its_own(arcade, game, role):
    player = arcade(extensions=[BrainView]).start(game, "neat", rival="medium")
    view = player.play.extensions[0]
    player.press("b")
    assert view.monitor.card.name == "neat"
    player.press("v")
    player.settle()
    player.wait_until(lambda: view.monitor.explanation, frame=STEP)
    assert view.monitor.explanation.chooser.senses.role.name == role
    assert view.monitor.card.name == "medium"
    assert view.monitor.explanation.view.actor > 0
    assert game == "snake" or view.notes[0] == ("", "is steered by the rival", None)
    player.press("v")
    assert view.panel_width == 0


def test_a_person_who_steers_a_ghost_has_a_coach_too(arcade):
    player = arcade(extensions=[BrainView]).start("pacman", "easy", rival="person")
    view = player.play.extensions[0]
    player.press("b")
    player.settle()
    player.wait_until(lambda: view.monitor.explanation, frame=STEP)
    assert (view.seat, view.monitor.explanation.view.actor) == ("rival", 1)
    assert view.coach and player.live.drivers["rival"] is None


def test_a_stopped_panel_is_the_same_as_one_drawn_afresh(opened):
    player, view = opened("snake", "neat")
    player.wait(1.5, STEP)
    player.press("x")
    player.wait(0.3, STEP)
    room = player.app.screen.surface.subsurface(370, 0, 270, 480)
    before = pygame.image.tobytes(room, "RGB")
    view._panel = Panel(player.play, player.play.game)
    player.app.frame(0)
    assert pygame.image.tobytes(room, "RGB") == before


def test_the_view_follows_a_rewind(opened):
    player, view = opened("snake", "dqn")
    player.wait(2, STEP)
    player.hold(player.app.preferences.window.keys["rewind"][0])
    player.wait(0.6, STEP)
    assert player.state.tick < player.live.match.timeline.end
    assert (
        view.monitor.explanation.view.state.tick == view.monitor.trace[-1].tick == player.state.tick
    )


def test_a_coached_game_is_still_one_with_help_after_continue(opened, arcade):
    player, _ = opened("snake", "neat", coached=True)
    player.press("up")
    player.wait(0.3, STEP)
    player = arcade()
    player.choose("Continue")
    player.settle()
    assert (player.live.helpers, player.live.ranked) == (["neat"], True)


@pytest.mark.parametrize("size", [(640, 480), (854, 480)])
def test_the_key_is_shown_in_any_shape_of_window(arcade, size):
    player = arcade(size=size, extensions=[BrainView]).start("snake")
    player.click_hint("brain")
    assert player.play.extensions[0].seat


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_a_substrate_shows_each_plane_s_weights_where_they_lie(opened, tmp_path, game):
    senses = find_senses(game, "grid")
    window, weights = senses.grid, senses.blank()[:1]
    weights[0, window.places.index((window.planes[1], 2, -3))] = -1
    info = AgentInfo(
        game=game, algorithm="hyperneat", senses="grid", senses_version=1, rules_version=1
    )
    save_agent(tmp_path / "a.safetensors", Trained(info, dense_network([(weights, [0])])))
    player, view = opened(game, str(tmp_path / "a.safetensors"))
    player.wait_until(lambda: view.monitor and view.monitor.explanation, frame=STEP)
    palette = player.app.palette
    maps = np.array([heat(plane, palette) for plane in by_plane(weights, window)])
    assert np.argwhere((maps != TROUGH).any(axis=3)).tolist() == [[1, 7, 2]]
    drawn = pygame.surfarray.array3d(
        Panel(player.play, player.play.game)._picture(player.app.page, view.monitor, [])
    )
    lower = drawn[:, len(drawn[0]) // 2 - 40 : -40]
    assert (lower == palette.warning).all(axis=2).any() and tuple(maps[1, 7, 2]) == palette.warning


def test_a_coach_that_leaves_has_its_copy_closed(opened, monkeypatch):
    player, view = opened("snake", "neat", coached=True)
    player.settle()
    closed = []
    monkeypatch.setattr(view.coach.adviser._copy, "close", lambda: closed.append(True))
    player.press("b")
    player.settle()
    assert closed == [True]
