"""`serve`: answers Battlesnake's protocol with one of our agents."""

import asyncio
import logging
import threading
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from aiohttp import web
from pydantic import ValidationError
from yarl import URL

from neurocade.ai.snake.battlesnake.careful import careful_move, crashes
from neurocade.ai.snake.battlesnake.request import MoveRequest, Seated, WireRequest
from neurocade.game.agents import Agent
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.snake.battlesnake import request_for
from neurocade.game.snake.level import open_field
from neurocade.game.snake.spec import BATTLE, SnakeCourse
from neurocade.game.snake.view import SnakeStateView

MAX_REQUEST_BYTES = 512 * 1024
MOST_GAMES = 32  # at once. One more ends the game that has been silent longest
LONGEST_THOUGHT = 5.0  # seconds for one move, whatever the timeout
FACTS = {"apiversion": "1", "color": "#5cf25c"}
OUT_OF_DEPTH = (
    "A game is not a standard duel, so {} is out of its depth."
    " In such games a simple rule makes the moves, and only avoids crashes."
)
CANNOT_DUEL = (
    "{} knows only Snake for one, so it is out of its depth in every battle."
    " A simple rule makes the moves, and only avoids crashes. Try duel-champion."
)
TOO_SLOW = "{} was too slow for a move. When that happens, a simple rule makes the move."

Body = TypeVar("Body", bound=WireRequest)


class _Game:
    """A copy of the agent, and the one thread that it plays in."""

    def __init__(self, agent: Agent, seated: Seated) -> None:
        self._agent, self._thread = agent.copy(), ThreadPoolExecutor(1)
        self._thread.submit(self._agent.reset, zlib.crc32(ascii(seated).encode()))

    def ask(self, view: SnakeStateView, until: float) -> Future[Direction]:
        return self._thread.submit(self._act, view, until)

    def end(self) -> None:
        self._thread.submit(self._agent.close)
        self._thread.shutdown(wait=False)

    def _act(self, view: SnakeStateView, until: float) -> Direction:
        self._agent.allow(max(0.0, until - time.monotonic()))
        move = self._agent.act(view)
        return move if isinstance(move, Direction) else view.heading


async def _read(request: web.Request, model: type[Body]) -> Body:
    try:
        return model.model_validate_json(await request.read())
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise web.HTTPBadRequest(text=f"{place}: {fault['msg']}.") from None


class SnakeServer:
    """Plays each game with a copy of an agent, and leaves `margin_ms` of each timeout unused."""

    def __init__(
        self, agent: Agent, margin_ms: int, tell: Callable[[str], None], can_duel: bool = True
    ) -> None:
        self._agent, self._margin_ms, self._tell, self._can_duel = agent, margin_ms, tell, can_duel
        self._games: OrderedDict[Seated, _Game] = OrderedDict()
        self._told: set[str] = set()

    def warm_up(self) -> None:
        """Play one move as a request would, so that no game waits for the compiler."""
        if not self._can_duel:
            self._tell(CANNOT_DUEL.format(self._agent.name))
            return
        course = SnakeCourse(open_field(11, 11), is_duel=True, mode=BATTLE)
        request = MoveRequest.model_validate(request_for(course.view(course.new_state(0)), ""))
        self._agent.reset(0)
        self._agent.act(request.view())
        self._agent.close()

    def run(
        self, host: str, port: int, listening: Callable[[str], None], stop: threading.Event
    ) -> None:
        """Answer until `stop` is set. `listening` is told the address."""
        asyncio.run(self._run(host, port, listening, stop))

    async def _run(
        self, host: str, port: int, listening: Callable[[str], None], stop: threading.Event
    ) -> None:
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_get("/", self._greet)
        for name, handler in {"start": self._start, "move": self._move, "end": self._end}.items():
            app.router.add_post(f"/{name}", handler)
        logging.getLogger("aiohttp.server").addHandler(logging.NullHandler())  # junk is not news
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, auto_decompress=False)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                cause = f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}"
                raise NeurocadeError(f"{cause}. Give another --host or --port.") from error
            listening(str(URL.build(scheme="http", host=host, port=runner.addresses[0][1])))
            while not stop.is_set():
                await asyncio.sleep(0.1)
        finally:
            await runner.cleanup()
            for game in self._games.values():
                game.end()

    async def _greet(self, request: web.Request) -> web.Response:
        return web.json_response(FACTS)

    async def _start(self, request: web.Request) -> web.Response:
        await _read(request, WireRequest)
        return web.json_response({})

    async def _end(self, request: web.Request) -> web.Response:
        if game := self._games.pop((await _read(request, WireRequest)).seated, None):
            game.end()
        return web.json_response({})

    async def _move(self, request: web.Request) -> web.Response:
        began = time.monotonic()
        asked = await _read(request, MoveRequest)
        move = await self._agents_move(asked, began) if self._can_duel else None
        if move is None or (self._agent.card.searches and crashes(asked, move)):
            move = careful_move(asked)
        return web.json_response({"move": move.name.lower()})

    async def _agents_move(self, asked: MoveRequest, began: float) -> Direction | None:
        """Return None if the agent cannot play this position, fails, or is late."""
        if (view := asked.view()) is None:
            # The engine asks the winner of a duel for one more move, which is no new kind of game.
            if asked.rivals or asked.seated not in self._games:
                self._tell_once(OUT_OF_DEPTH.format(self._agent.name))
            return None
        timeout = min(asked.game.timeout, 1000 * LONGEST_THOUGHT) / 1000
        margin = min(self._margin_ms / 1000, timeout / 2)
        answer = self._game_of(asked.seated).ask(view, began + timeout - margin)
        try:
            async with asyncio.timeout(began + timeout - margin / 2 - time.monotonic()):
                return await asyncio.wrap_future(answer)
        except TimeoutError:
            self._tell_once(TOO_SLOW.format(self._agent.name))
        except NeurocadeError as error:
            self._tell_once(str(error))
        return None

    def _game_of(self, seated: Seated) -> _Game:
        if seated not in self._games:
            self._games[seated] = _Game(self._agent, seated)
        self._games.move_to_end(seated)
        if len(self._games) > MOST_GAMES:
            self._games.popitem(last=False)[1].end()
        return self._games[seated]

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._tell(message)
