"""Finding every phrase that a player can see, and keeping a catalogue in step with them."""

from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from aquatica.text.i18n import LOCALE_DIR

_PACKAGE = LOCALE_DIR.parent
_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def catalogue_path(language: str) -> Path:
    return LOCALE_DIR / language / "LC_MESSAGES" / "aquatica.po"


def read_catalogue(language: str) -> Catalog:
    with catalogue_path(language).open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def source_phrases() -> Catalog:
    """What the program and the page mark for translation, with the files that use each."""
    phrases = Catalog()
    for path in sorted(_PACKAGE.rglob("*")):
        if method := _EXTRACTORS.get(path.suffix):
            options = {"parse_template_string": True, "jsx": False, "silent": "false"}
            for found in extract_from_file(method, path, _KEYWORDS, options=options):
                place = path.relative_to(_PACKAGE).as_posix()
                phrases.add(found[1], locations=[(place, 0)], context=found[3])
    return phrases


def update(language: str) -> list[Message]:
    """Add new phrases and drop unused ones. Returns those that wait for a translation."""
    catalogue, phrases = read_catalogue(language), source_phrases()
    phrases.creation_date = catalogue.creation_date  # or every run would change the file
    catalogue.update(phrases, no_fuzzy_matching=True)
    for message in catalogue:
        # Babel takes "50% of" for a printf field. The tests check the real fields.
        message.flags &= {"fuzzy"}
    with catalogue_path(language).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return [message for message in catalogue if message.id and not is_translated(message)]


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms(message.string))


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A phrase, or its singular and plural."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def fields(text: str) -> set[tuple[str | None, ...]]:
    """Each `{field}`, with its format."""
    return {tuple(part[1:]) for part in Formatter().parse(text) if part[1] is not None}
