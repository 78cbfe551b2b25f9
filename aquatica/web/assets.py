"""The page's own files, and the parts of them that come from the rest of the program."""

from functools import cache
from pathlib import Path

from aquatica.cards import art
from aquatica.locale.catalogue import read_catalogue
from aquatica.reports.html import render
from aquatica.text.i18n import Language

STATIC = Path(__file__).with_name("static")

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
"""Not left to `mimetypes`: on Windows it reads the registry, where scripts may be plain text."""


@cache
def static_files() -> dict[str, Path]:
    files = (path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path for path in files}


def index() -> str:
    return render("game.html", sprite=art.sprite())


@cache
def phrases(language: Language) -> dict[str, str]:
    """The catalogue, for the page's own `_`. Sentences with a plural come ready from the server."""
    if language == "en":
        return {}
    messages = (one for one in read_catalogue(language) if not one.pluralizable and not one.context)
    return {str(message.id): str(message.string) for message in messages if message.id}
