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
from aquatica.web import lobby, page
from aquatica.web.faces import picture_file
from aquatica.web.guard import Guard, refused
from aquatica.web.hints import QUESTIONS
from aquatica.web.request import Body, Refusal, json_response, read_body
from aquatica.web.reviews import Reviewing
from aquatica.web.rooms import Room, Rooms
from aquatica.web.settings import Settings
from aquatica.workers import cores

_STARTS = {"games": lobby.new_game, "tables": lobby.new_table, "files": lobby.open_file}


def create_app(settings: Settings) -> ASGIApp:
    api = _Api(Rooms(settings))
    routes = [
        Route("/", _index),
        Route("/static/themes.css", _themes),
        Route("/static/{name:path}", _static),
        Route("/api/phrases", _phrases),
        Route("/api/rules", _rules),
        Route("/api/choices", lambda request: json_response(lobby.choices())),
        Route("/api/saved", lambda request: json_response(lobby.summaries())),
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

    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._searches = CapacityLimiter(max(2, cores()))
        """Searches queue here, and so can never use up the threads that quick requests need."""

    async def start(self, request: Request) -> Response:
        if (start := _STARTS.get(request.path_params["kind"])) is None:
            raise _nothing_here()
        body = await read_body(request)
        return await _answer(lambda: start(self._rooms, body).state())

    def state(self, request: Request) -> Response:
        return json_response(self._room(request).state())

    def record(self, request: Request) -> Response:
        saving = {"content-disposition": 'attachment; filename="aquatica.txt"'}
        return PlainTextResponse(self._room(request).play.record(), headers=saving)

    def picture(self, request: Request) -> Response:
        cards, card = self._room(request).play.setup.cards, request.path_params["card"]
        if card not in cards:
            raise _nothing_here()
        kept = {"cache-control": "private, max-age=86400"}
        return Response(picture_file(cards[card]), media_type="image/svg+xml", headers=kept)

    async def act(self, request: Request) -> Response:
        action = request.path_params["action"]
        room, body = await self._room_and_body(request)
        if action not in room.play.actions:
            raise _nothing_here()
        queue = self._searches if action == "advance" else None
        async with room.changing:
            return await _answer(lambda: room.act(action, body), queue)

    async def ask(self, request: Request) -> Response:
        if (question := QUESTIONS.get(request.path_params["question"])) is None:
            raise _nothing_here()
        room, body = await self._room_and_body(request)
        coach = self._rooms.coach
        return await _answer(lambda: question(room.current(body), coach, body), self._searches)

    async def review(self, request: Request) -> Response:
        """Its progress and then the review; or, given an `entry`, the position there."""
        room, body = await self._room_and_body(request)
        play, entry = room.current(body), body.optional("entry", int)
        async with room.changing:
            if room.reviewing is None or room.reviewing.play.revision != play.revision:
                if room.reviewing:
                    room.reviewing.abandon()
                room.reviewing = await to_thread.run_sync(Reviewing, play, self._rooms.judge)
            work = room.reviewing
        return await _answer(lambda: work.state() if entry is None else work.position(entry))

    def _room(self, request: Request) -> Room:
        return self._rooms.find("{kind}/{id}".format_map(request.path_params))

    async def _room_and_body(self, request: Request) -> tuple[Room, Body]:
        body = await read_body(request)
        return await to_thread.run_sync(self._room, request), body


async def _answer(work: Callable[[], object], queue: CapacityLimiter | None = None) -> Response:
    return json_response(await to_thread.run_sync(work, limiter=queue))


def _index(request: Request) -> Response:
    return HTMLResponse(page.index())


def _themes(request: Request) -> Response:
    return Response(art.colour_css(), media_type="text/css")


def _static(request: Request) -> Response:
    if (path := page.static_files().get(request.path_params["name"])) is None:
        raise _nothing_here()
    return FileResponse(path, media_type=page.MEDIA_TYPES[path.suffix])


def _phrases(request: Request) -> Response:
    return json_response(page.phrases(language()))


def _rules(request: Request) -> Response:
    rules = HouseRules.parse(request.query_params.get("house", ""))
    return json_response([asdict(chapter) for chapter in rulebook(rules)])


def _no_route(request: Request, error: HTTPException) -> Response:
    return refused(request, Refusal(error.status_code, str(_nothing_here())))


def _nothing_here() -> Refusal:
    return Refusal(404, _("there is nothing like that at this address"))
