"""The Persian catalogue. `python -m aquatica.locale` adds new phrases to it, and lists them."""

import ast
import re
import shutil

import pytest
from click.testing import CliRunner

from aquatica.cards import ability_text, builtin_sets, card_name, points_text
from aquatica.cli.main import cli
from aquatica.locale import catalogue
from aquatica.locale.catalogue import fields, forms, is_translated, read_catalogue, source_phrases
from aquatica.text.i18n import LOCALE_DIR, use_language


@pytest.fixture(scope="module")
def phrases():
    return source_phrases()


@pytest.fixture(scope="module")
def persian():
    return {message.id: message for message in read_catalogue("fa") if message.id}


def test_every_phrase_of_the_program_and_the_page_is_translated(phrases, persian):
    wanted = {message.id for message in phrases if message.id}
    assert {"Your hand", "Learn to play", ("{n} spell is left.", "{n} spells are left.")} <= wanted
    done = {phrase for phrase, message in persian.items() if is_translated(message)}
    assert not wanted - done, "run: python -m aquatica.locale"


def test_a_translation_has_the_fields_of_its_phrase(persian):
    for phrase, message in persian.items():
        for text in filter(None, forms(message.string)):
            assert fields(text) == fields(forms(phrase)[-1]), phrase


def test_a_translation_is_in_persian_letters(persian):
    for phrase, message in persian.items():
        for text in filter(None, forms(message.string)):
            assert not re.search("[يك]", text), f"Arabic yeh or kaf: {phrase}"
            has_words = re.search("[a-z]", re.sub(r"{\w+}", "", forms(phrase)[0]))
            assert re.search("[آ-ی]", text) or not has_words, phrase


def test_no_phrase_is_put_together_before_it_is_translated():
    """The catalogue cannot hold an f-string, a sum or a `format`, so it would stay English."""
    for path in LOCALE_DIR.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
                built = isinstance(node.args[0], ast.JoinedStr | ast.BinOp | ast.Call | ast.IfExp)
                assert not built, f"{path}:{node.lineno}"
    for path in LOCALE_DIR.parent.rglob("*.js"):
        calls = re.findall(r'(?<!function )\b_\(\s*[^\s"]', path.read_text("utf-8"))
        assert not calls, path


def test_every_shipped_card_reads_in_persian():
    with use_language("fa"):
        for card in (card for cards in builtin_sets().values() for card in cards):
            assert not re.search(
                "[A-Za-z]", card_name(card) + ability_text(card) + points_text(card)
            )


def test_a_game_in_the_terminal_shows_and_takes_moves_in_persian():
    options = ["--lang", "fa", "--cards", "draft", "--seed", "3", "--bot", "random"]
    result = CliRunner().invoke(cli, ["play", *options], input="بازی ماهی پرنده\nquit\n")
    assert "1 بازی ماهی پرنده" in result.output
    assert "از توانایی ماهی پرنده استفاده می‌کنید؟" in result.output


def test_updating_lists_a_new_phrase_and_keeps_the_translations(tmp_path, monkeypatch, persian):
    copy = shutil.copy(catalogue.catalogue_path("fa"), tmp_path)
    (tmp_path / "new.js").write_text('_("Your hand"); `${_("A new {thing}")}`;')
    monkeypatch.setattr(catalogue, "_PACKAGE", tmp_path)
    monkeypatch.setattr(catalogue, "catalogue_path", lambda language: tmp_path / copy)
    assert [message.id for message in catalogue.update("fa")] == ["A new {thing}"]
    kept = {message.id: message.string for message in read_catalogue("fa") if message.id}
    assert kept == {"Your hand": persian["Your hand"].string, "A new {thing}": ""}
