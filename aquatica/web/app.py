"""Every route, and the answers that are about no one game."""

import io
import mimetypes
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from aquatica.cards import HouseRules, art, cards_to_csv
from aquatica.cards.pictures import picture_svg
from aquatica.cards.signs import legend
from aquatica.coach.rulebook import rulebook
from aquatica.errors import AquaticaError
from aquatica.locale.catalogue import read_catalogue
from aquatica.reports.html import render
from aquatica.text.i18n import Language, language
from aquatica.web import home
from aquatica.web.game_routes import GameRoutes
from aquatica.web.guard import Guard, refused
from aquatica.web.lessons import all_lessons
from aquatica.web.open_games import OpenGames
from aquatica.web.practice import Practice
from aquatica.web.request import attachment, json_response, nothing_here
from aquatica.web.settings import Settings

STATIC = Path(__file__).with_name("static")

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""On Windows `mimetypes` reads the registry, where scripts may be plain text."""
_LONGEST_LINK = 200


def create_app(settings: Settings) -> ASGIApp:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    games = OpenGames(settings)
    practice = Practice(games.coach)
    api = GameRoutes(games, practice)
    post = ["POST"]
    routes = [
        Route("/", _index),
        Route("/seats/{key}", _index),
        Route("/static/themes.css", lambda _: Response(art.colour_css(), media_type="text/css")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/art/{file}", _picture),
        Route("/api/legend", lambda _: json_response(legend())),
        Route("/api/phrases", lambda _: json_response(_phrases(language()))),
        Route("/api/rules", _rules),
        Route("/api/lessons", lambda request: json_response(all_lessons(_house_rules(request)))),
        Route("/api/choices", lambda _: json_response(home.choices(settings))),
        Route("/api/cards", lambda _: _card_file(settings)),
        Route("/api/qr", _qr_code),
        Route("/api/saved", _saved),
        Route("/api/stats", lambda _: json_response(practice.stats())),
        Route("/api/puzzles", lambda _: json_response(practice.puzzles())),
        Route("/api/puzzles/{id}", api.puzzle, methods=post),
        Route("/api/{kind}", api.start, methods=post),
        Route("/api/{kind}/{id}", api.state),
        Route("/api/{kind}/{id}/record", api.record),
        Route("/api/{kind}/{id}/watch", api.watch, methods=post),
        Route("/api/{kind}/{id}/delete", api.delete, methods=post),
        Route("/api/{kind}/{id}/devices", api.devices, methods=post),
        Route("/api/{kind}/{id}/rematch", api.rematch, methods=post),
        Route("/api/{kind}/{id}/preview", api.preview, methods=post),
        Route("/api/{kind}/{id}/review", api.review, methods=post),
        Route("/api/{kind}/{id}/coach/{question}", api.ask, methods=post),
        Route("/api/{kind}/{id}/{action}", api.act, methods=post),
    ]
    handlers: dict[Any, Any] = {AquaticaError: refused, HTTPException: _no_route}
    return Guard(Starlette(routes=routes, exception_handlers=handlers), settings.token)


def _index(request: Request) -> Response:
    return HTMLResponse(render("game.html", sprite=art.sprite(), guest=request.state.is_guest))


def _picture(request: Request) -> Response:
    if (picture := picture_svg(request.path_params["file"])) is None:
        raise nothing_here()
    kept = {"cache-control": "private, max-age=86400"}
    return Response(picture, media_type="image/svg+xml", headers=kept)


@cache
def _phrases(language: Language) -> dict[str, str]:
    """The catalogue, for the page's own `_`. Sentences with a plural come ready from the server."""
    if language == "en":
        return {}
    messages = (one for one in read_catalogue(language) if not one.pluralizable and not one.context)
    return {str(message.id): str(message.string) for message in messages if message.id}


def _rules(request: Request) -> Response:
    return json_response([asdict(chapter) for chapter in rulebook(_house_rules(request))])


def _house_rules(request: Request) -> HouseRules:
    return HouseRules.parse(request.query_params.get("house", ""))


def _card_file(settings: Settings) -> Response:
    """With a byte-order mark, or Excel would garble the Persian names."""
    text = cards_to_csv(home.usual_cards(settings))
    return attachment(text.encode("utf-8-sig"), "my-cards.csv", "text/csv")


def _qr_code(request: Request) -> Response:
    picture, link = io.BytesIO(), request.query_params.get("link", "")[:_LONGEST_LINK]
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _saved(request: Request) -> Response:
    offset = request.query_params.get("offset", "0")[:9]
    return json_response(home.summaries(int(offset) if offset.isdecimal() else 0))


def _no_route(request: Request, error: HTTPException) -> Response:
    return refused(request, nothing_here(error.status_code))
