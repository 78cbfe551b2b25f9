import pytest

from aquatica.game import Game
from tests.cli.running import run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_a_file_of_moves_reads_the_same_however_it_was_saved(encoding, tmp_path):
    typed = "بازي c2\r\nquit\r\n".encode(encoding)
    run("play", "--bot", "random", "--seed", 5, "--save", tmp_path / "g.txt", typed=typed)
    assert str(Game.load(tmp_path / "g.txt").history[0].move) == "play C02"
