"""The routes. Work is done in threads, so that no game waits for another's bot."""

import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from aquatica.cards import HouseRules, art
from aquatica.cards.pictures import picture_svg
from aquatica.cards.signs import legend
from aquatica.coach.rulebook import rulebook
from aquatica.errors import AquaticaError
from aquatica.text.i18n import _, language
from aquatica.web import assets, home
from aquatica.web.guard import Guard, refused
from aquatica.web.hints import QUESTIONS
from aquatica.web.lessons import all_lessons
from aquatica.web.open_games import OpenGame, OpenGames
from aquatica.web.practice import Practice
from aquatica.web.request import Body, Refusal, json_response, read_body
from aquatica.web.reviews import ReviewJob
from aquatica.web.settings import Settings
from aquatica.workers import cores

_STARTS = {"games": home.new_game, "tables": home.new_table, "files": home.open_file}


def create_app(settings: Settings) -> ASGIApp:
    api = _Api(OpenGames(settings))
    routes = [
        Route("/", _index),
        Route("/static/themes.css", _themes),
        Route("/static/{name:path}", _static),
        Route("/art/{file}", _picture),
        Route("/api/legend", lambda request: json_response(legend())),
        Route("/api/phrases", _phrases),
        Route("/api/rules", _rules),
        Route("/api/choices", lambda request: json_response(home.choices())),
        Route("/api/saved", _saved),
        Route("/api/lessons", _lessons),
        Route("/api/stats", lambda request: json_response(api.practice.stats())),
        Route("/api/puzzles", lambda request: json_response(api.practice.puzzles())),
        Route("/api/puzzles/{id}", api.puzzle, methods=["POST"]),
        Route("/api/{kind}", api.start, methods=["POST"]),
        Route("/api/{kind}/{id}", api.state),
        Route("/api/{kind}/{id}/record", api.record),
        Route("/api/{kind}/{id}/delete", api.delete, methods=["POST"]),
        Route("/api/{kind}/{id}/review", api.review, methods=["POST"]),
        Route("/api/{kind}/{id}/coach/{question}", api.ask, methods=["POST"]),
        Route("/api/{kind}/{id}/{action}", api.act, methods=["POST"]),
    ]
    handlers: dict[Any, Any] = {AquaticaError: refused, HTTPException: _no_route}
    return Guard(Starlette(routes=routes, exception_handlers=handlers), settings.token)


class _Api:
    """Starlette runs a plain method in a thread. Those that wait for a body do that themselves."""

    def __init__(self, games: OpenGames) -> None:
        self._games = games
        self._searches = CapacityLimiter(max(2, cores()))
        """Searches queue here, and so can never use up the threads that quick requests need."""
        self.practice = Practice(games.coach)

    async def start(self, request: Request) -> Response:
        if (start := _STARTS.get(request.path_params["kind"])) is None:
            raise _nothing_here()
        body = await read_body(request)
        return await _answer(lambda: start(self._games, body).state(unasked=True))

    def state(self, request: Request) -> Response:
        return json_response(self._game(request).state(unasked=True))

    def record(self, request: Request) -> Response:
        opened, whole = self._game(request), "whole" in request.query_params
        text, is_over = opened.presenter.record(whole), opened.presenter.session.is_over
        if whole and not is_over:
            opened.note_help()
        name = re.sub(r"[^A-Za-z0-9-]+", "-", opened.path.stem)[:60] + "-log" * (
            not whole and not is_over
        )
        saving = {"content-disposition": f'attachment; filename="aquatica-{name}.txt"'}
        return PlainTextResponse(text, headers=saving)

    async def delete(self, request: Request) -> Response:
        await read_body(request)
        await to_thread.run_sync(self._games.delete, _address(request))
        return json_response({})

    async def puzzle(self, request: Request) -> Response:
        name, body = request.path_params["id"], await read_body(request)
        return await _answer(lambda: self.practice.puzzle(name, body), self._searches)

    async def act(self, request: Request) -> Response:
        action = request.path_params["action"]
        opened, body = await self._game_and_body(request)
        if action not in opened.presenter.actions:
            raise _nothing_here()
        queue = self._searches if action == "advance" else None
        async with opened.changing:
            return await _answer(lambda: opened.act(action, body), queue)

    async def ask(self, request: Request) -> Response:
        if (question := QUESTIONS.get(request.path_params["question"])) is None:
            raise _nothing_here()
        opened, body = await self._game_and_body(request)
        coach = self._games.coach
        presenter = opened.current(body)
        answer = await to_thread.run_sync(question, presenter, coach, body, limiter=self._searches)
        if "options" in answer or answer.get("warning"):
            async with opened.changing:
                await to_thread.run_sync(opened.note_help)
        return json_response(answer)

    async def review(self, request: Request) -> Response:
        opened, body = await self._game_and_body(request)
        presenter = opened.current(body)
        async with opened.changing:
            work = opened.review_job
            if work is None or work.presenter.revision != presenter.revision:
                work = await to_thread.run_sync(ReviewJob, presenter, self._games.coach)
            job = opened.review_job = work
        return await _answer(lambda: job.answer(body))

    def _game(self, request: Request) -> OpenGame:
        return self._games.find(_address(request))

    async def _game_and_body(self, request: Request) -> tuple[OpenGame, Body]:
        body = await read_body(request)
        return await to_thread.run_sync(self._game, request), body


def _address(request: Request) -> str:
    return "{kind}/{id}".format_map(request.path_params)


async def _answer(work: Callable[[], object], queue: CapacityLimiter | None = None) -> Response:
    return json_response(await to_thread.run_sync(work, limiter=queue))


def _index(request: Request) -> Response:
    return HTMLResponse(assets.index())


def _themes(request: Request) -> Response:
    return Response(art.colour_css(), media_type="text/css")


def _static(request: Request) -> Response:
    if (path := assets.static_files().get(request.path_params["name"])) is None:
        raise _nothing_here()
    return FileResponse(path, media_type=assets.MEDIA_TYPES[path.suffix])


def _picture(request: Request) -> Response:
    if (picture := picture_svg(request.path_params["file"])) is None:
        raise _nothing_here()
    kept = {"cache-control": "private, max-age=86400"}
    return Response(picture, media_type="image/svg+xml", headers=kept)


def _phrases(request: Request) -> Response:
    return json_response(assets.phrases(language()))


def _rules(request: Request) -> Response:
    rules = HouseRules.parse(request.query_params.get("house", ""))
    return json_response([asdict(chapter) for chapter in rulebook(rules)])


def _lessons(request: Request) -> Response:
    return json_response(all_lessons(HouseRules.parse(request.query_params.get("house", ""))))


def _saved(request: Request) -> Response:
    offset = request.query_params.get("offset", "0")[:9]
    return json_response(home.summaries(int(offset) if offset.isdecimal() else 0))


def _no_route(request: Request, error: HTTPException) -> Response:
    return refused(request, Refusal(error.status_code, str(_nothing_here())))


def _nothing_here() -> Refusal:
    return Refusal(404, _("there is nothing like that at this address"))
