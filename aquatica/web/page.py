"""The page's own files, and the parts of them that come from the rest of the program."""

from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from aquatica.cards import art
from aquatica.text.i18n import LOCALE_DIR, Language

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
    # The page's policy forbids inline styles, so its own style sheet hides the sprite.
    sprite = art.sprite().replace('style="display:none"', 'class="sprite"')
    return (STATIC / "index.html").read_text("utf-8").replace("<!-- card icons -->", sprite)


@cache
def phrases(language: Language) -> dict[str, str]:
    """The catalogue, for the page's own `_`. Sentences with a plural come ready from the server."""
    path = LOCALE_DIR / language / "LC_MESSAGES" / "aquatica.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        pairs = [(message.id, message.string) for message in read_po(file)]
    return {
        key: text for key, text in pairs if isinstance(key, str) and isinstance(text, str) and key
    }
