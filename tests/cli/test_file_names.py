"""A file's name need not be UTF-8: one from an old archive may be in a code page."""

import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from aquatica.cards import cards_to_csv, standard_cards
from aquatica.cli.main import cli
from aquatica.cli.streams import prepare_streams
from aquatica.game import Game
from aquatica.net import library
from tests.game.playing import random_game

NAME = "caf\udce9"
QUICK = "--games 2 --jobs 1 --seed 1"


def run(command):
    """With the streams set up as the real program has them."""

    @click.command()
    def program():
        prepare_streams()
        cli(command.replace("@", NAME).split())

    return CliRunner().invoke(program, input="quit\n", catch_exceptions=False)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    folder = tmp_path / NAME
    try:
        folder.mkdir()
    except (OSError, UnicodeError):
        pytest.skip("this file system refuses such a name")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("AQUATICA_DATA", str(folder / "data"))
    cards, game = standard_cards(), Game(seed=1)
    Path(f"{NAME}.csv").write_text(cards_to_csv(cards), encoding="utf-8")
    game.save(f"{NAME}.txt")
    Path(f"{NAME}.log").write_text(game.view(1).log(), encoding="utf-8")
    random_game(1, cards=cards).rewound(3).save(f"{NAME}.early")
    [net] = Path(library.__file__).parent.glob(f"shipped/{cards.fingerprint}-2p.net")
    shutil.copy(net, f"{NAME}.net")


@pytest.mark.parametrize(
    "command",
    [
        "cards --check @.csv",
        "cards --cards @.csv --print @.html",
        "cards --export @.xlsx",
        "play --bot random --cards @.csv --save @.new",
        "play --bot net:weights=@.net",
        "play --bot random --resume @.txt",
        "table --bot random --resume @.log",
        "suggest @.txt --bot net:weights=@.net",
        "suggest @.txt --bot net:weights=@.net --json",
        "review @.early --seat 1 --bot net:weights=@.net --html @.html",
        "fairness @.early --bot random",
        "stats",
        "engine --cards @.csv --bot net:weights=@.net",
        f"match net:weights=@.net random {QUICK} --results @.jsonl --save @ --from @.txt",
        f"match net:weights=@.net random {QUICK} --cards @.csv --csv",
        f"bench strength --field none --bot random --bot net:weights=@.net {QUICK} --plot @.svg",
        f"balance --players 2 {QUICK} --skill-games 0 --cards @.csv --weights @.net --html @.html",
        "train --games 1 --match 2 --jobs 1 --out @.net",
    ],
)
def test_every_command_takes_it(command):
    result = run(command)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "command", ["cards --check", "suggest", "review", "fairness", "play --resume", "table --resume"]
)
def test_a_message_names_it(command):
    result = run(f"{command} @.gone")
    assert result.exit_code == 2 and "caf\ufffd.gone" in result.stderr
