"""The rules of Aquatica, written once, as functions that both compile and run as plain Python.

Inside this package seats count from 0, and cards and moves are integers (see `layout`).
"""

from aquatica.engine.position import Position
from aquatica.engine.setup import Setup

__all__ = ["Position", "Setup"]
