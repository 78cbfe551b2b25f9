"""The requests about one game. Work is done in threads, so that no game waits for another's bot."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from anyio import CapacityLimiter, move_on_after, to_thread
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from aquatica.web import home
from aquatica.web.hints import QUESTIONS
from aquatica.web.open_games import OpenGames
from aquatica.web.practice import Practice
from aquatica.web.request import Body, attachment, json_response, nothing_here, read_body
from aquatica.web.reviews import ReviewJob
from aquatica.web.screen import Screen, Seen, screen_at
from aquatica.web.table_presenter import TablePresenter
from aquatica.workers import cores

_STARTS = {"games": home.new_game, "tables": home.new_table, "files": home.open_file}
_WATCH_SECONDS = 2
"""A watch ends at once on a move made here, and this soon on one made in the terminal."""


class _Devices(Struct):
    separate: bool


class GameRoutes:
    """Starlette runs a plain method in a thread. Those that wait for a body do that themselves."""

    def __init__(self, games: OpenGames, practice: Practice) -> None:
        self._games, self._practice = games, practice
        self._searches = CapacityLimiter(max(2, cores()))
        """Searches queue here, and so can never use up the threads that quick requests need."""
        self._next_change = asyncio.Event()

    async def start(self, request: Request) -> Response:
        if (start := _STARTS.get(request.path_params["kind"])) is None:
            raise nothing_here()
        body = await read_body(request)
        return await _answer(lambda: start(self._games, body).state(unasked=True))

    def state(self, request: Request) -> Response:
        return json_response(self._screen(request).state(unasked=True))

    async def watch(self, request: Request) -> Response:
        """Wait until the game is not as the page has seen it, and say what it is then."""
        change = self._next_change
        screen, body = await self._screen_and_body(request)
        if await to_thread.run_sync(screen.seen) == body.read(Seen):
            with move_on_after(_WATCH_SECONDS):
                await change.wait()
        return await _answer(lambda: self._screen(request).seen().as_json())

    def record(self, request: Request) -> Response:
        screen, whole = self._screen(request), "whole" in request.query_params
        name = re.sub(r"[^A-Za-z0-9-]+", "-", screen.game.path.stem)[:60]
        ending = "" if whole or screen.presenter.session.is_over else "-log"
        return attachment(screen.download(whole), f"aquatica-{name}{ending}.txt")

    async def delete(self, request: Request) -> Response:
        await read_body(request)
        await to_thread.run_sync(self._games.delete, _address(request))
        return json_response({})

    async def devices(self, request: Request) -> Response:
        screen, body = await self._screen_and_body(request)
        async with self._changing(screen):
            await to_thread.run_sync(screen.set_devices, body.read(_Devices).separate)
            return await _answer(lambda: screen.state(unasked=True))

    async def rematch(self, request: Request) -> Response:
        screen, body = await self._screen_and_body(request)
        async with self._changing(screen):
            return await _answer(lambda: home.rematch(screen, body).state(unasked=True))

    async def act(self, request: Request) -> Response:
        action = request.path_params["action"]
        screen, body = await self._screen_and_body(request)
        if action not in screen.game.presenter.actions:
            raise nothing_here()
        queue = self._searches if action == "advance" else None
        async with self._changing(screen):
            return await _answer(lambda: screen.act(action, body), queue)

    async def preview(self, request: Request) -> Response:
        screen, body = await self._screen_and_body(request)
        if not isinstance(table := await to_thread.run_sync(screen.current, body), TablePresenter):
            raise nothing_here()
        return await _answer(lambda: table.preview(body))

    async def ask(self, request: Request) -> Response:
        """Any answer is help, even the tutor's silence, and is noted before it is sent."""
        if (question := QUESTIONS.get(request.path_params["question"])) is None:
            raise nothing_here()
        screen, body = await self._screen_and_body(request)
        answer = await _answer(
            lambda: question(screen.current(body), self._games.coach, body), self._searches
        )
        async with screen.game.changing:
            await to_thread.run_sync(screen.game.note_help)
        return answer

    async def review(self, request: Request) -> Response:
        screen, body = await self._screen_and_body(request)
        presenter, jobs = await to_thread.run_sync(screen.current, body), screen.game.review_jobs
        async with screen.game.changing:
            job = jobs.get(screen.seat)
            if job is None or job.presenter.revision != presenter.revision:
                job = await to_thread.run_sync(ReviewJob, presenter, self._games.coach)
                jobs[screen.seat] = job
        return await _answer(lambda: job.answer(body))

    async def puzzle(self, request: Request) -> Response:
        name, body = request.path_params["id"], await read_body(request)
        return await _answer(lambda: self._practice.puzzle(name, body), self._searches)

    @asynccontextmanager
    async def _changing(self, screen: Screen) -> AsyncIterator[None]:
        async with screen.game.changing:
            yield
        self._next_change.set()
        self._next_change = asyncio.Event()

    def _screen(self, request: Request) -> Screen:
        return screen_at(self._games, _address(request))

    async def _screen_and_body(self, request: Request) -> tuple[Screen, Body]:
        body = await read_body(request)
        return await to_thread.run_sync(self._screen, request), body


def _address(request: Request) -> str:
    return "{kind}/{id}".format_map(request.path_params)


async def _answer(work: Callable[[], object], queue: CapacityLimiter | None = None) -> Response:
    return json_response(await to_thread.run_sync(work, limiter=queue))
