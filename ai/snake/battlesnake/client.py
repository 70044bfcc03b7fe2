"""The agent that asks a Battlesnake server for its moves."""

import asyncio
import atexit
import json
import re
import threading
import time
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar

import aiohttp
from yarl import URL

from neurocade.ai.plugins.player import IMPATIENT_SECONDS
from neurocade.game.agents import Agent, AgentCard, Conduct, Sitting
from neurocade.game.controller import THINKING, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import without_password
from neurocade.game.core.records import bytes_of
from neurocade.game.core.text import escaped
from neurocade.game.snake.battlesnake import MOVES, Json, request_for
from neurocade.game.snake.view import SnakeStateView

ALGORITHM = "Battlesnake"
MAX_ANSWER_BYTES = 64 * 1024
GREETING_MS = 10_000  # a hosted server may have to wake up first
LONGEST_SHOUT = 256
_COLOUR = re.compile(r"#([0-9a-fA-F]{6})")
_STARTING = threading.Lock()

Result = TypeVar("Result")


class _NoAnswer(Exception):
    """The server gave nothing that the protocol accepts. The message says why."""


class _Network:
    """The thread that makes all requests, and keeps their connections open."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._session = self.start(self._open()).result()
        atexit.register(lambda: self.start(self._session.close()).result())

    def start(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _open(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            skip_auto_headers=["Accept-Encoding"],
            timeout=aiohttp.ClientTimeout(),  # each request has its own
        )

    async def ask(self, url: URL, body: Json | None, milliseconds: int) -> Json:
        """GET a JSON object, or POST a body for one. Raises _NoAnswer."""
        method, data = "GET" if body is None else "POST", b""
        try:
            async with (
                asyncio.timeout(milliseconds / 1000),
                self._session.request(method, url, json=body, allow_redirects=False) as response,
            ):
                if response.status != 200:
                    raise _NoAnswer(f"it answered with the status {response.status}")
                async for chunk in response.content.iter_any():
                    if len(data := data + chunk) > MAX_ANSWER_BYTES:
                        raise _NoAnswer(f"its answer is over {MAX_ANSWER_BYTES:,} bytes")
            answer = json.loads(data)
        except TimeoutError:
            raise _NoAnswer(f"it gave no answer in {milliseconds:,} ms") from None
        except aiohttp.ClientSSLError:
            raise _NoAnswer("a secure connection could not be made") from None
        except (aiohttp.ClientError, OSError):
            raise _NoAnswer("it cannot be reached") from None
        except (ValueError, RecursionError):
            raise _NoAnswer("its answer is not JSON") from None
        if not isinstance(answer, dict):
            raise _NoAnswer("its answer is not a JSON object")
        return answer


_shared_network = cache(_Network)


def _network() -> _Network:
    with _STARTING:
        return _shared_network()


class _Reply(NamedTuple):
    move: Direction | None  # None if it was late or bad
    shout: str
    seconds: float


class RemoteSnake(Agent):
    """A Battlesnake server in a seat. A late or bad answer repeats its last move."""

    def __init__(self, url: URL, timeout_ms: int) -> None:
        self._url, self._timeout_ms = url, timeout_ms
        self._patience: float | None = None
        self._sitting: Sitting | None = None  # if it has been shown to one
        self._own_sitting = Sitting()
        self._last: Json | None = None  # the latest request of a game that has not been ended
        self._asked: tuple[bytes, Future[_Reply]] | None = None
        self._conduct, self._shout = Conduct(), ""

    @property
    def conduct(self) -> Conduct:
        return self._conduct

    @property
    def shout(self) -> str:
        return self._shout

    def reset(self, seed: int) -> None:
        self._drop_question()
        self._own_sitting, self._conduct, self._shout = Sitting(), Conduct(), ""

    def join(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def hurry(self) -> None:
        self._patience = IMPATIENT_SECONDS

    def act(self, view: SnakeStateView) -> Direction | Thinking:
        position = bytes_of(view.state)
        if not self._asked or self._asked[0] != position:
            self._drop_question()
            last, self._last = self._last, self._request(view)
            self._asked = position, _network().start(self._move(last, self._last))
        try:
            reply = self._asked[1].result(self._patience)
        except TimeoutError:
            return THINKING
        self._asked, self._shout = None, reply.shout
        (self._sitting or self._own_sitting).note_shout(
            view.actor, int(view.state.tick), reply.shout
        )
        is_missed, move = reply.move is None, view.heading if reply.move is None else reply.move
        conduct = Conduct(1, move not in view.legal, reply.seconds, reply.seconds, is_missed)
        self._conduct = self._conduct.joined(conduct)
        return move

    def finish(self, view: SnakeStateView) -> None:
        if self._last:
            self._last = self._request(view)
            self.close()

    def close(self) -> None:
        self._drop_question()
        if last := self._last:
            self._last = None
            wait([_network().start(self._tell("end", last))], self._patience)

    def _drop_question(self) -> None:
        if self._asked:
            self._asked[1].cancel()
        self._asked = None

    def _request(self, view: SnakeStateView) -> Json:
        sitting = self._sitting or self._own_sitting
        return request_for(
            view, sitting.id, self._timeout_ms, sitting.shouts_before(view.state.tick)
        )

    async def _ask(self, name: str, request: Json) -> Json:
        url = (self._url / name).with_query(self._url.query)
        return await _network().ask(url, request, self._timeout_ms)

    async def _tell(self, name: str, request: Json) -> None:
        with suppress(_NoAnswer):
            await self._ask(name, request)

    async def _move(self, last: Json | None, request: Json) -> _Reply:
        """The first move of a game starts it, and ends any game that was left unfinished."""
        if last is None or last["game"]["id"] != request["game"]["id"]:
            if last:
                await self._tell("end", last)
            await self._tell("start", request)
        began, answer = time.perf_counter(), {}
        with suppress(_NoAnswer):
            answer = await self._ask("move", request)
        shout = answer.get("shout")
        shout = shout[:LONGEST_SHOUT] if isinstance(shout, str) else ""
        return _Reply(MOVES.get(str(answer.get("move"))), shout, time.perf_counter() - began)


def _checked_url(address: str) -> URL:
    with suppress(ValueError):
        url = URL(address.strip())
        # An @ after the host would mean that a / ? or # in a password had cut the address short.
        if url.host and url.port and "@" not in url.raw_path_qs + url.raw_fragment:
            return url
    hint = "Write one like http://localhost:8000, with any / ? # or @ in a password as %XX."
    raise NeurocadeError(f"{without_password(address)}: this is no address. {hint}")


def greet(address: str, timeout_ms: int) -> RemoteSnake:
    """See that a Battlesnake answers at an address, and make an agent of it."""
    url, name = _checked_url(address), without_password(address.strip())
    try:
        facts = _network().start(_network().ask(url, None, GREETING_MS)).result()
    except _NoAnswer as error:
        hint = "Start the Battlesnake's server, or check the address."
        raise NeurocadeError(f"{name}: {error}. {hint}") from None
    if str(facts.get("apiversion")) != "1":
        raise NeurocadeError(f'{name}: it is no Battlesnake, as it does not say "apiversion": "1".')
    found, agent = _COLOUR.fullmatch(str(facts.get("color"))), RemoteSnake(url, timeout_ms)
    colour = tuple(bytes.fromhex(found[1])) if found else None
    agent.card = AgentCard(escaped(name), ALGORITHM, searches=None, is_plugin=True)
    return agent.described(colour=colour)
