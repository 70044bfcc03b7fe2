import json

import pytest


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_game_n_is_the_one_played_on_random_n(cli, game):
    def report(*words):
        return json.loads(cli("eval", game, "random", "--json", "--workers", "1", *words).out)

    whole = report("--trial", "generated", "--seed", "5", "--games", "3")
    singles = [report("--level", f"random:{n}", "--seed", str(n), "--games", "1") for n in "567"]
    assert (whole["level"], whole["trial"]) == ("random:N", "generated")
    assert whole["results"][0]["episodes"] == [one["results"][0]["episodes"][0] for one in singles]


@pytest.mark.parametrize(("flag", "value"), [("--level", "pillars"), ("--size", "8x8")])
def test_a_level_that_would_be_ignored_is_refused(cli, flag, value):
    result = cli("eval", "snake", "random", "--trial", "generated", flag, value)
    assert result.status == 2 and f"Leave out {flag}" in result.err
