"""The routes. Work is done in threads, so that no game waits for another's bot."""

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
from aquatica.coach.rulebook import rulebook
from aquatica.errors import AquaticaError
from aquatica.text.i18n import _, language
from aquatica.web import assets, home
from aquatica.web.faces import picture_file
from aquatica.web.guard import Guard, refused
from aquatica.web.hints import QUESTIONS
from aquatica.web.open_games import OpenGame, OpenGames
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
        Route("/api/phrases", _phrases),
        Route("/api/rules", _rules),
        Route("/api/choices", lambda request: json_response(home.choices())),
        Route("/api/saved", lambda request: json_response(home.summaries())),
        Route("/api/{kind}", api.start, methods=["POST"]),
        Route("/api/{kind}/{id}", api.state),
        Route("/api/{kind}/{id}/record", api.record),
        Route("/api/{kind}/{id}/pictures/{card}", api.picture),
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

    async def start(self, request: Request) -> Response:
        if (start := _STARTS.get(request.path_params["kind"])) is None:
            raise _nothing_here()
        body = await read_body(request)
        return await _answer(lambda: start(self._games, body).state())

    def state(self, request: Request) -> Response:
        return json_response(self._game(request).state())

    def record(self, request: Request) -> Response:
        saving = {"content-disposition": 'attachment; filename="aquatica.txt"'}
        return PlainTextResponse(self._game(request).presenter.record(), headers=saving)

    def picture(self, request: Request) -> Response:
        cards, card = self._game(request).presenter.session.setup.cards, request.path_params["card"]
        if card not in cards:
            raise _nothing_here()
        kept = {"cache-control": "private, max-age=86400"}
        return Response(picture_file(cards[card]), media_type="image/svg+xml", headers=kept)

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
        return await _answer(lambda: question(opened.current(body), coach, body), self._searches)

    async def review(self, request: Request) -> Response:
        """Its progress and then the review; or, given an `entry`, the position there."""
        opened, body = await self._game_and_body(request)
        presenter, entry = opened.current(body), body.optional("entry", int)
        async with opened.changing:
            if (
                opened.review_job is None
                or opened.review_job.presenter.revision != presenter.revision
            ):
                if opened.review_job:
                    opened.review_job.abandon()
                opened.review_job = await to_thread.run_sync(
                    ReviewJob, presenter, self._games.reviewer
                )
            work = opened.review_job
        return await _answer(lambda: work.state() if entry is None else work.position(entry))

    def _game(self, request: Request) -> OpenGame:
        return self._games.find("{kind}/{id}".format_map(request.path_params))

    async def _game_and_body(self, request: Request) -> tuple[OpenGame, Body]:
        body = await read_body(request)
        return await to_thread.run_sync(self._game, request), body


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


def _phrases(request: Request) -> Response:
    return json_response(assets.phrases(language()))


def _rules(request: Request) -> Response:
    rules = HouseRules.parse(request.query_params.get("house", ""))
    return json_response([asdict(chapter) for chapter in rulebook(rules)])


def _no_route(request: Request, error: HTTPException) -> Response:
    return refused(request, Refusal(error.status_code, str(_nothing_here())))


def _nothing_here() -> Refusal:
    return Refusal(404, _("there is nothing like that at this address"))
