"""Who may talk to the server, in which language, and what every answer carries."""

import ipaddress
import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aquatica.errors import AquaticaError
from aquatica.text.i18n import LANGUAGES, _, use_language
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


class Guard:
    """Without a `token`, only this machine's own names are served. With one, any IP address is,
    to those who bring it. No other name ever is, since its owner could point it here.
    """

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        asked = request.query_params.get("lang")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if self._is_token(request.query_params.get("token")):
                    cookie = f"{_cookie_name(scope)}={self._token}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        with use_language(asked if asked in LANGUAGES else "en"):
            try:
                self._admit(request)
            except Refusal as refusal:
                await refused(request, refusal)(scope, receive, send_with_headers)
            else:
                await self._app(scope, receive, send_with_headers)

    def _admit(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_served(host):
            raise Refusal(403, _("this server answers only at the address that it printed"))
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = request.scope["path"] == "/" and request.method == "GET"
        own = f"http://{host}"
        if headers.get("origin", own).lower() != own or (elsewhere and not is_link):
            raise Refusal(403, _("this server does not answer other sites"))
        brought = (
            request.query_params.get("token"),
            request.cookies.get(_cookie_name(request.scope)),
        )
        if self._token and not any(map(self._is_token, brought)):
            raise Refusal(403, _("open the whole address that the server printed, with its token"))
        if (length := headers.get("content-length", "")).isdecimal():
            check_size(int(length))

    def _is_served(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        try:
            address = ipaddress.ip_address(parts[1] or parts[2])
        except ValueError:
            return parts[2] == "localhost"
        return address.is_loopback or self._token is not None

    def _is_token(self, text: str | None) -> bool:
        if not self._token or not text:
            return False
        return secrets.compare_digest(text.encode(errors="replace"), self._token.encode())


def refused(request: Request, error: AquaticaError) -> Response:
    """JSON for the page, and plain text for a person who typed an address."""
    status = error.status if isinstance(error, Refusal) else 400
    if request.scope["path"].startswith("/api/"):
        return json_response({"error": str(error)}, status)
    return PlainTextResponse(str(error), status)


def _cookie_name(scope: Scope) -> str:
    """Cookies ignore ports, and two servers on one machine have two tokens."""
    return f"aquatica-{scope['server'][1]}"
