from neurocade.game.ui.play.scene import PlayExtension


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
