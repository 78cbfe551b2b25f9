import pytest
from click.testing import CliRunner

from aquatica.cli.interactive.companion import Companion
from aquatica.cli.main import cli
from aquatica.game import Game
from aquatica.game.writer import entry_lines, opening_lines
from aquatica.session.table import Table
from tests.game.playing import random_game

DEAL = ["C02 C07 B01", "C01 C05 C13 B02 B07", "C18 C22 C30 B14 B20", "C35 C41 C44 B27 B33"]
TURNS = ["play c2, use, draw c19, draw c3, draw b30", "c18 > b15, 2"]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.txt"


def run(*options, lines=(), status=0):
    arguments = ["table", "--cards", "draft", "--bot", "greedy", "--seed", "1", *map(str, options)]
    result = CliRunner().invoke(cli, arguments, input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def test_a_whole_game_ends_on_the_true_score(log, draft):
    game = random_game(7, 2, draft)
    view = game.view(2)
    deal = [line for line in opening_lines(view._opening) if "?" not in line]
    lines = [*deal, *entry_lines(view.entries)]
    output = run("--seat", 2, "--no-hints", "--save", log, lines=lines)
    assert Game.load(log).scores == game.scores
    assert f"Seat {game.winners[0]} wins" in output


def test_a_hint_comes_on_your_move_and_ok_follows_it(log):
    output = run("--save", log, lines=[*DEAL, *TURNS])
    assert output.count("Chance to win") >= 2
    before = Table.load(log)
    run("--resume", lines=["ok"])
    assert Table.load(log).text() != before.text()
    assert "Chance to win" not in run("--no-hints", lines=[*DEAL, *TURNS])


def test_mistakes_are_mended_at_the_prompt(log):
    lines = [*DEAL, *TURNS, "bye", "fix", "fix 2 c1 c5 c13 b2 b8", "correct 2: marker 9", "undo"]
    output = run("--no-hints", "--save", log, lines=lines)
    assert "did you mean buy" in output and "6 2: buy C18 > B15" in output
    view = Game.load(log).view()
    assert "B08" in view.columns[0]
    assert (len(view.history), view.seats[1].marker) == (9, 0)


def test_the_bot_can_be_a_player_and_stays_one_after_resuming(log):
    run("--auto", "--seat", 2, "--save", log, lines=DEAL)
    output = run("--resume", log, lines=["buy c18 > b15, draw 1"])
    assert "The bot's move:" in output


def test_after_an_undo_the_bot_waits(log):
    output = run("--auto", "--save", log, lines=[*DEAL, "undo"])
    assert output.rindex("The bot's move:") < output.index("Press Enter to let the bot go on")


def test_a_game_can_be_joined_midway(log):
    hands, zones = ["c2 c7 b1 c19 b30", "c11 ?1 ?1 ?2 ?3"], ["c6 s1", "", ""]
    lines = [*hands, *DEAL[1:], *zones, "", "", "4 3 2", "ready 6"]
    assert "What did seat 2 do?" in run("--midway", 2, "--save", log, lines=lines)
    assert [seat.ready for seat in Game.load(log).view().seats] == [4, 6]


def test_a_file_is_never_written_over(log):
    log.write_text("precious")
    assert "already exists" in run("--save", log, status=2)
    assert "line 1" in run("--resume", log, status=2)
    assert log.read_text() == "precious"


def test_a_resumed_log_keeps_its_seat(log):
    assert "no saved game yet" in run("--resume", status=2)
    run("--save", log)
    assert "keeps its players, seat" in run("--resume", "--seat", 2, status=2)


def test_completion_offers_cards_by_name_and_commands(draft):
    companion = Companion(Table.new(cards=draft), None, 0, plays=False, hints=False)
    assert [one[:2] for one in companion._suggest("c2 lant")] == [("C07", 4)]
    assert "undo" in [one.text for one in companion._suggest("un")]
