"""Reading what the page sends, and refusing what is wrong with it."""

import json
from typing import Any, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from aquatica.errors import AquaticaError
from aquatica.text.i18n import _

T = TypeVar("T")

MAX_BODY_BYTES = 3_000_000
"""Room for the largest record, in base64."""


class Refusal(AquaticaError):
    """A request that is turned down with an HTTP status of its own. Other bad input gets 400."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Body:
    """A request's JSON. Each handler reads it as a struct of the fields that it takes."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def read(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self._data, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(400, _("the request is not valid: {cause}").format(cause=error)) from None


async def read_body(request: Request) -> Body:
    # Another site's form cannot send this type, and its scripts cannot without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal(415, _("the request must be sent as application/json"))
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            check_size(len(data))
    except ClientDisconnect:
        return Body(b"")
    return Body(bytes(data))


def check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        message = _("the request is too large: the limit is {limit} bytes")
        raise Refusal(413, message.format(limit=f"{MAX_BODY_BYTES:,}"))


def nothing_here(status: int = 404) -> Refusal:
    return Refusal(status, _("there is nothing like that at this address"))


def json_response(data: Any, status: int = 200) -> Response:
    """In ASCII, since a file's name may hold bytes that UTF-8 cannot."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return Response(text, status, media_type="application/json")


def attachment(content: str | bytes, name: str, media_type: str = "text/plain") -> Response:
    saving = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=saving)
