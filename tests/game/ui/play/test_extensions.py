from neurocade.game.ui.menus.settings import Help
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.play.starting import Starting


class Probe(PlayExtension):
    """The help key would be the app's, so it borrows `slower` to stop time and open a panel."""

    open, games, ticks, left, panel = False, 0, 0, 0, None
    panel_width = property(lambda self: 300 * self.open)
    holds_clock = property(lambda self: self.open)

    def press(self, action):
        self.open ^= action == "slower"
        return action == "slower"

    def new_game(self):
        self.games += 1

    def leave_game(self):
        self.left += 1

    def ticked(self, happened):
        self.ticks += 1

    def draw_panel(self, surface, panel):
        self.panel = panel


def test_an_extension_follows_games_holds_the_clock_and_gets_a_panel(arcade):
    player = arcade(extensions=[Probe]).start("snake")
    probe = player.play.extensions[0]
    player.press("up")
    player.wait(0.5)
    player.press("-")
    player.wait(0.5)
    assert probe.ticks == player.state.tick == 5
    assert probe.panel.width == 200
    assert player.play.board.frame.right < probe.panel.left
    player.press("r")
    assert (probe.games, probe.left) == (2, 1)


class FiveMoves(Play):
    def is_over(self):
        return self.live.match.state.tick >= 5

    def open_result(self):
        self.app.push(Help(self.app))


class StartingFiveMoves(Starting):
    def make_play(self, course, loader, rival):
        return FiveMoves(self.app, course, loader)


def test_a_subclass_ends_the_game_on_its_own_tick_and_opens_its_own_result(arcade):
    player = arcade()
    player.app.push(StartingFiveMoves(player.app, "snake", "neat"))
    player.settle()
    player.wait_until(lambda: isinstance(player.scene, Help), frame=1)
    player.settle()
    (entry,) = player.app.archive.entries
    assert player.state.tick == entry.summary.outcome.ticks == 5 and not entry.summary.saved
