"""Who may talk to the server, in which language, and what every answer carries."""

import ipaddress
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aquatica.errors import AquaticaError
from aquatica.game.readable import without_notation
from aquatica.text.i18n import LANGUAGES, _, use_language
from aquatica.web.links import dead_link, is_secret, linked_seat
from aquatica.web.request import Refusal, check_size, json_response

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.]+))(?::([0-9]{1,5}))?")
_PAGE = re.compile(r"/|/seats/[^/]+")
_SEAT = re.compile(r"(?:/api)?/(seats/[^/]+)")
_PAGE_PARTS = re.compile(r"/static/|/art/|/api/(?:phrases|legend|rules|lessons)$")
"""What the page needs, and is the same whatever games are here."""


class Guard:
    """Without a `token`, only this machine's own names are served. With one, any IP address is,
    to those who bring it. No other name ever is, since its owner could point it here.

    A guest brings a seat's link instead, and is served only that seat and the page itself.
    """

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, cookies = Request(scope), dict[str, str]()
        asked = request.query_params.get("lang")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                for name, value in cookies.items():
                    headers.append("set-cookie", f"{name}={value}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        with use_language(asked if asked in LANGUAGES else "en"), without_notation():
            try:
                self._check_origin(request)
                cookies = self._admit(request)
                if (length := request.headers.get("content-length", "")).isdecimal():
                    check_size(int(length))
            except Refusal as refusal:
                await refused(request, refusal)(scope, receive, send_with_headers)
            else:
                await self._app(scope, receive, send_with_headers)

    def _check_origin(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_served(host):
            raise Refusal(403, _("this server answers only at the address that it printed"))
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = request.method == "GET" and _PAGE.fullmatch(request.scope["path"])
        own = f"http://{host}"
        if headers.get("origin", own).lower() != own or (elsewhere and not is_link):
            raise Refusal(403, _("this server does not answer other sites"))

    def _admit(self, request: Request) -> dict[str, str]:
        """Returns the cookies that let the page's next requests in."""
        # Cookies ignore ports, and two servers on one machine have two tokens.
        cookie, path = f"aquatica-{request.scope['server'][1]}", request.scope["path"]
        seat_cookie, request.state.is_guest = f"{cookie}-seat", False
        if not self._token or is_secret(request.cookies.get(cookie), self._token):
            return {}
        if is_secret(request.query_params.get("token"), self._token):
            return {cookie: self._token}
        request.state.is_guest = True
        if seat := _SEAT.match(path):
            if not linked_seat(seat[1]):
                raise dead_link()
            return {seat_cookie: seat[1]}
        if _PAGE_PARTS.match(path) and linked_seat(request.cookies.get(seat_cookie, "")):
            return {}
        raise Refusal(403, _("open the whole address that the server printed, with its token"))

    def _is_served(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        try:
            address = ipaddress.ip_address(parts[1] or parts[2])
        except ValueError:
            return parts[2] == "localhost"
        return address.is_loopback or self._token is not None


def refused(request: Request, error: AquaticaError) -> Response:
    """JSON for the page, and plain text for a person who typed an address."""
    status = error.status if isinstance(error, Refusal) else 400
    if request.scope["path"].startswith("/api/"):
        return json_response({"error": str(error)}, status)
    return PlainTextResponse(str(error), status)
