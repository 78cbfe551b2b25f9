"""Reading what the page sends, and refusing what is wrong with it."""

import base64
import json
from typing import Any, NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from aquatica.errors import AquaticaError
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt

T = TypeVar("T")

MAX_BODY_BYTES = 3_000_000
"""Room for the largest record, in base64."""


class Refusal(AquaticaError):
    """A request that is turned down with an HTTP status of its own. Other bad input gets 400."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Upload(NamedTuple):
    name: str
    data: bytes


class Body:
    """A JSON object, whose fields are checked as they are read."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def read(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self._fields, kind)
        except msgspec.ValidationError as error:
            raise Refusal(400, _("the request is not valid: {cause}").format(cause=error)) from None

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise _bad_field(name)
        return value

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self._fields.get(name) is None else self.get(name, kind)

    def words(self, name: str) -> list[str]:
        words = self.optional(name, list) or []
        if not all(isinstance(word, str) for word in words):
            raise _bad_field(name)
        return words

    def upload(self, name: str) -> Upload:
        """A file comes as bytes, so that it is decoded just as one on disk is."""
        file = Body(self.get(name, dict))
        source, encoded = excerpt(file.get("name", str), 80), file.get("data", str)
        try:
            data = base64.b64decode(encoded, validate=True)
        except ValueError:
            raise _bad_field(name) from None
        return Upload(source, data)


async def read_body(request: Request) -> Body:
    # Another site's form cannot send this type, and its scripts cannot without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal(415, _("the request must be sent as application/json"))
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            check_size(len(data))
        fields = json.loads(data)
    except Refusal:
        raise
    except (ValueError, RecursionError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(400, _("the request is not a JSON object"))
    return Body(fields)


def check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        message = _("the request is too large: the limit is {limit} bytes")
        raise Refusal(413, message.format(limit=f"{MAX_BODY_BYTES:,}"))


def json_response(data: object, status: int = 200) -> Response:
    """In ASCII, since an error may quote half a surrogate pair, which UTF-8 cannot hold."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return Response(text, status, media_type="application/json")


def _bad_field(name: str) -> Refusal:
    return Refusal(400, _("the request has no valid '{field}'").format(field=name))
