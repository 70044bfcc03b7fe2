"""What the killed processes do. Each reports through a pipe what it has seen saved."""

import os
import time
from itertools import count

from neurocade.cli.app import main
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.system import storage as stored
from tests.game.ui.player import Player


def slow_the_disk(seconds):
    """So that many kills fall inside a write."""
    sync = os.fsync
    os.fsync = lambda descriptor: (time.sleep(seconds), sync(descriptor))


def train(pipe, home, folder):
    os.environ["NEUROCADE_HOME"] = home
    slow_the_disk(0.01)
    sync = os.fsync

    def announce(descriptor):
        os.fsync = sync
        pipe.send("ready")

    os.fsync = announce
    main(["train", "--resume", folder, "--workers", "1"])


def play(pipe, home, setting, first):
    """Game after game, each on a level of its own and so in a table of its own."""
    os.environ["NEUROCADE_HOME"] = home
    slow_the_disk(0.1)
    stored.LOCK_SECONDS = 60
    player = Player("window.agent.snake=neat", "snake.level=8x8")
    app = player.app
    pipe.send("ready")
    for number in count(first):
        app.preferences.choose(setting, number)
        pipe.send(("setting", number))
        app.preferences.use({"snake.level": f"random:{number}"})
        player.start("snake", "neat")
        player.wait_until(lambda: player.live.match.score, frame=0.5)
        if number % 3:
            player.press("tab")
            player.wait_until(lambda: isinstance(player.scene, GameOver), frame=1)
            scored = player.play.course.level.name, player.live.match.score
            player.press("escape")
            pipe.send(("score", scored))
        app.go_home()
