from concurrent.futures import ThreadPoolExecutor

import pytest

from aquatica.text import i18n
from aquatica.text.i18n import LanguageError, _, language, ngettext, use_language

CATALOGUE = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\\n"

msgid "coral"
msgstr "مرجان"

msgid "one card"
msgid_plural "some cards"
msgstr[0] "یک کارت"
msgstr[1] "چند کارت"
"""


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    folder = tmp_path / "fa" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "aquatica.po").write_text(CATALOGUE, encoding="utf-8")
    monkeypatch.setattr(i18n, "LOCALE_DIR", tmp_path)
    i18n._translations.cache_clear()
    yield
    i18n._translations.cache_clear()


def test_persian_comes_from_the_catalogue_and_falls_back_to_english(catalogue):
    with use_language("fa"):
        assert (_("coral"), _("unlisted"), _("")) == ("مرجان", "unlisted", "")
        assert [ngettext("one card", "some cards", n) for n in (1, 2)] == ["یک کارت", "چند کارت"]
    assert _("coral") == "coral"


def test_a_block_sets_the_language_of_its_own_thread():
    with ThreadPoolExecutor(1) as other, use_language("fa"):
        assert (language(), other.submit(language).result()) == ("fa", "en")


def test_an_unknown_language_is_refused():
    with pytest.raises(LanguageError, match="en, fa"), use_language("../de"):
        pass
