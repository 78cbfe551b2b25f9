"""Positions on `standard-2` that a bot or the coach once got wrong."""

from pathlib import Path

from aquatica.game import Game

FOLDER = Path(__file__).parent / "data" / "cases"


def case(name):
    return Game.load(FOLDER / f"{name}.txt")
