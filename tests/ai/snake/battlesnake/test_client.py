import base64
import csv
import json
import threading

import pytest

import neurocade
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.cli.app import main
from neurocade.game.controller import THINKING
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.match import Match
from neurocade.game.recording.file import load_recording
from tests.ai.snake.battlesnake.bots import running_bot, safe_move
from tests.game.snake.battles import BATTLE, row, staged

PATIENT = "battlesnake.timeout_ms=60000"
VIEW = BATTLE.view(staged(row(1, 2, 3, y=9), row(0, 1, 2, y=0), [(10, 0)], health=(70, 40)))


def load(address, setting=PATIENT):
    return AgentRegistry(load_config(None, [setting])).load("snake", address, "rival")


def test_a_position_is_sent_with_its_rows_counted_from_the_bottom():
    with running_bot(lambda request: {"move": "down"}) as bot:
        agent = load(f"{bot.address}/snakes/one")
        assert agent.act(VIEW) == Direction.DOWN and agent.card.colour == (0x20, 0x60, 0xFF)
    assert [path for path, _ in bot.seen] == [
        "/snakes/one",
        *("/snakes/one/start", "/snakes/one/move"),
    ]
    request = bot.seen[-1][1]
    assert request["you"]["body"] == [{"x": x, "y": 1} for x in (3, 2, 1)]
    assert request["board"]["food"] == [{"x": 10, "y": 10}]
    assert [snake["health"] for snake in request["board"]["snakes"]] == [70, 40]
    assert request["game"]["timeout"] == 60_000


def test_both_seats_share_a_games_id_and_hear_the_last_shouts_and_no_two_games_share_one():
    with running_bot() as bot:
        for _ in range(2):
            neurocade.evaluate("snake", bot.address, rival=bot.address, mode="battle", games=1)
    games = {}
    for path, request in bot.seen:
        if request:
            games.setdefault(request["game"]["id"], []).append((path, request))
    assert len(games) == 2
    for requests in games.values():
        paths = [path for path, _ in requests]
        assert paths[0] == "/start" and paths.count("/start") == 2 and paths[-2:] == ["/end"] * 2
        assert len({request["you"]["id"] for _, request in requests}) == 2
        assert len(requests[-1][1]["board"]["snakes"]) < 2
        heard = [r["board"]["snakes"] for _, r in requests if r["turn"] == 3]
        assert {snake["shout"] for snakes in heard for snake in snakes} == {"<b>turn 2</b>"}


def test_after_a_rewind_the_same_position_is_asked_again_as_a_new_game():
    with running_bot() as bot:
        match = Match(BATTLE, 1, load("greedy"), rival=load(bot.address))
        match.move(), match.move()
        match.rewind(1)
        match.move()
    assert [path for path, _ in bot.seen[-4:]] == ["/move", "/end", "/start", "/move"]
    first, again = bot.seen[-4][1], bot.seen[-1][1]
    assert (
        first["you"]["body"] == again["you"]["body"] and first["game"]["id"] != again["game"]["id"]
    )


@pytest.mark.parametrize(
    "answer",
    [500, 307, b"up", b"[" * 5000, ["up"], {"move": "north"}, {"move": "up", "x": "x" * 70_000}],
    ids=["error", "redirect", "text", "deep", "list", "unknown", "huge"],
)
def test_a_bad_answer_repeats_the_last_move_and_is_counted(answer):
    with running_bot(lambda request: answer) as bot:
        agent = load(bot.address)
        assert agent.act(VIEW) == Direction.RIGHT and agent.conduct.missed_moves == 1
    assert "/elsewhere" not in [path for path, _ in bot.seen]


def test_a_late_answer_is_missed_and_a_hurried_agent_does_not_wait_for_one():
    release = threading.Event()
    with running_bot(lambda request: release.wait() and {"move": "up"}) as bot:
        late, hurried = load(bot.address, "battlesnake.timeout_ms=50"), load(bot.address)
        hurried.hurry()
        assert hurried.act(VIEW) is THINKING
        assert late.act(VIEW) == Direction.RIGHT and late.conduct.missed_moves == 1
        release.set()
        while (move := hurried.act(VIEW)) is THINKING:
            pass
        assert move == Direction.UP


def test_a_server_that_is_gone_or_is_no_battlesnake_is_refused_before_play(capsys):
    with running_bot(facts={"hello": 1}) as bot:
        with pytest.raises(NeurocadeError, match="no Battlesnake"):
            load(bot.address)
        with pytest.raises(NeurocadeError, match="plays only Snake"):
            AgentRegistry().load("pacman", bot.address)
    address = bot.address.replace("//", "//me:secret@")
    assert main(["eval", "snake", "greedy", "--mode", "battle", "--rival", address]) == 2
    assert capsys.readouterr().err.startswith(f"{bot.address}: it cannot be reached.")
    with pytest.raises(NeurocadeError, match=f"^{bot.address}: this is no address"):
        load(bot.address.replace("//", "//me:se/cret@"))


@pytest.mark.parametrize("command", ["eval", "tournament"])
def test_results_count_missed_moves_and_hold_no_password(command, tmp_path, capsys):
    with running_bot(lambda request: safe_move(request) if request["turn"] else 500) as bot:
        address = bot.address.replace("//", "//me:secret@")
        words = [command, "snake", address, "--rival", "greedy", "--mode", "battle", "--games", "2"]
        words += ["--csv", str(tmp_path / "a.csv"), "--games-csv", str(tmp_path / "b.csv")]
        words += ["--record", str(tmp_path)] * (command == "eval")
        assert main([*words, "--set", PATIENT, "--json"]) == 0
    assert bot.login == f"Basic {base64.b64encode(b'me:secret').decode()}"
    printed = "".join(capsys.readouterr())
    texts = [printed, *(path.read_text() + path.name for path in tmp_path.glob("*.csv"))]
    texts += [f"{path.name} {load_recording(path).summary}" for path in tmp_path.glob("*.replay")]
    assert "secret" not in json.dumps(texts) and '"missed_moves": 1' in printed
    marks = {row["agent"]: row for row in csv.DictReader((tmp_path / "a.csv").open())}
    assert marks[bot.address]["missed_moves"] == {"eval": "2", "tournament": "4"}[command]


@pytest.mark.parametrize(
    "command",
    [
        "eval snake --difficulty easy --set difficulty.snake.easy.agent={}",
        "eval snake --difficulty easy --set difficulty.snake.easy.agent=think:{}",
        "eval snake greedy --trial handover --set trials.handover_from={}",
    ],
)
def test_an_address_in_the_settings_is_never_contacted(command, capsys):
    with running_bot() as bot:
        assert main(command.format(bot.address).split()) == 2
    assert bot.seen == [] and "cannot name an address" in capsys.readouterr().err
