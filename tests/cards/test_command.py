import re

import pytest
from click.testing import CliRunner

from aquatica.cards import cards_to_csv, load_cards
from aquatica.cli.main import cli


def run(*args, width=80):
    return CliRunner().invoke(cli, ["cards", *map(str, args)], env={"COLUMNS": str(width)})


@pytest.fixture
def write(draft, tmp_path):
    def write(old, new):
        path = tmp_path / "mine.csv"
        path.write_text(cards_to_csv(draft).replace(old, new), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("width", [60, 120])
def test_the_list_has_every_card_fits_the_terminal_and_is_plain_in_a_pipe(draft, width):
    output = run("--cards", "draft", width=width).stdout
    assert sorted(re.findall(r"(?m)^[CBS]\d\d", output)) == sorted(card.id for card in draft)
    assert max(map(len, output.splitlines())) <= width
    assert "\x1b" not in output
    assert "…" not in output


def test_named_cards_are_listed_alone():
    assert re.findall(r"[CBS]\d\d", run("--cards", "draft", "c5", "krak").stdout) == ["C05", "C43"]


@pytest.mark.parametrize("options", [["--csv"], ["--csv", "--bom"]])
def test_the_exported_set_loads_as_the_same_set(draft, tmp_path, options):
    data = run("--cards", "draft", *options).stdout_bytes
    assert data.startswith(b"\xef\xbb\xbf") == ("--bom" in options)
    (tmp_path / "out.csv").write_bytes(data)
    assert load_cards(tmp_path / "out.csv").cards == draft.cards


def test_check_lists_every_problem_and_exits_with_2(write):
    result = run("--check", write(",building,", ",bilding,"))
    assert result.exit_code == 2
    assert result.stderr.count("did you mean building?") == 37
    assert result.stderr.endswith("37 problems found.\n")


def test_check_accepts_a_valid_file_and_notes_what_is_probably_not_meant(write):
    result = run("--check", write("C01,creature,1,kelp,1,1", "C01,creature,1,kelp,1,6"))
    assert result.exit_code == 0
    assert "Creatures: 48. Buildings: 36. Spells: 18." in result.stdout
    assert re.findall(r"Note: (.*?),", result.stdout) == ["C01 can never be played"]


@pytest.mark.parametrize(
    ("code", "name", "direction"), [("en", "Dolphin", "ltr"), ("fa", "دلفین", "rtl")]
)
def test_the_sheets_hold_every_piece_and_need_no_other_file(tmp_path, code, name, direction):
    path = tmp_path / "sheets.html"
    assert run("--cards", "draft", "--print", path, "--lang", code).exit_code == 0
    page = path.read_text(encoding="utf-8")
    pieces = {piece: page.count(f'class="{piece}') for piece in ("face", "back", "marker", "board")}
    assert pieces == {"face": 102, "back": 102, "marker": 8, "board": 4}
    assert page.count('class="token') == 2 * 30  # both sides
    assert f'<html lang="{code}" dir="{direction}">' in page
    assert name in page
    assert set(re.findall('(?:href|src)="(?!data:)(.*?)"', page)) <= {
        "#" + symbol for symbol in re.findall('<symbol id="(.*?)"', page)
    }


def test_the_back_of_a_card_shows_only_its_tier():
    page = run("--print", "-").stdout
    assert len(set(re.findall('<div class="card [^>]*><div class="back">.*?</div>', page))) == 4


def test_a_name_stays_text_in_the_terminal_and_on_the_sheets(write):
    path = write("Sea Otter", "[red]<b>x</b>")
    assert "[red]<b>x</b>" in run("--cards", path, "c1").stdout
    assert "[red]&lt;b&gt;x&lt;/b&gt;" in run("--cards", path, "--print", "-").stdout


def test_print_does_not_overwrite_a_card_file(write):
    path = write("Sea Otter", "Mine")
    assert run("--print", path).exit_code == 2
    assert load_cards(path)["C01"].name == "Mine"


def test_print_replaces_its_own_sheets_but_not_a_page_that_someone_wrote(tmp_path):
    path, mine = tmp_path / "index.html", "<!doctype html>\n<html><p>I play aquatica-ai.</html>"
    path.write_text(mine)
    assert "already exists" in run("--print", path).stderr and path.read_text() == mine
    assert run("--print", path, "--force").exit_code == 0
    assert run("--print", path).exit_code == 0
