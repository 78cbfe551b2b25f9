"""Translation of what players read. English is the source; other languages have a catalogue."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Literal

from aquatica.errors import AquaticaError

Language = Literal["en", "fa"]
LANGUAGES: tuple[Language, ...] = ("en", "fa")
LOCALE_DIR = Path(__file__).parent.parent / "locale"

_language: ContextVar[Language] = ContextVar("language", default="en")


class LanguageError(AquaticaError):
    """A language that has no catalogue."""


def language() -> Language:
    """The language in force here."""
    return _language.get()


@contextmanager
def use_language(code: str) -> Iterator[None]:
    """Set the language for one block, in this thread or task only."""
    if code not in LANGUAGES:
        raise LanguageError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def _(message: str) -> str:
    """`message` in the current language."""
    return _translations(language()).gettext(message) if message else ""


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form of a message that suits `n`, in the current language."""
    return _translations(language()).ngettext(singular, plural, n)


def pgettext(context: str, message: str) -> str:
    """For a message that reads the same as another in English, but not in every language."""
    return _translations(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark `message` for the catalogue, to be translated later by `_`."""
    return message


@cache
def _translations(code: Language) -> gettext.NullTranslations:
    """Compiled in memory from the .po file, so that there is no .mo file to go stale."""
    path = LOCALE_DIR / code / "LC_MESSAGES" / "aquatica.po"
    if code == "en" or not path.exists():
        return gettext.NullTranslations()

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with path.open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
