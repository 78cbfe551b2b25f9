"""The private links of a game's seats. They are kept in the data folder, so they outlive a restart.

A link's address is `seats/`, the id in its game's address, a dash, and a secret of its own.
"""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import msgspec

from aquatica.files import FileError, data_dir, read_bytes, write_atomic
from aquatica.text.i18n import _
from aquatica.web.presenter import digest
from aquatica.web.request import Refusal

_SECRET_BYTES = 12
_MAX_FILE_BYTES = 10_000


class SeatLinks(msgspec.Struct):
    game: str
    """The game's own address."""
    scorecard: str
    """The id of its scorecard. Another game that is saved over this one has another."""
    addresses: dict[int, str]
    rematch: "SeatLinks | None" = None
    """The next game's first links. If those are cancelled, these lead to none that replace them."""

    @classmethod
    def make(cls, game: str, scorecard: str, seats: Iterable[int]) -> Self:
        start = game.replace("games/", "seats/")
        addresses = {seat: f"{start}-{secrets.token_urlsafe(_SECRET_BYTES)}" for seat in seats}
        return cls(game, scorecard, addresses)

    def save(self) -> None:
        write_atomic(_file(self.game), msgspec.json.encode(self))


def links_of(game: str) -> SeatLinks | None:
    try:
        return msgspec.json.decode(read_bytes(_file(game), _MAX_FILE_BYTES), type=SeatLinks)
    except (FileError, msgspec.DecodeError, UnicodeError):
        return None


def linked_seat(address: str) -> tuple[SeatLinks, int] | None:
    if links := links_of(address.partition("-")[0].replace("seats/", "games/")):
        for seat, own in links.addresses.items():
            if is_secret(address, own):
                return links, seat
    return None


def dead_link() -> Refusal:
    return Refusal(403, _("this link leads to no game here; ask for a new one"))


def revoke(game: str) -> None:
    try:
        _file(game).unlink(missing_ok=True)
    except OSError as error:
        message = _("cannot delete {file}: {cause}")
        raise FileError(message.format(file=_file(game), cause=error.strerror)) from error


def is_secret(brought: str | None, secret: str) -> bool:
    return secrets.compare_digest((brought or "").encode(errors="replace"), secret.encode())


def _file(game: str) -> Path:
    return data_dir() / "links" / f"{digest(game)}.json"
