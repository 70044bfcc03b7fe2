"""All that the brain view shows at once is about one decision, and its reasons fit its heading."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurocade.ai.agents.explanation import explain
from neurocade.ai.agents.networks import kind_of
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain import overlay, panel
from neurocade.ai.screens.brain.drawing import Sheet
from neurocade.ai.screens.brain.rationale import rationale_of
from neurocade.ai.screens.brain.spec import brain_spec
from neurocade.ai.screens.brain.view import BrainView
from neurocade.ai.spec import find_senses
from neurocade.game.agents import Explanation
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.handicaps import LAPSE, Lapsing
from neurocade.game.ui.graphics.assets import palette_named
from tests.ai.agents.examples import linear
from tests.ai.review.blunders import load
from tests.game.recording.games import course_of


class Onlooker:
    """Notes what was last drawn on the panel, and this frame's marks on the board."""

    def __init__(self, monkeypatch):
        self.arrow = self.bar = self.signals = self.values = None
        self.headings, self.marks = [], []
        self._watch(monkeypatch, overlay, "draw_arrows", self._arrows)
        self._watch(monkeypatch, overlay, "tag", lambda words, *_: self.marks.append(words))
        self._watch(monkeypatch, panel, "_draw_bars", self._bars)
        self._watch(monkeypatch, Sheet, "heading", lambda _, words, y: self.headings.append(words))
        for owner, name in ((panel.NodePicture, "draw"), (panel.network_pictures, "draw_layers")):
            self._watch(monkeypatch, owner, name, self._network)

    def _watch(self, monkeypatch, owner, name, note):
        draw = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: (note(*given), draw(*given))[1])

    def _arrows(self, surface, board, place, shades, chosen, colour):
        self.arrow = chosen

    def _bars(self, sheet, values, shares, move, top):
        self.bar, self.values, self.headings = move, values, []

    def _network(self, owner, sheet, choice, *_):
        self.signals = choice.signals


@pytest.mark.parametrize(
    ("game", "agent", "lapses"),
    [("pacman", "neat", 0.3), ("pacman", "think:dqn", 0), ("snake", "dqn", 0.3)],
)
def test_in_every_frame_the_arrow_the_bars_and_the_heading_agree(
    arcade, monkeypatch, game, agent, lapses
):
    player, seen = arcade(extensions=[BrainView]).start(game, agent), Onlooker(monkeypatch)
    view, driver = player.play.extensions[0], Lapsing(load(game, agent), lapses)
    player.live.hand_to(driver)
    player.press("b")
    player.wait_until(lambda: player.state.moves, frame=0.25)
    chance, moves, marked = np.random.default_rng(0), {}, 0
    for seconds in chance.uniform(0, 0.1, 120):
        seen.arrow, seen.marks = None, []
        player.app.frame(seconds)
        shown, decision = view.monitor.explanation, player.live.match.decisions[PLAYER]
        moves.setdefault(shown.view.state.tick, shown.move)
        assert moves.get(decision.view.state.tick, decision.move) == decision.move
        assert seen.bar == shown.move and seen.arrow in (None, shown.move)
        assert seen.headings[0].split(",")[0] == f"Why {shown.move.name}"
        assert seen.values is shown.choice.values and seen.signals is shown.choice.signals
        rationale = rationale_of(shown)
        assert shown.move == shown.choice.best or (rationale.remark and not rationale.reasons)
        if seen.arrow is not None:
            assert ("?" in seen.marks) == (LAPSE in rationale.remark)
        marked += LAPSE in rationale.remark
    assert len(moves) > 25 and bool(marked) == bool(lapses)


@given(st.integers(0, 2**32), st.sampled_from(["pacman", "snake"]))
def test_the_reasons_for_a_move_are_never_all_against_it(seed, game):
    chance, senses = np.random.default_rng(seed), find_senses(game)
    for _ in range(10):
        network = linear(*chance.normal(size=len(senses.labels)))
        readings = chance.integers(2, size=(4, len(senses.labels))).astype(np.float32)
        choice = explain(network, readings, 0b1111, kind_of(network).workspace())
        told = Explanation(None, choice.best, choice=choice, chooser=NetworkPlayer(network, senses))
        rationale, best, other = rationale_of(told), choice.best.name, choice.runner_up.name
        assert rationale.heading == f"Why {best}, and not {other}"
        if rationale.reasons:
            assert rationale.reasons[0].label in (
                f"For {best.lower()}:",
                f"Against {other.lower()}:",
            )
        else:
            assert rationale.remark


def test_pac_man_holds_the_ground_that_he_reaches_first(tmp_path):
    (tmp_path / "ring.txt").write_text("#########\n#P....G.#\n#.#####.#\n#.......#\n#########")
    course = course_of("pacman", f"pacman.level={tmp_path / 'ring.txt'}")
    palette = palette_named("neon")
    ground = brain_spec("pacman").ground(course.new_state(1), course.level, palette)
    ((_, held),), ((colour, route),) = ground.held, ground.exits[:1]
    assert (3, 1) in held and (4, 1) not in held
    assert (7, 3) in held  # the ghost faces him, and cannot turn back
    assert (colour, route) == (palette.ghosts[0], [(6, 1), (5, 1), (4, 1), (3, 1)])


def test_equal_snakes_on_an_open_field_each_hold_the_cells_nearer_to_them():
    course, palette = course_of("snake").with_rival(), palette_named("neon")
    state = course.new_state(1)
    held = dict(brain_spec("snake").ground(state, course.level, palette).held)
    first, second = set(held[palette.snake[0]]), set(held[palette.rival_snake[0]])
    assert (0, 0) in first and (19, 19) in second and not first & second
    assert len(first | second) == 400 - 6


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_the_opponents_brain_is_no_help_and_never_shows_a_move_before_it_is_made(arcade, game):
    player = arcade(extensions=[BrainView]).start(game, rival="medium")
    view = player.play.extensions[0]
    player.press("v", "down")
    player.settle()
    player.wait_until(lambda: view.monitor.explanation, frame=0.1)
    for _ in range(5):
        player.wait(0.1, 0.1)
        assert view.monitor.explanation.view.state.tick < player.state.tick
    assert (view.seat, view.coach, player.live.is_unaided()) == (RIVAL, None, True)
    assert not {"steered"} & {note.mode for note in view.notes}
    player.press("v")
    assert view.panel_width == 0


def test_a_daily_game_asks_before_the_coach_opens_and_again_after_a_restart(arcade):
    player = arcade(whole=True)
    player.choose("Daily game")
    player.choose("Snake")
    player.settle()
    view = next(each for each in player.play.extensions if isinstance(each, BrainView))
    player.press("b")
    assert "will not count" in player.scene.words
    player.choose("Open the coach")
    assert view.seat == PLAYER
    player.press("r")
    assert view.seat is None and player.scene is player.play
